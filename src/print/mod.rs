//! The print layer.
