//! Catching up, stepping through history, and playing on from it in a sandbox.

mod catch_up;
mod history;
mod sandbox;
