//! Strips a picture's metadata: where, when and by whom it was taken.
//!
//! One that is small enough keeps its pixels undecoded, and loses the parts that are not needed to
//! show them. Any other is shrunk.

use img_parts::png::Png;
use img_parts::webp::WebP;
use img_parts::{Bytes, ImageEXIF};

use super::jpeg::Scans;
use super::picture::{ImageSource, Orientation, Picture};
use super::shrink::{ShrinkError, shrink};
use crate::engine::Refusal;
use crate::service::error::{Error, Result};
use crate::service::limits::{ATTACHMENT, MEGAPIXELS};
use crate::store::FileKind;

/// A JPEG with more is shrunk though its file is small, to spare the phones of those who read it.
const PHOTO_MEGAPIXELS: u64 = 25;

const PNG_CHUNKS: [&[u8; 4]; 15] = [
    b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"cICP",
    b"sBIT", b"bKGD", b"acTL", b"fcTL", b"fdAT",
];

const WEBP_CHUNKS: [&[u8; 4]; 7] = [
    b"VP8X", b"VP8 ", b"VP8L", b"ALPH", b"ANIM", b"ANMF", b"ICCP",
];

impl Picture {
    /// `head` is the beginning of `file`, or all of it if `is_all`.
    pub fn fit(
        kind: FileKind,
        head: Vec<u8>,
        is_all: bool,
        file: &mut dyn ImageSource,
    ) -> Result<Self> {
        let is_small = is_all && head.len() <= ATTACHMENT.0;
        // With every pixel, or else with less detail.
        let (exact, coarse) = match kind {
            FileKind::Jpeg => match Scans::read(head.into()) {
                Some(scans) if (scans.is_whole || is_all) && scans.size() <= ATTACHMENT.0 => {
                    (Some(scans.all()), None)
                }
                scans => (None, scans.and_then(|it| it.within(ATTACHMENT.0))),
            },
            FileKind::Png => (png(head.into(), is_all), None),
            FileKind::Webp => (webp(head.into()), None),
            _ => (gif(head).filter(|_| is_all), None),
        };
        let wanted = match kind {
            FileKind::Jpeg => PHOTO_MEGAPIXELS,
            _ => MEGAPIXELS,
        };
        let fallback = match exact.filter(|it| it.bytes.len() <= ATTACHMENT.0) {
            Some(picture) if picture.has_at_most(wanted) => return Ok(picture),
            None if is_small && coarse.is_none() => return Err(ShrinkError::Damaged.into()),
            exact => exact.or(coarse),
        };
        shrink(kind, file).or_else(|why| match fallback {
            Some(picture) if picture.has_at_most(MEGAPIXELS) => Ok(picture),
            // A small file can unfold into more than a reader's phone can hold.
            Some(Self { pixels: (w, h), .. }) if !matches!(why, ShrinkError::TooManyPixels(..)) => {
                Err(ShrinkError::TooManyPixels((w as usize, h as usize), MEGAPIXELS).into())
            }
            _ => Err(why.into()),
        })
    }

    fn has_at_most(&self, megapixels: u64) -> bool {
        u64::from(self.pixels.0) * u64::from(self.pixels.1) <= megapixels * 1_000_000
    }
}

impl From<ShrinkError> for Error {
    fn from(why: ShrinkError) -> Self {
        match why {
            ShrinkError::Damaged => Refusal::new("The picture is damaged or cut short").into(),
            ShrinkError::TooManyPixels((width, height), most) => Self::TooLarge(format!(
                "The picture is {width} by {height} pixels, and can have at most {most} million."
            )),
            ShrinkError::NeedsTooMuchMemory => Self::TooLarge(format!(
                "The picture is over {ATTACHMENT}, and has too many pixels to be shrunk in its \
                 format. Save it as an ordinary JPEG, or at a smaller size."
            )),
            ShrinkError::Animated => too_large_to_keep(),
        }
    }
}

fn png(bytes: Bytes, is_all: bool) -> Option<Picture> {
    let png = Png::from_bytes(bytes).ok();
    let mut png = png.filter(|png| is_all || png.chunk_by_type(*b"IEND").is_some())?;
    png.chunk_by_type(*b"IDAT")?;
    let turn = Orientation::of(&png);
    (png.chunks_mut()).retain(|chunk| PNG_CHUNKS.contains(&&chunk.kind()));
    png.set_exif(turn.exif());
    Some(Picture {
        kind: FileKind::Png,
        pixels: turn.upright(png.dimensions()?),
        bytes: png.encoder().bytes().into(),
    })
}

fn webp(bytes: Bytes) -> Option<Picture> {
    let mut webp = WebP::from_bytes(bytes).ok()?;
    let turn = Orientation::of(&webp);
    (webp.chunks_mut()).retain(|chunk| WEBP_CHUNKS.contains(&&chunk.id()));
    webp.set_exif(turn.exif());
    Some(Picture {
        kind: FileKind::Webp,
        pixels: turn.upright(webp.dimensions()?),
        bytes: webp.encoder().bytes().into(),
    })
}

/// No camera writes a GIF, so it is kept as it came.
fn gif(bytes: Vec<u8>) -> Option<Picture> {
    let side = |at: usize| {
        let side = u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?);
        (side > 0).then_some(u32::from(side))
    };
    let pixels = (side(6)?, side(8)?);
    let kind = FileKind::Gif;
    Some(Picture {
        kind,
        bytes,
        pixels,
    })
}

/// For a file that cannot be shrunk.
pub fn too_large_to_keep() -> Error {
    Error::TooLarge(format!(
        "The file is too large: it can be at most {ATTACHMENT}."
    ))
}
