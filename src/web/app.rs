//! The state that all handlers share.

use std::sync::Arc;

use super::listener::Admission;
use crate::channels::checks::Checks;
use crate::paths::PublicUrl;
use crate::render::png::PngRenderer;
use crate::service::Service;

/// What every handler can reach.
#[derive(Clone)]
pub struct App {
    pub service: Service,
    /// Without it, links are made from each request's `Host`.
    pub public_url: Option<PublicUrl>,
    pub renderer: PngRenderer,
    pub checks: Arc<Checks>,
    pub admission: Arc<Admission>,
}
