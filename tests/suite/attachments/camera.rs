//! Large pictures, made as a phone makes them. Each has a red top left quarter on a green ground.

use img_parts::ImageEXIF;
use img_parts::jpeg::Jpeg;
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::harness::sample;

pub const RED: [u8; 3] = [200, 40, 40];
pub const GREEN: [u8; 3] = [40, 160, 40];

/// RGB, with the grain that makes a photo's file large.
pub fn pixels(width: usize, height: usize) -> Vec<u8> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut row = |left: [u8; 3]| {
        let colours = (0..width).flat_map(|x| if x < width / 2 { left } else { GREEN });
        let grainy = colours.map(|value| value - 24 + (random.next_u32() % 49) as u8);
        Vec::from_iter(grainy)
    };
    let rows = [RED, GREEN].map(|left| Vec::from_iter((0..32).map(|_| row(left))));
    let rows = (0..height).map(|y| &rows[2 * y / height][y % 32][..]);
    Vec::from_iter(rows).concat()
}

/// With the Exif of `photo.jpg`: a position, the word SECRET, and a quarter turn.
fn encode(width: u16, height: u16, progressive: bool) -> Vec<u8> {
    let exif = Jpeg::from_bytes(sample("photo.jpg").into()).unwrap().exif();
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 95);
    encoder.set_sampling_factor(SamplingFactor::R_4_2_0);
    encoder.add_exif_metadata(&exif.unwrap()).unwrap();
    encoder.add_app_segment(2, b"MPF\0SECRET".into()).unwrap();
    match progressive {
        true => encoder.set_progressive_scans(12),
        false => encoder.set_restart_interval(width / 16),
    }
    let rgb = pixels(width.into(), height.into());
    encoder.encode(&rgb, width, height, ColorType::Rgb).unwrap();
    bytes
}

pub fn progressive(width: u16, height: u16) -> Vec<u8> {
    encode(width, height, true)
}

/// Encoding 48 megapixels is slow, so two rows of blocks are repeated between restart markers.
pub fn baseline(width: u16, height: u16) -> Vec<u8> {
    let small = encode(width, 32, false);
    let find = |marker| small.windows(2).rposition(|it| it == [0xff, marker]);
    let [frame, scan, restart] = [0xc0, 0xda, 0xd0].map(|marker| find(marker).unwrap());
    let rows = [
        &small[scan + 14..restart],
        &small[restart + 2..small.len() - 2],
    ];
    let mut bytes = small[..scan + 14].to_vec();
    bytes[frame + 5..frame + 7].copy_from_slice(&height.to_be_bytes());
    for row in 0..height / 16 {
        bytes.extend(rows[usize::from(row >= height / 32)]);
        bytes.extend([0xff, 0xd0 + (row % 8) as u8]);
    }
    *bytes.last_mut().unwrap() = 0xd9;
    bytes
}

/// The beginning of an MP4 (`mp42`) or a QuickTime file (`qt  `), and a position.
pub fn film(brand: &str, size: usize) -> Vec<u8> {
    let mut film = format!("\0\0\0\x14ftyp{brand}\0\0\0\0{brand}SECRET").into_bytes();
    film.resize(size, 0x55);
    film
}

pub fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::NoCompression);
    (encoder.add_text_chunk("Place".into(), "SECRET".into())).unwrap();
    let mut writer = encoder.write_header().unwrap();
    let rgb = pixels(width as usize, height as usize);
    writer.write_image_data(&rgb).unwrap();
    writer.finish().unwrap();
    bytes
}

pub fn webp(width: u32, height: u32) -> Vec<u8> {
    let (mut bytes, rgb) = (Vec::new(), pixels(width as usize, height as usize));
    let encoder = image_webp::WebPEncoder::new(&mut bytes);
    (encoder.encode(&rgb, width, height, image_webp::ColorType::Rgb8)).unwrap();
    bytes
}
