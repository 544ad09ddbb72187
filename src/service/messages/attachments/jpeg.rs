//! A JPEG without its metadata, and without what follows its picture. No pixel is decoded.

use img_parts::jpeg::{Jpeg, JpegSegment, markers};
use img_parts::{Bytes, ImageEXIF};

use super::picture::{Orientation, Picture};
use crate::service::FileKind;

const END: [u8; 2] = [markers::P, markers::EOI];

pub struct Scans {
    picture: Picture,
    /// Where each scan ends in the picture's bytes.
    ends: Vec<usize>,
    /// Whether the picture's end was found.
    pub is_whole: bool,
    /// A progressive JPEG is a coarse picture, which each further scan refines. This is how many
    /// scans give all its colours.
    coarse: Option<usize>,
}

impl Scans {
    pub fn read(bytes: Bytes) -> Option<Self> {
        let mut jpeg = Jpeg::from_bytes(bytes).ok()?;
        let turn = Orientation::of(&jpeg);
        jpeg.segments_mut().retain(is_needed);
        jpeg.set_exif(turn.exif());
        let (width, height) = jpeg.dimensions()?;
        let progressive = jpeg.segment_by_marker(markers::SOF2);
        let mut colours_left = progressive.and_then(|frame| frame.contents().get(5).copied());
        let first = jpeg.segments().last().filter(|last| last.has_entropy())?;
        let scans_at = jpeg.len() - first.len_with_entropy();
        let all = jpeg.encoder().bytes();

        let (mut bytes, mut rest) = (all.get(..scans_at)?.to_vec(), &all[scans_at..]);
        let (mut ends, mut coarse) = (Vec::new(), None);
        // After the picture's end, phones put a second picture or a film, with a position of its own.
        while let Some((marker, segment, after)) = next_segment(rest) {
            if !matches!(marker, markers::APP0..=markers::APP15 | markers::COM) {
                bytes.extend_from_slice(segment);
            }
            if marker == markers::SOS && !after.is_empty() {
                ends.push(bytes.len());
                colours_left = colours_left.map(|left| left.saturating_sub(colours_begun(segment)));
                coarse = coarse.or((colours_left == Some(0)).then_some(ends.len()));
            }
            rest = after;
        }
        let is_whole = rest.starts_with(&END);
        bytes.extend(END);
        let picture = Picture {
            kind: FileKind::Jpeg,
            bytes,
            pixels: turn.upright((width.into(), height.into())),
        };
        Some(Self {
            picture,
            ends,
            is_whole,
            coarse,
        })
    }

    pub fn size(&self) -> usize {
        self.picture.bytes.len()
    }

    pub fn all(self) -> Picture {
        self.picture
    }

    /// A progressive picture without its finest detail, in at most so many bytes.
    pub fn within(mut self, most: usize) -> Option<Picture> {
        let enough = &self.ends[self.coarse? - 1..];
        let end = enough.iter().rfind(|&end| end + END.len() <= most)?;
        self.picture.bytes.truncate(*end);
        self.picture.bytes.extend(END);
        Some(self.picture)
    }
}

/// Its marker, its bytes with those of any scan, and what follows. `None` at the picture's end.
fn next_segment(bytes: &[u8]) -> Option<(u8, &[u8], &[u8])> {
    let [markers::P, marker, high, low, ..] = *bytes else {
        return None;
    };
    if marker == markers::EOI {
        return None;
    }
    let head = 2 + usize::from(u16::from_be_bytes([high, low]));
    let is_marker = |pair: &[u8]| {
        pair[0] == markers::P && !matches!(pair[1], 0 | markers::P | markers::RST0..=markers::RST7)
    };
    let next = bytes.get(head..)?.windows(2).position(is_marker);
    let (segment, after) = bytes.split_at(next.map_or(bytes.len(), |next| head + next));
    Some((marker, segment, after))
}

/// How many colour components a scan is the first for: it has their lowest frequency and top bits.
fn colours_begun(scan: &[u8]) -> u8 {
    let colours = scan.get(4).copied().unwrap_or(0);
    match scan.get(5 + 2 * usize::from(colours)..) {
        Some([0, _, 0..16, ..]) => colours,
        _ => 0,
    }
}

/// Of what applications add to a JPEG, only these three say how to read its colours.
fn is_needed(segment: &JpegSegment) -> bool {
    let is = |name: &[u8]| segment.contents().starts_with(name);
    match segment.marker() {
        markers::APP0..=markers::APP15 => is(b"JFIF\0") || is(b"ICC_PROFILE\0") || is(b"Adobe"),
        marker => marker != markers::COM,
    }
}
