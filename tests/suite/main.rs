//! The integration tests, in one binary so that they link once.
#![allow(clippy::unwrap_used)]

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

mod api;
mod attachments;
mod balance;
mod bargaining;
mod boards;
mod boxed;
mod commands;
mod dice;
mod example_bot;
mod feeds;
mod forum;
mod harness;
mod layers;
mod learning;
mod limits;
mod looking_back;
mod mail_in;
mod mail_out;
mod openapi;
mod operator;
mod order_text;
mod pages;
mod people;
mod properties;
mod push;
mod refereed;
mod scenarios;
mod secrets;
mod smallest_game;
mod tactical;
mod trust;
