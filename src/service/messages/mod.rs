//! Posts, letters and files, and what is sent out: mail, feeds and forum posts.

pub mod attachments;
pub mod backlog;
pub mod feeds;
pub mod forum_queue;
pub mod forums;
pub mod letters;
pub mod mail;
pub mod outbox;
pub mod resolved_notice;
