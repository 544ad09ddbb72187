//! A map as a PNG, for forums that will not show SVG.
//!
//! It reads no file and no system font, so the picture is the same on any machine.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use color_quant::NeuQuant;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{
    self, Font, FontData, FontKey, FontResolver, FontStyle, ImageHrefResolver, Resolvers, Tree,
};

use crate::engine::Digest;

/// How many pictures an [`PngRenderer`] keeps.
const KEPT: usize = 8;
/// A larger drawing is scaled down to this many pixels on its longer side.
const MAX_SIDE: f32 = 2048.0;
const COLOURS: usize = 256;
/// The palette is learnt from one pixel in so many. Fewer would miss the colours of small counters.
const SAMPLE_EVERY: i32 = 5;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the drawing is not valid SVG: {0}")]
    Svg(#[from] usvg::Error),
    #[error("the drawing has no area")]
    Empty,
    #[error("the picture could not be encoded: {0}")]
    Encoding(#[from] png::EncodingError),
}

/// Draws one picture at a time, and keeps the latest: a forum thread asks for the same few often.
#[derive(Clone, Default)]
pub struct PngRenderer(Arc<Mutex<VecDeque<CachedPng>>>);

struct CachedPng {
    drawing: Digest,
    png: Vec<u8>,
}

impl PngRenderer {
    /// It may wait or draw, so keep it off an async thread.
    pub fn png(&self, svg: &str) -> Result<Vec<u8>, Error> {
        let drawing = Digest::of(svg);
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(picture) = kept.iter().find(|picture| picture.drawing == drawing) {
            return Ok(picture.png.clone());
        }
        let png = render(svg)?;
        kept.truncate(KEPT - 1);
        kept.push_front(CachedPng {
            drawing,
            png: png.clone(),
        });
        Ok(png)
    }
}

/// One pixel to each of the drawing's units. This is slow work: keep it off an async thread.
pub(crate) fn render(svg: &str) -> Result<Vec<u8>, Error> {
    let resolvers = Resolvers {
        font: &Garamond,
        image_href: ImageHrefResolver {
            resolve_string: Box::new(|_, _, _| None),
            ..ImageHrefResolver::default()
        },
    };
    let tree = Tree::from_str(svg, &usvg::Options::default(), &resolvers)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = (MAX_SIDE / width.max(height)).min(1.0);
    let pixels = |length: f32| (length * scale).round() as u32;
    let mut pixmap = Pixmap::new(pixels(width), pixels(height)).ok_or(Error::Empty)?;
    let transform = Transform::from_scale(scale, scale);
    resvg::render(&tree, transform, &mut pixmap.as_mut());
    encode(&pixmap)
}

/// With a palette, which makes it small enough to go in a mail.
fn encode(pixmap: &Pixmap) -> Result<Vec<u8>, Error> {
    let colours = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    let pixels = Vec::from_iter(colours.map(|it| [it.red(), it.green(), it.blue(), it.alpha()]));
    let palette = NeuQuant::new(SAMPLE_EVERY, COLOURS, pixels.as_flattened());
    let indices = Vec::from_iter(pixels.iter().map(|pixel| palette.index_of(pixel) as u8));

    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.color_map_rgb());
    encoder.set_trns(palette.color_map_alpha());
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&indices)?;
    writer.finish()?;
    Ok(png)
}

/// Sets all text in the nearest face of EB Garamond, whatever family it asks for.
struct Garamond;

impl Garamond {
    const REGULAR: FontKey = FontKey(0);
    const ITALIC: FontKey = FontKey(1);
    const BOLD: FontKey = FontKey(2);
    const CYRILLIC_AND_GREEK: FontKey = FontKey(3);
}

impl FontResolver for Garamond {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(match (font.style(), font.weight()) {
            (FontStyle::Normal, ..=500) => Self::REGULAR,
            (FontStyle::Normal, _) => Self::BOLD,
            _ => Self::ITALIC,
        })
    }

    fn select_fallback(&self, _: char, _: &Font, tried: &[FontKey]) -> Option<FontKey> {
        Some(Self::CYRILLIC_AND_GREEK).filter(|key| !tried.contains(key))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let face: &[u8] = match key {
            Self::ITALIC => include_bytes!("../../data/fonts/eb-garamond-400-italic.ttf"),
            Self::CYRILLIC_AND_GREEK => {
                include_bytes!("../../data/fonts/eb-garamond-600-cyrillic-greek.ttf")
            }
            Self::BOLD => include_bytes!("../../data/fonts/eb-garamond-600.ttf"),
            _ => include_bytes!("../../data/fonts/eb-garamond-400.ttf"),
        };
        Some(FontData::new(face, 0))
    }
}
