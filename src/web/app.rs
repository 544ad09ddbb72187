//! The state that all handlers share.

use std::sync::Arc;

use super::listener::Admission;
use crate::channels::forums::Hosts;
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
    pub forum_hosts: Hosts,
    pub admission: Arc<Admission>,
}
