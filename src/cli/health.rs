//! `chancery health`: asks a server on this machine for `/healthz`, in an image that has no `curl`.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use anyhow::{Context, ensure};

use super::serve::Listen;
use super::{Exit, say};

/// Longer than the server waits for a write, and shorter than Docker waits for this.
const PATIENCE: Duration = Duration::from_secs(8);

pub fn run(Listen { address }: &Listen) -> anyhow::Result<Exit> {
    let answer = ask(address).with_context(|| format!("no server answers at {address}"))?;
    let status = answer.lines().next().unwrap_or_default();
    let (_, why) = answer.split_once("\r\n\r\n").unwrap_or_default();
    ensure!(
        status.starts_with("HTTP/1.1 200"),
        "the server answers {status}. {why}"
    );
    say("ok")?;
    Ok(Exit::Success)
}

fn ask(address: &str) -> std::io::Result<String> {
    let addresses: Vec<_> = address.to_socket_addrs()?.map(reachable).collect();
    let mut stream = TcpStream::connect(addresses.as_slice())?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(b"GET /healthz HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n\r\n")?;
    std::io::read_to_string(stream.take(4096))
}

/// A server that listens everywhere is asked on loopback.
fn reachable(mut address: SocketAddr) -> SocketAddr {
    match address {
        _ if !address.ip().is_unspecified() => {}
        SocketAddr::V4(_) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        SocketAddr::V6(_) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
    }
    address
}
