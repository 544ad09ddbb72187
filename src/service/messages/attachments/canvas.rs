//! The pixels of a picture that is being shrunk, and the JPEG that is made of them.

use jpeg_encoder::{ColorType, Encoder};
use resize::{Pixel, Type};
use rgb::RGB8;

use super::picture::{Orientation, Picture};
use crate::service::FileKind;
use crate::service::limits::ATTACHMENT;

/// The most pixels that a shrunk picture has. A phone's screenshot keeps all of its own.
pub const MOST_PIXELS: usize = 4_600_000;
/// Only noise needs the later ones.
const QUALITIES: [u8; 3] = [88, 70, 40];

pub struct Canvas {
    pub width: usize,
    pub height: usize,
    pub rgb: Vec<u8>,
}

impl Canvas {
    /// Shrinks by a whole factor, so that only that many rows are held at a time.
    ///
    /// `read` fills a row with pixels of `channels` bytes: grey or RGB, with or without alpha.
    pub fn from_rows(
        (full_width, full_height): (usize, usize),
        channels: usize,
        mut read: impl FnMut(&mut [u8]) -> Option<()>,
    ) -> Option<Self> {
        let by = |factor| (full_width.div_ceil(factor), full_height.div_ceil(factor));
        let factor = (1..).find(|&factor| by(factor).0 * by(factor).1 <= MOST_PIXELS)?;
        let (width, height) = by(factor);
        let filter = Type::Triangle;
        let mut resizer = resize::new(full_width, factor, width, 1, Pixel::RGB8, filter).ok()?;
        let mut row = vec![0; full_width * channels];
        let (mut band, mut shrunk) = (Vec::new(), vec![RGB8::default(); width]);
        let mut rgb = Vec::with_capacity(width * height * 3);
        for y in 0..height * factor {
            // The last row fills up the last band.
            if y < full_height {
                read(&mut row)?;
            }
            band.extend(row.chunks_exact(channels).map(on_white));
            if (y + 1) % factor == 0 {
                resizer.resize(&band, &mut shrunk).ok()?;
                rgb.extend(shrunk.iter().flat_map(|it| [it.r, it.g, it.b]));
                band.clear();
            }
        }
        Some(Self { width, height, rgb })
    }

    /// `profile` says how to read its colours.
    pub fn to_jpeg(&self, turn: Orientation, profile: Option<&[u8]>) -> Option<Picture> {
        let (width, height) = (self.width.try_into().ok()?, self.height.try_into().ok()?);
        let encode = |quality| {
            let mut bytes = Vec::new();
            let mut encoder = Encoder::new(&mut bytes, quality);
            if let Some(exif) = turn.exif() {
                encoder.add_exif_metadata(&exif).ok()?;
            }
            if let Some(profile) = profile {
                encoder.add_icc_profile(profile).ok()?;
            }
            (encoder.encode(&self.rgb, width, height, ColorType::Rgb)).ok()?;
            (bytes.len() <= ATTACHMENT.0).then_some(bytes)
        };
        Some(Picture {
            kind: FileKind::Jpeg,
            bytes: QUALITIES.into_iter().find_map(encode)?,
            pixels: turn.upright((width.into(), height.into())),
        })
    }
}

/// A JPEG has nothing transparent.
fn on_white(pixel: &[u8]) -> RGB8 {
    let (r, g, b, alpha) = match *pixel {
        [r, g, b] | [r, g, b, u8::MAX] => return RGB8 { r, g, b },
        [r, g, b, alpha] => (r, g, b, alpha),
        [grey, alpha] => (grey, grey, grey, alpha),
        _ => (pixel[0], pixel[0], pixel[0], u8::MAX),
    };
    let blend = |value: u8| !((u16::from(!value) * u16::from(alpha) / 255) as u8);
    RGB8::new(blend(r), blend(g), blend(b))
}
