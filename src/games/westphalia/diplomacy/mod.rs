//! Section 2, the diplomacy phase. Each step ends by calling the next, or by asking a question.

mod finances;
mod news;
mod pauses;
pub mod prompts;
mod unrest;

pub use news::News;
