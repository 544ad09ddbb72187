//! One kept-alive connection, with as little as possible between the benchmark and the socket.

use std::net::SocketAddr;

use anyhow::{Result, ensure};
use http_body_util::{BodyExt, Full};
use hyper::body::Bytes;
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper::http::request::Builder;
use hyper::{Method, Request};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::net::TcpStream;

pub struct Client(SendRequest<Full<Bytes>>);

impl Client {
    pub async fn connect(address: SocketAddr) -> Result<Self> {
        let socket = TcpStream::connect(address).await?;
        socket.set_nodelay(true)?;
        let (sender, connection) = handshake(TokioIo::new(socket)).await?;
        tokio::spawn(connection);
        Ok(Self(sender))
    }

    /// As a browser asks, so the answer is compressed. With no key, as a stranger.
    pub async fn browse(&mut self, path: &str, key: Option<&str>) -> Result<Bytes> {
        let mut request = request(Method::GET, path, None).header("accept-encoding", "gzip");
        if let Some(key) = key {
            request = request.header("cookie", format!("chancery={key}"));
        }
        self.send(request, Bytes::new()).await
    }

    pub async fn get(&mut self, path: &str, token: &str) -> Result<Bytes> {
        let request = request(Method::GET, path, Some(token));
        self.send(request, Bytes::new()).await
    }

    pub async fn post(&mut self, path: &str, token: Option<&str>, body: &Value) -> Result<Bytes> {
        self.json(Method::POST, path, token, body).await
    }

    pub async fn json(
        &mut self,
        method: Method,
        path: &str,
        token: Option<&str>,
        body: &Value,
    ) -> Result<Bytes> {
        let request = request(method, path, token).header("content-type", "application/json");
        self.send(request, body.to_string().into()).await
    }

    pub async fn delete(&mut self, path: &str, token: &str) -> Result<Bytes> {
        self.send(request(Method::DELETE, path, Some(token)), Bytes::new())
            .await
    }

    /// A message that is only a file.
    pub async fn upload(&mut self, path: &str, token: &str, file: &[u8]) -> Result<Bytes> {
        let head = b"--end\r\nContent-Disposition: form-data; name=\"to\"\r\n\r\n\r\n\
            --end\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a\"\r\n\r\n";
        let request = request(Method::POST, path, Some(token))
            .header("content-type", "multipart/form-data; boundary=end");
        self.send(request, [head, file, b"\r\n--end--\r\n"].concat().into())
            .await
    }

    /// Any answer but success ends the benchmark, so a refusal is never counted as work.
    async fn send(&mut self, request: Builder, body: Bytes) -> Result<Bytes> {
        self.0.ready().await?;
        let response = self.0.send_request(request.body(Full::new(body))?).await?;
        let status = response.status();
        let body = response.into_body().collect().await?.to_bytes();
        ensure!(status.is_success(), "{status}: {body:?}");
        Ok(body)
    }
}

fn request(method: Method, path: &str, token: Option<&str>) -> Builder {
    let request = Request::builder().method(method).uri(path);
    let request = request.header("host", "localhost");
    match token {
        Some(token) => request.header("authorization", format!("Bearer {token}")),
        None => request,
    }
}
