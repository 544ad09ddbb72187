//! What the games' maps are drawn with: points, arrows, lettering and heraldic devices. And diagrams.

mod devices;
pub mod diagram;
mod geometry;
mod lettering;
mod map;

pub use devices::{Device, shields};
pub use geometry::{Pen, Point, arrow};
pub use lettering::{Lettering, Line, printable};
pub use map::{BaseMap, Map, Spare};
