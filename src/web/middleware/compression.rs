//! Compression of answers.

use tower_http::compression::predicate::{NotForContentType, SizeAbove};
use tower_http::compression::{CompressionLayer, CompressionLevel, DefaultPredicate, Predicate};

/// A low one, since compressing is much of the cost of a page with a map.
const LEVEL: u8 = 2;
/// Less than this fits in one packet anyway.
const FEWEST_BYTES: u16 = 1_000;

pub fn layer() -> CompressionLayer<impl Predicate> {
    let worthwhile = DefaultPredicate::new()
        .and(SizeAbove::new(FEWEST_BYTES.into()))
        .and(NotForContentType::const_new("font/"))
        .and(NotForContentType::const_new("application/zip"));
    let layer = CompressionLayer::new().quality(CompressionLevel::Precise(LEVEL.into()));
    layer.compress_when(worthwhile)
}
