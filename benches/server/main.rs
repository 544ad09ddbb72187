//! `cargo bench --profile dist`: measures the real binary over HTTP, beside its references, and prints
//! the tables of `docs/performance.md`. With `-- orders pages` it runs only those parts.

mod boards;
mod client;
mod findings;
mod load;
mod orders;
mod pages;
mod people;
mod references;
mod scale;
mod script;
mod server;
mod table;
mod waits;

use anyhow::{Result, ensure};

const PARTS: [&str; 8] = [
    "orders", "waits", "pages", "games", "messages", "turns", "people", "boards",
];

/// One thread, so that the load takes no more than one core from the server.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let asked = std::env::args().skip(1).filter(|arg| arg != "--bench");
    let asked: Vec<String> = asked.collect();
    let known = asked.iter().all(|part| PARTS.contains(&part.as_str()));
    ensure!(known, "the parts are {}", PARTS.join(", "));
    let wanted = |part: &str| asked.is_empty() || asked.iter().any(|it| it == part);
    if wanted("orders") {
        orders::run().await?;
    }
    if wanted("waits") {
        waits::run().await?;
    }
    if wanted("pages") {
        pages::run().await?;
    }
    if wanted("games") {
        scale::games().await?;
    }
    if wanted("messages") {
        scale::messages().await?;
    }
    if wanted("turns") {
        scale::turns().await?;
    }
    if wanted("people") {
        people::run().await?;
    }
    if wanted("boards") {
        boards::run().await?;
    }
    Ok(())
}
