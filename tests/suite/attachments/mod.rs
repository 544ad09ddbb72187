//! The pictures and VASSAL logs that messages carry.

mod audience;
pub mod camera;
mod channels;
mod form;
mod kinds;
mod limits;
mod photos;
mod quota;

use serde_json::Value;

use crate::harness::{Server, Table};

async fn game() -> (Server, Table) {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    (server, table)
}

/// The address of a message's file in the API, and on the site.
fn addresses(table: &Table, message: &Value) -> [String; 2] {
    let id = message["id"].as_str().unwrap();
    let in_api = message["file"]["url"].as_str().unwrap().to_owned();
    [in_api, table.page(&format!("/letters/{id}/file"))]
}

fn files_kept(server: &Server) -> u32 {
    server.count("SELECT count(*) FROM attachments")
}
