//! Compression of answers.

use tower_http::compression::predicate::{NotForContentType, SizeAbove};
use tower_http::compression::{CompressionLayer, CompressionLevel, DefaultPredicate, Predicate};

/// Less than this fits in one packet anyway.
const FEWEST_BYTES: u64 = 1_000;
const LARGE_BYTES: u64 = 128 << 10;

/// For what is made for each request, since compressing is much of the cost of a page.
pub fn quick() -> CompressionLayer<impl Predicate> {
    layer(CompressionLevel::Precise(1), FEWEST_BYTES)
}

/// A large answer is worth a little more time, since sending it takes longer.
pub fn large() -> CompressionLayer<impl Predicate> {
    layer(CompressionLevel::Precise(2), LARGE_BYTES)
}

/// For files that a browser fetches once.
pub fn thorough() -> CompressionLayer<impl Predicate> {
    layer(CompressionLevel::Best, FEWEST_BYTES)
}

/// It leaves alone what an inner layer has compressed.
fn layer(level: CompressionLevel, fewest_bytes: u64) -> CompressionLayer<impl Predicate> {
    let worthwhile = DefaultPredicate::new()
        .and(SizeAbove::new(fewest_bytes))
        .and(NotForContentType::const_new("font/"))
        .and(NotForContentType::const_new("application/zip"));
    let layer = CompressionLayer::new().quality(level);
    layer.compress_when(worthwhile)
}
