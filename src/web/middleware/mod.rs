//! The layers that a request passes through before its handler.

pub mod compression;
pub mod identity;
pub mod request_limits;
pub mod security;
