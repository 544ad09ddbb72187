//! The calls that host, play, moderate and read games, and the task that enforces deadlines. Reads
//! call the store, and writes send a command down the write path.

pub mod dashboard;
pub mod deadlines;
pub mod forecasts;
pub mod history;
pub mod hosting;
pub mod listings;
pub mod moderation;
pub mod orders;
pub mod reports;
pub mod sandboxes;
pub mod seating;
