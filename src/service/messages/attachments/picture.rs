//! A stored picture, and its Exif orientation.

use std::io::{BufRead, Cursor, Seek};

use exif::experimental::Writer;
use exif::{Field, In, Tag, Value};
use img_parts::{Bytes, ImageEXIF};

use crate::store::FileKind;

/// A file that is being read.
pub trait ImageSource: BufRead + Seek {}

impl<T: BufRead + Seek> ImageSource for T {}

pub struct Picture {
    pub kind: FileKind,
    pub bytes: Vec<u8>,
    /// Its width and height, the right way up.
    pub pixels: (u32, u32),
}

/// Exif's orientation, from 2 to 8, if the picture is not stored the right way up.
#[derive(Clone, Copy)]
pub struct Orientation(Option<u16>);

impl Orientation {
    pub fn of(picture: &impl ImageEXIF) -> Self {
        Self::read(picture.exif().map(Vec::from))
    }

    pub fn read(exif: Option<Vec<u8>>) -> Self {
        let read = |raw| {
            let exif = exif::Reader::new().continue_on_error(true).read_raw(raw);
            let exif = exif.or_else(|error| error.distill_partial_result(drop));
            let exif = exif.ok()?;
            let field = exif.get_field(Tag::Orientation, In::PRIMARY)?;
            u16::try_from(field.value.get_uint(0)?).ok()
        };
        let orientation = exif.and_then(read);
        Self(orientation.filter(|value| (2..=8).contains(value)))
    }

    /// An Exif block that says this and no more.
    pub fn exif(self) -> Option<Bytes> {
        let field = Field {
            tag: Tag::Orientation,
            ifd_num: In::PRIMARY,
            value: Value::Short(vec![self.0?]),
        };
        let (mut writer, mut block) = (Writer::new(), Cursor::new(Vec::new()));
        writer.push_field(&field);
        writer.write(&mut block, false).ok()?;
        Some(block.into_inner().into())
    }

    pub fn upright(self, (width, height): (u32, u32)) -> (u32, u32) {
        match self.0 {
            Some(5..=8) => (height, width),
            _ => (width, height),
        }
    }
}
