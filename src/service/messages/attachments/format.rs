//! Detects a file's format from its first bytes.

use file_format::{FileFormat, Kind};

use crate::engine::Refusal;
use crate::service::{Error, FileKind};

#[derive(Clone, Copy, PartialEq)]
pub enum DetectedFormat {
    Picture(FileKind),
    /// A phone's picture that most browsers cannot show, by the name that its sender knows.
    Unshowable(&'static str),
    Film,
    Other,
}

impl DetectedFormat {
    pub fn of(beginning: &[u8]) -> Self {
        use FileFormat::*;
        match FileFormat::from_bytes(beginning) {
            JointPhotographicExpertsGroup => Self::Picture(FileKind::Jpeg),
            PortableNetworkGraphics | AnimatedPortableNetworkGraphics => {
                Self::Picture(FileKind::Png)
            }
            GraphicsInterchangeFormat => Self::Picture(FileKind::Gif),
            Webp => Self::Picture(FileKind::Webp),
            HighEfficiencyImageCoding | HighEfficiencyImageCodingSequence => {
                Self::Unshowable("HEIC")
            }
            HighEfficiencyImageFileFormat | HighEfficiencyImageFileFormatSequence => {
                Self::Unshowable("HEIC (HEIF)")
            }
            Av1ImageFileFormat | Av1ImageFileFormatSequence => Self::Unshowable("AVIF"),
            Mpeg4Part14 => Self::Film,
            other if other.kind() == Kind::Video => Self::Film,
            _ => Self::Other,
        }
    }

    /// Why a file of this format is not taken, and what to send in its place.
    pub fn refusal(self) -> Error {
        let refusal = match self {
            Self::Unshowable(name) => Refusal::new(format!(
                "The picture is in the {name} format, which a message cannot carry"
            ))
            .hint(
                "Send it as a JPEG, or send a screenshot of it. An iPhone takes JPEGs once you \
                 choose Settings, Camera, Formats, Most Compatible.",
            ),
            Self::Film => Refusal::new("The file is a film, which a message cannot carry")
                .hint("Send a still picture, or a link to the film."),
            Self::Picture(_) | Self::Other => Refusal::new(
                "The file is not of a kind that a message can carry",
            )
            .hint("Send a PNG, JPEG, GIF or WebP picture, or a .vlog or .vsav as VASSAL saved it."),
        };
        refusal.into()
    }
}
