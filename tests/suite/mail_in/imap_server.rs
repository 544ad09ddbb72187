//! As much of an IMAP server (RFC 3501) as collecting mail needs.

use std::sync::{Arc, Mutex, MutexGuard};

use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ClientConfig, RootCertStore, ServerConfig};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;

#[derive(Default)]
pub struct State {
    /// Each mail, and whether it is seen. Its UID is its place, from 1.
    pub mails: Vec<(String, bool)>,
    /// Each command, and whether it came encrypted.
    pub heard: Vec<(String, bool)>,
    /// The server hangs up on a command that holds this.
    pub fails_at: Option<&'static str>,
    /// It gives the second as its whole answer to a command that holds the first.
    pub refuses: Option<(&'static str, &'static str)>,
}

#[derive(Clone)]
pub struct ImapServer {
    pub port: u16,
    pub trust: ClientConfig,
    tls: TlsAcceptor,
    state: Arc<Mutex<State>>,
}

impl ImapServer {
    pub async fn start(tls_at_once: bool) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (tls, trust) = certify();
        let server = Self {
            port: listener.local_addr().unwrap().port(),
            trust,
            tls,
            state: Arc::default(),
        };
        let serving = server.clone();
        tokio::spawn(async move {
            while let Ok((wire, _)) = listener.accept().await {
                tokio::spawn(serving.clone().serve(wire, tls_at_once));
            }
        });
        server
    }

    pub fn url(&self) -> String {
        format!("imap://games:hush@127.0.0.1:{}", self.port)
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn deliver(&self, mail: String) {
        self.state().mails.push((mail, false));
    }

    pub fn unseen(&self) -> usize {
        self.state().mails.iter().filter(|(_, seen)| !seen).count()
    }

    async fn serve(self, mut wire: TcpStream, tls_at_once: bool) -> Option<()> {
        const GREETING: &[u8] = b"* OK ready\r\n";
        if !tls_at_once {
            wire.write_all(GREETING).await.ok()?;
            self.talk(&mut wire, false).await?;
        }
        let mut wire = self.tls.accept(wire).await.ok()?;
        if tls_at_once {
            wire.write_all(GREETING).await.ok()?;
        }
        self.talk(wire, true).await
    }

    /// Returns `Some` when the client asks for TLS.
    async fn talk(&self, wire: impl AsyncRead + AsyncWrite + Unpin, encrypted: bool) -> Option<()> {
        let mut lines = BufReader::new(wire).lines();
        loop {
            let line = lines.next_line().await.ok()??;
            let (tag, command) = line.split_once(' ')?;
            let (data, status) = self.state().answer(command, encrypted)?;
            let reply = format!("{data}{tag} {status}\r\n");
            lines.get_mut().write_all(reply.as_bytes()).await.ok()?;
            if command == "STARTTLS" {
                return Some(());
            }
        }
    }
}

impl State {
    fn answer(&mut self, command: &str, encrypted: bool) -> Option<(String, &'static str)> {
        self.heard.push((command.to_owned(), encrypted));
        if self.fails_at.is_some_and(|word| command.contains(word)) {
            return None;
        }
        if let Some((_, status)) = self.refuses.filter(|(word, _)| command.contains(word)) {
            return Some((String::new(), status));
        }
        let index = |uid: &str| uid.parse::<usize>().unwrap() - 1;
        let data = match command.split(' ').collect::<Vec<_>>()[..] {
            ["LOGIN", "\"games\"", "\"hush\""] | ["STARTTLS" | "NOOP" | "LOGOUT"] => String::new(),
            ["SELECT", "\"INBOX\""] => format!("* {} EXISTS\r\n", self.mails.len()),
            ["UID", "SEARCH", "UNSEEN"] => {
                let unseen = (1..).zip(&self.mails).filter(|(_, (_, seen))| !seen);
                let uids: String = unseen.map(|(uid, _)| format!(" {uid}")).collect();
                format!("* SEARCH{uids}\r\n")
            }
            ["UID", "FETCH", uid, item] => {
                let mail = &self.mails[index(uid)].0;
                let data = match item {
                    "RFC822.SIZE" => format!("RFC822.SIZE {}", mail.len()),
                    "BODY.PEEK[]" => format!("BODY[] {{{}}}\r\n{mail}", mail.len()),
                    "BODY.PEEK[]<0.65536>" => format!("BODY[]<0> {{65536}}\r\n{}", &mail[..65536]),
                    _ => return None,
                };
                format!("* {uid} FETCH (UID {uid} {data})\r\n")
            }
            ["UID", "STORE", uid, "+FLAGS.SILENT", "(\\Seen)"] => {
                self.mails[index(uid)].1 = true;
                String::new()
            }
            _ => return Some((String::new(), "NO not here")),
        };
        Some((data, "OK done"))
    }
}

fn certify() -> (TlsAcceptor, ClientConfig) {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    let server = ServerConfig::builder_with_provider(chancery::tls::provider())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![made.cert.der().clone()], key.into());
    let mut roots = RootCertStore::empty();
    roots.add(made.cert.der().clone()).unwrap();
    let client = chancery::tls::client()
        .unwrap()
        .with_root_certificates(roots);
    (
        Arc::new(server.unwrap()).into(),
        client.with_no_client_auth(),
    )
}
