//! A mail server on loopback that keeps what it is sent.

use std::sync::{Arc, Mutex};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rustls::pki_types::PrivateKeyDer;
use tokio::io::{self, AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;
use tokio_rustls::TlsAcceptor;

use super::ReceivedMail;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tls {
    #[default]
    None,
    /// By STARTTLS.
    OnRequest,
    Implicit,
}

/// How the server behaves. A test may change it at any time.
#[derive(Default)]
pub struct SmtpBehaviour {
    pub down: bool,
    /// The user and password that it demands.
    pub account: Option<(&'static str, &'static str)>,
    /// Recipients, and the code that each is refused with.
    pub refuses: Vec<(String, u16)>,
    /// A command, or `.` for the end of a mail, and the whole reply that refuses it.
    pub rejects: Option<(&'static str, &'static str)>,
    /// It reads each mail, keeps it, and then says to try again later.
    pub fumbles: bool,
    /// Every command so far, and whether it came over TLS.
    pub heard: Vec<(String, bool)>,
    mail: Vec<ReceivedMail>,
}

#[derive(Clone)]
pub struct SmtpServer {
    pub port: u16,
    /// Its certificate, in PEM.
    pub certificate: String,
    tls: (Tls, TlsAcceptor),
    behaviour: Arc<Mutex<SmtpBehaviour>>,
}

trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send> Stream for T {}
type Line = BufReader<Box<dyn Stream>>;

impl SmtpServer {
    pub async fn start(tls: Tls) -> Self {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        let key = PrivateKeyDer::try_from(made.signing_key.serialize_der()).unwrap();
        let config = rustls::ServerConfig::builder_with_provider(chancery::tls::provider())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![made.cert.der().clone()], key)
            .unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let server = Self {
            port: listener.local_addr().unwrap().port(),
            certificate: made.cert.pem(),
            tls: (tls, Arc::new(config).into()),
            behaviour: Arc::default(),
        };
        let listening = server.clone();
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                stream.set_nodelay(true).unwrap();
                tokio::spawn(listening.clone().converse(Box::new(stream)));
            }
        });
        server
    }

    pub fn url(&self) -> String {
        format!("smtp://127.0.0.1:{}", self.port)
    }

    pub fn behaviour(&self) -> std::sync::MutexGuard<'_, SmtpBehaviour> {
        self.behaviour.lock().unwrap()
    }

    /// The mail that has come since the last call.
    pub fn take(&self) -> Vec<ReceivedMail> {
        std::mem::take(&mut self.behaviour().mail)
    }

    async fn converse(self, mut stream: Box<dyn Stream>) -> io::Result<()> {
        if self.behaviour().down {
            return Ok(());
        }
        let (tls, acceptor) = &self.tls;
        let mut session = Session::default();
        if *tls == Tls::Implicit {
            stream = Box::new(acceptor.accept(stream).await?);
            session.secure = true;
        }
        let mut line = BufReader::new(stream);
        say(&mut line, "220 test ESMTP").await?;
        loop {
            let command = hear(&mut line).await?.trim_end().to_owned();
            self.behaviour()
                .heard
                .push((command.clone(), session.secure));
            if let Some(reply) = self.rejection(&command) {
                say(&mut line, reply).await?;
                continue;
            }
            say(&mut line, &self.answer(&mut session, &command)).await?;
            match command.as_str() {
                "STARTTLS" => {
                    line = BufReader::new(Box::new(acceptor.accept(line.into_inner()).await?));
                    session.secure = true;
                }
                "DATA" => {
                    let raw = read_mail(&mut line).await?;
                    let verdict =
                        (self.rejection(".")).unwrap_or_else(|| self.keep(&session.to, raw));
                    say(&mut line, verdict).await?;
                }
                "QUIT" => return Ok(()),
                _ => {}
            }
        }
    }

    fn rejection(&self, command: &str) -> Option<&'static str> {
        let (verb, reply) = self.behaviour().rejects?;
        command.starts_with(verb).then_some(reply)
    }

    fn answer(&self, session: &mut Session, command: &str) -> String {
        let behaviour = self.behaviour();
        let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
        match verb {
            "EHLO" if self.tls.0 == Tls::OnRequest && !session.secure => "250-test\r\n250 STARTTLS",
            "EHLO" => "250-test\r\n250 AUTH PLAIN",
            "STARTTLS" => "220 go on",
            "AUTH" => {
                let (user, password) = behaviour.account.unwrap_or_default();
                let expected = STANDARD.encode(format!("\0{user}\0{password}"));
                session.signed_in = rest == format!("PLAIN {expected}");
                if session.signed_in {
                    "235 welcome"
                } else {
                    "535 wrong password"
                }
            }
            "MAIL" if behaviour.account.is_some() && !session.signed_in => "530 sign in first",
            "RCPT" => {
                session.to = rest.split(['<', '>']).nth(1).unwrap().to_owned();
                match behaviour.refuses.iter().find(|(to, _)| *to == session.to) {
                    Some((to, code)) => return format!("{code} <{to}> is refused"),
                    None => "250 ok",
                }
            }
            "DATA" => "354 go on",
            "QUIT" => "221 goodbye",
            _ => "250 ok",
        }
        .to_owned()
    }

    fn keep(&self, to: &str, raw: String) -> &'static str {
        let mut behaviour = self.behaviour();
        behaviour.mail.push(ReceivedMail {
            to: to.to_owned(),
            raw,
        });
        if behaviour.fumbles {
            "451 try again"
        } else {
            "250 taken"
        }
    }
}

#[derive(Default)]
struct Session {
    secure: bool,
    signed_in: bool,
    to: String,
}

async fn say(line: &mut Line, reply: &str) -> io::Result<()> {
    line.write_all(format!("{reply}\r\n").as_bytes()).await?;
    line.flush().await
}

async fn hear(line: &mut Line) -> io::Result<String> {
    let mut text = String::new();
    match line.read_line(&mut text).await? {
        0 => Err(io::ErrorKind::UnexpectedEof.into()),
        _ => Ok(text),
    }
}

async fn read_mail(line: &mut Line) -> io::Result<String> {
    let mut raw = String::new();
    loop {
        match hear(line).await?.as_str() {
            ".\r\n" => return Ok(raw),
            text => raw.push_str(text.strip_prefix('.').unwrap_or(text)),
        }
    }
}
