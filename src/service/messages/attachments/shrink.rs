//! Making a smaller JPEG of a large picture. Each decoder's need of memory is reckoned before it runs.

use image_webp::WebPDecoder;
use png::Transformations;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, JpegScale, SampleRatios};

use super::canvas::{Canvas, MOST_PIXELS};
use super::picture::{ImageSource, Orientation, Picture};
use crate::service::FileKind;
use crate::service::limits::{JPEG_MEGAPIXELS, MEGAPIXELS};

/// The most that a decoder may hold of the picture at its full size.
const MOST_BYTES: usize = 56 << 20;
/// The most that is kept of a colour profile.
const METADATA_BYTES: usize = 1 << 20;
/// A JPEG can be no wider or higher.
const LONGEST_SIDE: usize = u16::MAX as usize;
/// The sizes at which a JPEG can be decoded directly.
const SCALES: [JpegScale; 7] = [
    JpegScale::SevenEighths,
    JpegScale::ThreeQuarters,
    JpegScale::FiveEighths,
    JpegScale::Half,
    JpegScale::ThreeEighths,
    JpegScale::Quarter,
    JpegScale::Eighth,
];

/// Why a picture was not shrunk.
pub enum ShrinkError {
    Damaged,
    /// Its width and height, and the most megapixels that it may have.
    TooManyPixels((usize, usize), u64),
    NeedsTooMuchMemory,
    /// It would lose all frames but the first.
    Animated,
}

type Shrunk = Result<Picture, ShrinkError>;

pub fn shrink(kind: FileKind, file: &mut dyn ImageSource) -> Shrunk {
    file.rewind().map_err(damaged)?;
    match kind {
        FileKind::Jpeg => jpeg(file),
        FileKind::Png => png(file),
        FileKind::Webp => webp(file),
        _ => Err(ShrinkError::Animated),
    }
}

fn jpeg(file: &mut dyn ImageSource) -> Shrunk {
    let options = DecoderOptions::default()
        .set_max_width(LONGEST_SIDE)
        .set_max_height(LONGEST_SIDE)
        .jpeg_set_max_metadata_size(METADATA_BYTES);
    let mut decoder = JpegDecoder::new_with_options(file, options);
    decoder.decode_headers().map_err(damaged)?;
    let full = decoder.dimensions().ok_or(ShrinkError::Damaged)?;
    let pixels = count_pixels(full, JPEG_MEGAPIXELS)?;
    let size = |scale| Some((scale, decoder.scaled_dimensions(scale)?));
    let mut sizes = SCALES.into_iter().filter_map(size);
    let (scale, (width, height)) =
        (sizes.find(|(_, (w, h))| w * h <= MOST_PIXELS)).ok_or(ShrinkError::NeedsTooMuchMemory)?;
    // Its scans each cover the whole picture, so two bytes of every sample are held until the last.
    if decoder.buffers_all_coefficients() == Some(true) {
        let info = decoder.info().ok_or(ShrinkError::Damaged)?;
        let held = match (info.components, info.sample_ratio) {
            (3, SampleRatios::HV) => 3 * pixels,
            (components, _) => 2 * usize::from(components) * pixels,
        };
        confirm_memory(held + 9 * width * height)?;
    }
    let scale = Some(scale).filter(|_| pixels > MOST_PIXELS);
    let (width, height) = scale.map_or(full, |_| (width, height));
    decoder.set_options(options.jpeg_set_scale(scale));
    let rgb = decoder.decode().map_err(damaged)?;
    let turn = Orientation::read(decoder.exif().cloned());
    let is_rgb = matches!(
        decoder.input_colorspace(),
        Some(ColorSpace::YCbCr | ColorSpace::RGB)
    );
    let profile = decoder.icc_profile().filter(|_| is_rgb);
    drop(decoder);
    finish(Some(Canvas { width, height, rgb }), turn, profile)
}

fn png(file: &mut dyn ImageSource) -> Shrunk {
    let bytes = 4 * METADATA_BYTES;
    let mut decoder = png::Decoder::new_with_limits(file, png::Limits { bytes });
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let size = (width as usize, height as usize);
    let pixels = count_pixels(size, MEGAPIXELS)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    if reader.info().is_animated() {
        return Err(ShrinkError::Animated);
    }
    let channels = reader.output_color_type().0.samples();
    let canvas = if reader.info().interlaced {
        confirm_memory(pixels * channels)?;
        let mut whole = vec![0; pixels * channels];
        reader.next_frame(&mut whole).map_err(damaged)?;
        reduce(size, &whole)
    } else {
        let read = |row: &mut [u8]| reader.read_row(row).ok()?.map(drop);
        Canvas::from_rows(size, channels, read)
    };
    let info = reader.info();
    let turn = Orientation::read(info.exif_metadata.as_deref().map(Vec::from));
    let profile = info.icc_profile.as_deref().filter(|_| channels >= 3);
    finish(canvas, turn, profile.map(Vec::from))
}

fn webp(file: &mut dyn ImageSource) -> Shrunk {
    let mut decoder = WebPDecoder::new(file).map_err(damaged)?;
    decoder.set_memory_limit(METADATA_BYTES);
    let (width, height) = decoder.dimensions();
    let size = (width as usize, height as usize);
    let pixels = count_pixels(size, MEGAPIXELS)?;
    if decoder.is_animated() {
        return Err(ShrinkError::Animated);
    }
    // What the decoder holds besides its output is a second copy, in the file's own form.
    confirm_memory(match (decoder.is_lossy(), decoder.has_alpha()) {
        (true, false) => pixels * 9 / 2,
        (true, true) => pixels * 11,
        (false, false) => pixels * 7,
        (false, true) => pixels * 4,
    })?;
    let mut whole = vec![0; decoder.output_buffer_size().ok_or(ShrinkError::Damaged)?];
    decoder.read_image(&mut whole).map_err(damaged)?;
    let canvas = reduce(size, &whole);
    drop(whole);
    let turn = Orientation::read(decoder.exif_metadata().unwrap_or_default());
    finish(canvas, turn, decoder.icc_profile().unwrap_or_default())
}

fn reduce((width, height): (usize, usize), whole: &[u8]) -> Option<Canvas> {
    let channels = whole.len() / (width * height);
    let mut rows = whole.chunks_exact(width * channels);
    let read = |row: &mut [u8]| rows.next().map(|next| row.copy_from_slice(next));
    Canvas::from_rows((width, height), channels, read)
}

fn finish(canvas: Option<Canvas>, turn: Orientation, profile: Option<Vec<u8>>) -> Shrunk {
    let profile = profile.filter(|profile| profile.len() <= METADATA_BYTES);
    let picture = canvas.and_then(|canvas| canvas.to_jpeg(turn, profile.as_deref()));
    picture.ok_or(ShrinkError::Damaged)
}

fn count_pixels((width, height): (usize, usize), megapixels: u64) -> Result<usize, ShrinkError> {
    match width as u64 * height as u64 {
        0 => Err(ShrinkError::Damaged),
        pixels if pixels > megapixels * 1_000_000 => {
            Err(ShrinkError::TooManyPixels((width, height), megapixels))
        }
        _ if width.max(height) > LONGEST_SIDE => Err(ShrinkError::NeedsTooMuchMemory),
        _ => Ok(width * height),
    }
}

fn confirm_memory(bytes: usize) -> Result<(), ShrinkError> {
    (bytes <= MOST_BYTES)
        .then_some(())
        .ok_or(ShrinkError::NeedsTooMuchMemory)
}

fn damaged<E>(_: E) -> ShrinkError {
    ShrinkError::Damaged
}
