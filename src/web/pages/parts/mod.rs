//! The components that pages share, each a template with its values. Only `times` calls the service.
//!
//! A component escapes its own text, so a page can place it as it is.

mod answer;
mod chart;
mod deal;
mod diagram;
mod events;
mod fields;
mod form_table;
mod grid;
mod map;
pub mod options;
mod pace;
mod page_query;
mod pager;
mod panel;
mod player;
mod preview;
mod prose;
mod roster;
mod times;
mod words;

pub use answer::{AnswerForm, FormSize, Rejected, form_id};
pub use chart::ChanceChart;
pub use fields::FormFields;
pub use form_table::FormTable;
pub use grid::{Grid, figure_in, is_blank};
pub use map::{LayerLink, MapFigure};
pub use pace::{PERIODS, PaceFields, period_words, typed_pace};
pub use page_query::PageQuery;
pub use pager::{PageNumber, Pager};
pub use player::{deadlines_kept, player};
pub use preview::LinkPreview;
pub use roster::Roster;
pub use times::{Zone, typed_time, zone_names};
pub use words::{fresh_key, occupant};

pub(crate) use crate::service::seen;
