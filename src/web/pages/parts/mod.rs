//! The pieces that pages share, each a template with the values that it needs.
//!
//! A piece escapes its own text, so a page can place it as it is.

mod answer;
mod cast;
mod deal;
mod events;
mod fields;
mod map;
mod panel;
mod prose;
mod words;

pub use answer::{AnswerForm, Rejected, form_id};
pub use cast::Cast;
pub use fields::Fields;
pub use map::MapFigure;
pub use words::{fresh_key, moment, occupant};
