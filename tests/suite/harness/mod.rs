//! A real server on a real SQLite file, and clients that use it as programs and browsers do.

mod browser;
mod client;
mod command;
mod database;
mod files;
mod mailer;
mod push;
mod server;
mod smtp;
mod table;

pub use browser::{Browser, Form, Page, without_form_keys};
pub use client::{Client, Reply};
pub use command::{CommandOutput, Process, chancery, command};
pub use database::Database;
pub use files::{file_part, sample};
pub use mailer::{Mailer, ReceivedMail};
pub use push::{Push, PushService};
pub use server::{Server, Settings};
pub use smtp::{SmtpServer, Tls};
pub use table::{POWERS, Table};
