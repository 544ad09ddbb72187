//! The layers that a request passes through before its handler. Only `identity` calls the service.

pub mod compression;
pub mod identity;
pub mod request_limits;
pub mod security;
