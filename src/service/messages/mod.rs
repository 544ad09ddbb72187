//! Posts, letters and files, and the queues for mail, feeds and forums. Calls the store and the write
//! path. `channels` does the sending.

pub mod attachments;
pub mod backlog;
pub mod calendar;
pub mod feeds;
pub mod forum_queue;
pub mod forums;
pub mod letters;
pub mod mail;
pub mod outbox;
pub mod push;
pub mod resolved_notice;
pub mod subscribers;
