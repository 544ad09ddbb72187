//! The TCP listener, with its connection limits and timeouts (`docs/limits.md`). It calls the router
//! that it is given, and knows no route.

mod accept;
mod proxy;
mod semaphore;

use std::sync::Arc;
use std::time::Duration;

pub use accept::accept;
pub use proxy::{ClientInfo, TrustedProxies};
pub use semaphore::{KeyedSemaphore, Permit};

use crate::service::limits::UPLOAD;

/// No route reads more. A file that is too large is read this far and thrown away, since a browser
/// shows no answer until it has sent everything.
pub const MAX_READ_BYTES: usize = UPLOAD.0 + 16 * 1024 * 1024;

#[derive(Clone, Debug)]
pub struct Limits {
    pub connections: usize,
    /// How many of them one network may hold, unless it is a trusted proxy.
    pub connections_each: usize,
    /// For a request's headers, from the connection's opening or its last answer.
    pub head_time: Duration,
    /// For a request, from its headers to its answer.
    pub request_time: Duration,
    /// The same, for a form that can carry a file.
    pub upload_time: Duration,
    /// How long a client may go without reading any of its answer.
    pub stall_time: Duration,
    /// For the requests in hand when the server is told to stop.
    pub stop_time: Duration,
}

impl Limits {
    /// It leaves the database room within the usual limit of 1,024 open files.
    pub(crate) const CONNECTIONS: usize = 800;

    pub fn new(connections: usize) -> Self {
        Self {
            connections,
            connections_each: connections.div_ceil(4),
            head_time: Duration::from_secs(30),
            request_time: Duration::from_secs(30),
            // Enough for a photo of 20 MB at 550 kbit/s.
            upload_time: Duration::from_mins(5),
            stall_time: Duration::from_secs(30),
            // Docker kills after ten.
            stop_time: Duration::from_secs(8),
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new(Self::CONNECTIONS)
    }
}

/// The limits that all connections share.
pub struct Admission {
    pub(super) limits: Limits,
    proxies: TrustedProxies,
    /// For requests with a large body.
    pub(super) uploads: KeyedSemaphore,
    /// For answers with a large file.
    pub(super) downloads: KeyedSemaphore,
    /// For maps that are being drawn as PNG, or are next.
    pub(super) drawings: KeyedSemaphore,
}

impl Admission {
    pub fn new(limits: Limits, proxies: TrustedProxies) -> Arc<Self> {
        Arc::new(Self {
            limits,
            proxies,
            uploads: KeyedSemaphore::new(6, 2),
            downloads: KeyedSemaphore::new(8, 2),
            drawings: KeyedSemaphore::new(3, 1),
        })
    }
}
