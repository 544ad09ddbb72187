//! How large a request's body may be.

use crate::engine::MAX_FILE_BYTES;

/// The largest request body. It has room for the longest text with every character escaped.
pub const MAX_BODY_BYTES: usize = 256 * 1024;

/// The largest form of a library: a whole scenario, with every character escaped.
pub const MAX_EDIT_BYTES: usize = 3 * MAX_FILE_BYTES + 64 * 1024;

/// The largest body of a request that can carry a scenario.
pub const MAX_UPLOAD_BYTES: usize = 2 * MAX_FILE_BYTES + 64 * 1024;
