//! The pages, as a browser without JavaScript uses them.

mod deadlines;
mod desk;
pub mod empire;
mod first_screen;
mod forms;
mod freshness;
mod guards;
mod host_form;
mod long_prompts;
mod long_reports;
mod many_games;
mod maps;
mod options;
mod people;
mod previews;
mod repeats;
mod several_powers;
mod stale_desk;
mod standing;
mod users_text;
mod voyages;
