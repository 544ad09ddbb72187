//! What the games' maps are drawn with: points, arrows, lettering and heraldic devices.

pub mod devices;
mod geometry;
mod lettering;

pub use geometry::{Pen, Point, arrow};
pub use lettering::{Lettering, Line, printable};
