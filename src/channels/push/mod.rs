//! Web Push (RFC 8030, 8291 and 8292). Calls the service's outbox and the browsers' push services.
//!
//! `services` says where a push may go, `vapid` signs for this server, and the [`PushWorker`] sends.

mod services;
mod vapid;
mod worker;

pub use worker::PushWorker;
