use std::ops::Deref;
use std::path::Path;

use chancery::office::{Clock, Office};
use chancery::web::{self, App};
use tempfile::TempDir;
use tokio::net::TcpListener;

use super::Client;

/// A server within the test's own process. It derefs to a client with no token.
pub struct Server {
    stranger: Client,
    folder: TempDir,
}

impl Server {
    pub async fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let office = Office::open(folder.path(), Clock::default()).await.unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let stranger = Client::new(format!("http://{}", listener.local_addr().unwrap()));
        let router = web::router(App {
            office,
            public_url: None,
            easel: Default::default(),
        });
        tokio::spawn(async { axum::serve(listener, router).await });
        Self { stranger, folder }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.stranger
    }
}
