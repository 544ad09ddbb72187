//! Chancery referees slow negotiation board games for groups who play by forum or e-mail.
//!
//! **This library is not a promised API.** It exposes only what the binary, the tests, the benchmark
//! and the fuzzers need, and any release may change it.
//!
//! `docs/architecture.md` has the table of layers, and follows one order through them.

pub mod channels;
pub mod cli;
pub mod engine;
pub mod games;
pub mod paths;
pub mod render;
pub mod service;
mod store;
pub mod tls;
pub mod web;
