//! Why a mail could not be sent.

/// Why a mail did not go. A `detail` is the server's own words, and is for the operator alone.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SendError {
    /// No mail can go for now.
    #[error("{what}: {detail}")]
    Unavailable { what: &'static str, detail: String },
    /// This mail cannot, for a reason that is not its recipient's.
    #[error("refuses a mail from us: {detail}")]
    Rejected { code: u16, detail: String },
    /// This recipient cannot be written to.
    #[error("refuses the recipient: {detail}")]
    Refused {
        code: u16,
        for_good: bool,
        detail: String,
    },
}
