//! The pages, as a browser without JavaScript uses them.

mod copies;
mod deadlines;
mod desk;
mod forms;
mod guards;
mod long_prompts;
mod long_reports;
mod options;
mod people;
mod standing;
mod users_text;
