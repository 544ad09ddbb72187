//! The calls that host, play, moderate and read games, and the task that keeps their deadlines.

pub mod dashboard;
pub mod deadlines;
pub mod hosting;
pub mod listings;
pub mod moderation;
pub mod orders;
pub mod reports;
pub mod seating;
