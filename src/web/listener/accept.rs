//! Taking connections, and speaking HTTP on each until the server is told to stop.

use std::io::{ErrorKind, Write};
use std::net::IpAddr;
use std::pin::pin;
use std::sync::{Arc, Once};
use std::time::Duration;

use axum::Router;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::socket::Socket;
use super::{Admission, KeyedSemaphore, Permit};

/// What a connection may buffer each way, and so the most that a request's headers can be.
const BUFFER_BYTES: usize = 32 * 1024;
/// After a failure to accept, such as having no file left to open.
const PAUSE: Duration = Duration::from_millis(100);
const FULL: &str = "HTTP/1.1 503 Service Unavailable\r\nretry-after: 5\r\nconnection: close\r\n\
    content-type: text/plain\r\n\r\nToo many connections are open. Try again in a moment.\n";

/// Serves until `stop`, and then finishes the requests in hand.
pub async fn accept(
    listener: TcpListener,
    admission: Arc<Admission>,
    router: Router,
    stop: impl Future<Output = ()>,
) {
    let semaphore = KeyedSemaphore::new(
        admission.limits.connections,
        admission.limits.connections_each,
    );
    let (stopping, _) = watch::channel(());
    let (mut connections, mut stop) = (JoinSet::new(), pin!(stop));
    loop {
        let (stream, peer) = tokio::select! {
            accepted = next(&listener) => accepted,
            () = &mut stop => break,
        };
        while connections.try_join_next().is_some() {}
        let holder = (!admission.proxies.trusts(peer)).then(|| peer.into());
        let Some(permit) = semaphore.try_take(holder) else {
            turn_away(stream);
            continue;
        };
        let connection = Connection {
            socket: Socket::new(stream, admission.limits.stall_time),
            peer,
            _permit: permit,
        };
        connections.spawn(connection.serve(
            admission.clone(),
            router.clone(),
            stopping.subscribe(),
        ));
    }
    drop(listener);
    stopping.send_replace(());
    if (timeout(admission.limits.stop_time, stopping.closed()).await).is_err() {
        let unfinished = stopping.receiver_count();
        tracing::warn!(unfinished, "stopped without waiting for every request");
    }
    connections.shutdown().await;
}

/// No failure is the listener's own, so each passes. A run of them is logged once.
async fn next(listener: &TcpListener) -> (TcpStream, IpAddr) {
    let mut logged = false;
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => return (stream, peer.ip()),
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            Err(error) => {
                if !std::mem::replace(&mut logged, true) {
                    tracing::error!(%error, "cannot accept connections for now");
                }
                sleep(PAUSE).await;
            }
        }
    }
}

/// Says why if that can be done at once, since waiting would itself take a permit.
fn turn_away(stream: TcpStream) {
    static WARNED: Once = Once::new();
    WARNED.call_once(|| tracing::warn!("a connection was refused: see CHANCERY_MAX_CONNECTIONS"));
    if let Ok(mut stream) = stream.into_std() {
        stream.write_all(FULL.as_bytes()).ok();
    }
}

struct Connection {
    socket: Socket,
    peer: IpAddr,
    _permit: Permit,
}

impl Connection {
    /// The server waits for it for as long as it holds `stopping`.
    async fn serve(
        mut self,
        admission: Arc<Admission>,
        router: Router,
        mut stopping: watch::Receiver<()>,
    ) {
        let (router, peer) = (TowerToHyperService::new(router), self.peer);
        let service = service_fn(|mut request: Request<Incoming>| {
            let remote = admission.proxies.remote(peer, request.headers());
            request.extensions_mut().insert(remote);
            router.call(request)
        });
        let ended = {
            let http = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(admission.limits.head_time)
                .max_buf_size(BUFFER_BYTES)
                .serve_connection(TokioIo::new(&mut self.socket), service);
            let mut http = pin!(http);
            tokio::select! {
                biased;
                ended = http.as_mut() => ended,
                _ = stopping.changed() => {
                    http.as_mut().graceful_shutdown();
                    http.await
                }
            }
        };
        drop(stopping);
        // Any other failure leaves no answer to deliver.
        if ended.err().is_none_or(|error| error.is_parse()) {
            self.socket.linger().await;
        }
    }
}
