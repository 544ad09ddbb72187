//! The office layer.
