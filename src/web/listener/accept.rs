//! The accept loop, with graceful shutdown.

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
use tokio::io::AsyncReadExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::{Admission, KeyedSemaphore, MAX_READ_BYTES, Permit};

/// What a connection may buffer each way, and so the most that a request's headers can be.
const BUFFER_BYTES: usize = 32 * 1024;
/// After a failure to accept, such as having no file left to open.
const PAUSE: Duration = Duration::from_millis(100);
const LINGER_TIME: Duration = Duration::from_secs(2);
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
    let connections = TaskTracker::new();
    let (stopping, aborting) = (CancellationToken::new(), CancellationToken::new());
    let mut stop = pin!(stop);
    loop {
        let (stream, peer) = tokio::select! {
            accepted = next(&listener) => accepted,
            () = &mut stop => break,
        };
        let holder = (!admission.proxies.trusts(peer)).then(|| peer.into());
        let Some(permit) = semaphore.try_take(holder) else {
            turn_away(stream);
            continue;
        };
        let connection = Connection {
            stream,
            peer,
            _permit: permit,
        };
        let served = connection.serve(admission.clone(), router.clone(), stopping.child_token());
        connections.spawn(aborting.child_token().run_until_cancelled_owned(served));
    }
    drop(listener);
    connections.close();
    stopping.cancel();
    if (timeout(admission.limits.stop_time, connections.wait()).await).is_err() {
        let unfinished = connections.len();
        tracing::warn!(unfinished, "stopped without waiting for every request");
        aborting.cancel();
        connections.wait().await;
    }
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
    stream: TcpStream,
    peer: IpAddr,
    _permit: Permit,
}

impl Connection {
    async fn serve(
        mut self,
        admission: Arc<Admission>,
        router: Router,
        stopping: CancellationToken,
    ) {
        // An answer must not wait for the last one to be acknowledged. It works without, only slower.
        self.stream.set_nodelay(true).ok();
        let (router, peer) = (TowerToHyperService::new(router), self.peer);
        let service = service_fn(|mut request: Request<Incoming>| {
            let remote = admission.proxies.remote(peer, request.headers());
            request.extensions_mut().insert(remote);
            router.call(request)
        });
        let ended = {
            let mut socket = TimeoutWriter::new(&mut self.stream);
            socket.set_timeout(Some(admission.limits.stall_time));
            let http = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(admission.limits.head_time)
                .max_buf_size(BUFFER_BYTES)
                .serve_connection(TokioIo::new(Box::pin(socket)), service);
            let mut http = pin!(http);
            tokio::select! {
                biased;
                ended = http.as_mut() => ended,
                () = stopping.cancelled() => {
                    http.as_mut().graceful_shutdown();
                    http.await
                }
            }
        };
        // Any other failure leaves no answer to deliver.
        if ended.err().is_none_or(|error| error.is_parse()) {
            stopping.run_until_cancelled(linger(self.stream)).await;
        }
    }
}

/// Throws away what is still arriving. To close on unread bytes would reset the connection,
/// and the client might never see why it was refused (RFC 9112, 9.6).
async fn linger(stream: TcpStream) {
    let (mut rest, mut nowhere) = (stream.take(MAX_READ_BYTES as u64), tokio::io::sink());
    let drained = tokio::io::copy(&mut rest, &mut nowhere);
    timeout(LINGER_TIME, drained).await.ok();
}
