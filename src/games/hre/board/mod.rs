//! The map and the tables, drawn from a view and so from nothing that its viewer may not see.
//!
//! Every figure comes from the rules, through [`Situation`](super::Situation).

mod describe;
mod heraldry;
mod map;
mod panels;
mod stack;
mod table;
mod table_pages;
#[cfg(test)]
mod tests;

pub use describe::figure_label;
pub use heraldry::{colour, device};
pub use map::{LAYERS, base_map, is_drawn, map, map_layer};
pub use panels::players::briefing;
pub use panels::{forecast_working, panels};
pub use table_pages::{TABLE_PAGES, table_page};
