//! A connection that gives up on a client who stops reading.

use std::io::{self, ErrorKind, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep, timeout};

use super::MAX_READ_BYTES;

const LINGER_TIME: Duration = Duration::from_secs(2);

pub struct Socket {
    stream: TcpStream,
    stall_time: Duration,
    /// It runs only while a write is waiting.
    stall: Option<Pin<Box<Sleep>>>,
}

impl Socket {
    pub fn new(stream: TcpStream, stall_time: Duration) -> Self {
        // An answer must not wait for the last one to be acknowledged. It works without, only slower.
        stream.set_nodelay(true).ok();
        Self {
            stream,
            stall_time,
            stall: None,
        }
    }

    /// Throws away what is still arriving. To close on unread bytes would reset the connection,
    /// and the client might never see why it was refused (RFC 9112, 9.6).
    pub async fn linger(self) {
        let (mut rest, mut nowhere) = (self.stream.take(MAX_READ_BYTES as u64), tokio::io::sink());
        let drained = tokio::io::copy(&mut rest, &mut nowhere);
        timeout(LINGER_TIME, drained).await.ok();
    }

    fn unless_stalled(
        &mut self,
        cx: &mut Context,
        written: Poll<io::Result<usize>>,
    ) -> Poll<io::Result<usize>> {
        if written.is_ready() {
            self.stall = None;
            return written;
        }
        let start = || Box::pin(sleep(self.stall_time));
        ready!(self.stall.get_or_insert_with(start).as_mut().poll(cx));
        Poll::Ready(Err(ErrorKind::TimedOut.into()))
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buffer)
    }
}

impl AsyncWrite for Socket {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(cx, slices);
        self.unless_stalled(cx, written)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
