//! The calls that host, play, moderate and read games, and the task that enforces deadlines. Reads
//! call the store, and writes send a command down the write path.

pub mod arranging;
pub mod arrival;
pub mod dashboard;
pub mod deadlines;
pub mod forecasts;
pub mod history;
pub mod hosting;
pub mod joining;
pub mod listings;
pub mod lobby;
pub mod moderation;
pub mod news;
pub mod orders;
pub mod reports;
pub mod sandboxes;
pub mod seating;
pub mod waiting_list;
