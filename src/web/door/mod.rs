//! The door: connections, who is at their other end, and how much time and memory each may have.
//! It knows nothing of any route (`docs/limits.md`).

mod accept;
mod intake;
mod places;
mod proxy;
mod socket;

use std::sync::Arc;
use std::time::Duration;

pub use accept::accept;
pub use intake::{MAX_READ_BYTES, intake};
pub use places::{Place, Places};
pub use proxy::{Proxies, Remote};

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
    pub const CONNECTIONS: usize = 800;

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

pub struct Door {
    limits: Limits,
    proxies: Proxies,
    /// For requests with a large body.
    uploads: Places,
    /// For answers with a large file.
    pub(super) downloads: Places,
    /// For maps that are being drawn as PNG, or are next.
    pub(super) drawings: Places,
}

impl Door {
    pub fn new(limits: Limits, proxies: Proxies) -> Arc<Self> {
        Arc::new(Self {
            limits,
            proxies,
            uploads: Places::new(6, 2),
            downloads: Places::new(8, 2),
            drawings: Places::new(3, 1),
        })
    }
}
