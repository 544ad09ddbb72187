//! Compression of answers.

use tower_http::compression::predicate::{NotForContentType, SizeAbove};
use tower_http::compression::{CompressionLayer, CompressionLevel, DefaultPredicate, Predicate};

/// For what is made for each request, since compressing is much of the cost of a page.
pub const QUICK: CompressionLevel = CompressionLevel::Precise(1);
/// For files that a browser fetches once.
pub const THOROUGH: CompressionLevel = CompressionLevel::Best;
/// Less than this fits in one packet anyway.
const FEWEST_BYTES: u16 = 1_000;

pub fn layer(level: CompressionLevel) -> CompressionLayer<impl Predicate> {
    let worthwhile = DefaultPredicate::new()
        .and(SizeAbove::new(FEWEST_BYTES.into()))
        .and(NotForContentType::const_new("font/"))
        .and(NotForContentType::const_new("application/zip"));
    let layer = CompressionLayer::new().quality(level);
    layer.compress_when(worthwhile)
}
