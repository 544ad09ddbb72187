//! The settings for mail out, and `chancery mail-test`, which tries them.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use super::limits::Switch;
use super::{Exit, read_up_to, say};
use crate::channels::mail_out::{
    Dkim, EhloName, MailSender, MailWorker, ReplyAddress, Smtp, Transport,
};
use crate::engine::MAX_FILE_BYTES;
use crate::paths::PublicUrl;
use crate::render::png::PngRenderer;
use crate::service::mail::MailAddress;

const FROM_THIS_MACHINE: &str = "chancery@localhost";

/// They are read as text, since clap would repeat a password in its complaint.
#[derive(clap::Args)]
#[command(next_help_heading = "Mail out")]
pub struct MailArgs {
    /// The mail server, such as smtps://USER:PASSWORD@HOST; without it, mail is written to DIR/outbox
    #[arg(
        long,
        env = "CHANCERY_SMTP_URL",
        value_name = "URL",
        hide_env_values = true
    )]
    smtp_url: Option<String>,
    /// A certificate in PEM to trust the mail server by, in place of the system's
    #[arg(long, env = "CHANCERY_SMTP_CA", value_name = "FILE")]
    smtp_ca: Option<PathBuf>,
    /// The full host name to greet the mail server with, if not the public URL's
    #[arg(long, env = "CHANCERY_SMTP_HELO", value_name = "HOST")]
    smtp_helo: Option<String>,
    /// Whom mail comes from, such as "Chancery <games@example.org>"
    #[arg(long, env = "CHANCERY_MAIL_FROM", value_name = "ADDRESS")]
    mail_from: Option<String>,
    /// Where replies go, with a +token added, if not to the sender
    #[arg(long, env = "CHANCERY_MAIL_REPLY_TO", value_name = "ADDRESS")]
    mail_reply_to: Option<String>,
    /// Whether to add that +token. Turn it off if the mailbox does not take such addresses
    #[arg(long, env = "CHANCERY_MAIL_PLUS", default_value = "on")]
    #[arg(value_name = "on|off", ignore_case = true, hide_possible_values = true)]
    mail_plus: Switch,
    /// An RSA private key in PEM, to sign mail with for the sender's domain
    #[arg(long, env = "CHANCERY_DKIM_KEY", value_name = "FILE")]
    dkim_key: Option<PathBuf>,
    /// The name under _domainkey at which DNS holds the public key
    #[arg(long, env = "CHANCERY_DKIM_SELECTOR", value_name = "NAME")]
    #[arg(default_value = "chancery")]
    dkim_selector: String,
}

#[derive(clap::Args)]
pub struct TestArgs {
    /// Where to send the test
    address: String,
    #[command(flatten)]
    data: super::data::DataFolder,
    /// The address that players use
    #[arg(
        long,
        env = "CHANCERY_PUBLIC_URL",
        value_name = "URL",
        default_value = "http://127.0.0.1:8080"
    )]
    public_url: PublicUrl,
    #[command(flatten)]
    settings: MailArgs,
    #[command(flatten)]
    imap: super::imap::Args,
}

#[tokio::main(flavor = "current_thread")]
pub async fn test(args: TestArgs) -> anyhow::Result<Exit> {
    let to = MailAddress::parse(&args.address)?;
    let mailbox = args.imap.mailbox()?;
    let worker =
        (args.settings).worker(&args.data.folder, args.public_url, PngRenderer::default())?;
    if let Transport::Folder(_) = worker.transport {
        args.data.create()?;
        say("CHANCERY_SMTP_URL is not set, so mail does not leave this machine.")?;
    }
    worker.send_test(&to).await?;
    say(format!("A mail to {to} was taken by {}.", worker.transport))?;
    if let Some((name, text)) = worker.sender.dkim().map(Dkim::record) {
        say(format!(
            "It is signed. DNS needs a TXT record at {name} that says:\n{text}"
        ))?;
    }
    if let Some(mailbox) = mailbox {
        (mailbox.check().await).context("CHANCERY_IMAP_URL cannot be used")?;
        say("The IMAP mailbox for replies was opened.")?;
    }
    Ok(Exit::Success)
}

impl MailArgs {
    /// An error names the setting that is wrong.
    pub fn worker(
        &self,
        data: &Path,
        site: PublicUrl,
        renderer: PngRenderer,
    ) -> anyhow::Result<MailWorker> {
        let sender = self.sender()?;
        let hello = self.smtp_helo.as_deref().map(str::parse).transpose();
        let hello = hello.map_err(wrong("CHANCERY_SMTP_HELO"))?;
        let hello = hello.unwrap_or_else(|| EhloName::of(&site, &sender));
        Ok(MailWorker {
            transport: self.transport(data, hello)?,
            sender,
            site,
            renderer,
        })
    }

    fn transport(&self, data: &Path, hello: EhloName) -> anyhow::Result<Transport> {
        let Some(url) = &self.smtp_url else {
            return Ok(Transport::Folder(data.join(crate::service::MAIL_FOLDER)));
        };
        let url = url.parse().map_err(wrong("CHANCERY_SMTP_URL"))?;
        let read = |file: &PathBuf| read_up_to(file, MAX_FILE_BYTES);
        let authority = self.smtp_ca.as_ref().map(read).transpose();
        let authority = authority.map_err(wrong("CHANCERY_SMTP_CA"))?;
        let blamed = authority
            .as_ref()
            .map_or("CHANCERY_SMTP_URL", |_| "CHANCERY_SMTP_CA");
        let smtp = Smtp::new(url, authority.as_deref()).map_err(wrong(blamed))?;
        Ok(Transport::Smtp(smtp.greeting_as(hello)))
    }

    fn sender(&self) -> anyhow::Result<MailSender> {
        let from = self.mail_from.as_deref().unwrap_or(FROM_THIS_MACHINE);
        let sender = MailSender::parse(from).map_err(wrong("CHANCERY_MAIL_FROM"))?;
        let replies = self.mail_reply_to.as_deref();
        let blamed = replies.map_or("CHANCERY_MAIL_FROM", |_| "CHANCERY_MAIL_REPLY_TO");
        let form = match self.mail_plus {
            Switch::On => ReplyAddress::WithToken,
            Switch::Off => ReplyAddress::Plain,
        };
        let dkim = self.dkim(sender.domain())?;
        let sender = sender
            .with_replies_to(replies, form)
            .map_err(wrong(blamed))?;
        Ok(sender.signing_with(dkim))
    }

    fn dkim(&self, domain: &str) -> anyhow::Result<Option<Dkim>> {
        let Some(file) = &self.dkim_key else {
            return Ok(None);
        };
        let selector = MailAddress::domain_name(&format!("{}.{domain}", self.dkim_selector.trim()));
        let selector = selector
            .as_deref()
            .and_then(|name| name.strip_suffix(domain)?.strip_suffix('.'));
        let selector = selector.ok_or("it can have only letters, digits, hyphens and dots");
        let selector = selector.map_err(wrong("CHANCERY_DKIM_SELECTOR"))?;
        let pem = read_up_to(file, MAX_FILE_BYTES).map_err(wrong("CHANCERY_DKIM_KEY"))?;
        let dkim = Dkim::new(&pem, domain, selector).map_err(wrong("CHANCERY_DKIM_KEY"))?;
        Ok(Some(dkim))
    }
}

fn wrong<E: std::fmt::Display>(setting: &str) -> impl Fn(E) -> anyhow::Error {
    move |cause| anyhow!("{setting} cannot be used: {cause}")
}
