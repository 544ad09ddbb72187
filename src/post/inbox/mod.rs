//! Mail that comes in.

mod flowed;
mod html;
mod mail;
mod quotes;
mod request;
mod sift;

pub use mail::{MAX_MAIL_BYTES, Mail, Origin};
pub use request::{Request, Understood, understand};
