//! The calls that host, play, moderate and read games, and the task that keeps their deadlines.

pub mod deadlines;
pub mod desk;
pub mod hosting;
pub mod listings;
pub mod moderation;
pub mod orders;
pub mod reports;
pub mod seating;
