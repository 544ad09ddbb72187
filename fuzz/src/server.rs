//! The whole server on a database of its own. No worker runs, so no mail or post leaves it.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::LazyLock;
use std::{fs, future};

use chancery::channels::checks::Checks;
use chancery::channels::forums::{ForumWorker, Hosts};
use chancery::channels::push::PushWorker;
use chancery::service::{Clock, DATABASE, Service};
use chancery::web::{self, Admission, App, Limits};
use jiff::SignedDuration;
use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

/// Copying a database is quicker than migrating one.
static EMPTY: LazyLock<Vec<u8>> =
    LazyLock::new(|| Server::in_folder(TempDir::new().unwrap()).into_database());

const PAGES: [&str; 6] = [
    "",
    "/desk",
    "/letters",
    "/reports",
    "/reports/1",
    "/feed.rss",
];

pub struct Server {
    pub service: Service,
    clock: Clock,
    address: SocketAddr,
    runtime: Runtime,
    folder: TempDir,
}

pub struct Reply {
    pub status: u16,
    pub body: String,
}

impl Server {
    pub fn empty() -> Self {
        Self::on(&EMPTY)
    }

    /// Serves a copy of `database`.
    pub fn on(database: &[u8]) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join(DATABASE), database).unwrap();
        Self::in_folder(folder)
    }

    fn in_folder(folder: TempDir) -> Self {
        let clock = Clock::default();
        let mut builder = Builder::new_multi_thread();
        let runtime = builder.worker_threads(1).enable_all().build().unwrap();
        let service = runtime.block_on(Service::open(folder.path(), clock.clone()));
        let service = service.unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap();
        let app = App {
            service: service.clone(),
            public_url: None,
            renderer: Default::default(),
            checks: Checks::of(
                ForumWorker::new(service.clone(), Hosts::default(), None, Default::default()),
                PushWorker::new(service.clone(), Hosts::default()),
            )
            .into(),
            admission: Admission::new(Limits::default(), "127.0.0.1".parse().unwrap()),
        };
        runtime.spawn(web::serve(listener, app, future::pending()));
        Self {
            service,
            clock,
            address,
            runtime,
            folder,
        }
    }

    pub fn into_database(self) -> Vec<u8> {
        self.wait_for(self.service.leave());
        fs::read(self.folder.path().join(DATABASE)).unwrap()
    }

    pub fn wait_for<T>(&self, call: impl Future<Output = T>) -> T {
        self.runtime.block_on(call)
    }

    /// Sends `METHOD PATH`, any headers, an empty line and any body. Whatever they are, the server
    /// must not find the fault to be its own. It may hang up on what is not HTTP.
    pub fn send(&self, key: Option<&str>, request: &str) -> Option<Reply> {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.write_all(completed(key, request).as_bytes()).ok()?;
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).ok()?;
        let reply = String::from_utf8_lossy(&reply);
        let status = reply.split(' ').nth(1)?.parse().unwrap();
        assert_ne!(status, 500, "{request}\n\n{reply}");
        let body = reply.split_once("\r\n\r\n")?.1.to_owned();
        Some(Reply { status, body })
    }

    /// Reads a game's pages, and lets its deadline pass.
    pub fn look_round(&self, key: &str, game: &str) {
        for page in PAGES {
            let request = format!("GET /games/{game}{page}");
            self.send(Some(key), &request).unwrap();
        }
        self.clock.advance(SignedDuration::from_hours(61 * 24));
        self.wait_for(self.service.tick()).unwrap();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.wait_for(self.service.leave());
    }
}

/// With the headers that a browser or a program would add.
fn completed(key: Option<&str>, request: &str) -> String {
    let (head, body) = request.split_once("\n\n").unwrap_or((request, ""));
    let (kind, body) = match body.chars().next() {
        Some('{') => ("application/json", body.to_owned()),
        Some('-') => (
            "multipart/form-data; boundary=b",
            body.replace('\n', "\r\n"),
        ),
        _ => ("application/x-www-form-urlencoded", body.to_owned()),
    };
    let mut given = head.lines().map(str::to_owned);
    let mut lines = vec![
        format!("{} HTTP/1.0", given.next().unwrap_or_default()),
        "Host: localhost".to_owned(),
        "Connection: close".to_owned(),
        format!("Content-Type: {kind}"),
        format!("Content-Length: {}", body.len()),
    ];
    lines.extend(given);
    lines.extend(key.map(|key| format!("Authorization: Bearer {key}\r\nCookie: chancery={key}")));
    format!("{}\r\n\r\n{body}", lines.join("\r\n"))
}
