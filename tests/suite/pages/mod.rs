//! The pages, as a browser without JavaScript uses them.

mod forms;
mod guards;
mod people;
mod users_text;
