//! Classifies an SMTP rejection as about the recipient, the sender or the server.
//! Many 5xx replies are about the sender.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RejectionCause {
    /// The address does not exist, or its mailbox is closed or full.
    Recipient,
    /// This mail or its sender. Another mail may go, and so may this one once the cause is mended.
    Sender,
    /// The server takes no mail from us for now.
    Server,
}

/// What a refusal answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SmtpStage {
    Recipient,
    Message,
}

/// How servers that give no enhanced code, such as Exim, say that the trouble is ours.
const ABOUT_US: [&str; 12] = [
    "relay",
    "sender",
    "authenticat",
    "helo",
    "ehlo",
    "spam",
    "block",
    "blacklist",
    "policy",
    "limit",
    "rcpthosts",
    "reverse dns",
];

impl RejectionCause {
    /// `text` is what follows the three digits. When in doubt, it is not the recipient's doing.
    pub fn of(step: SmtpStage, code: u16, text: &str) -> Self {
        match (code, enhanced_code(text)) {
            // The server is closing, or wants us to sign in, or Gmail's daily limit is spent.
            (421 | 530, _) | (_, Some((4, 5))) => Self::Server,
            // RFC 3463, and RFC 7505 for a domain that takes no mail.
            (_, Some((1, 1..=4 | 6 | 10))) => Self::Recipient,
            // After the message, Exchange means the sender's mailbox by these.
            (_, Some((2, 1 | 2))) if step == SmtpStage::Recipient => Self::Recipient,
            (450 | 550..=553, None) if step == SmtpStage::Recipient && !is_about_us(text) => {
                Self::Recipient
            }
            _ => Self::Sender,
        }
    }
}

/// The code in a bounce's report, if it says that the mail came back for its sender's sake.
pub fn senders_fault(report: &str) -> Option<&str> {
    report
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .find(|word| matches!(enhanced_code(word), Some((1, 7 | 8) | (4, 5) | (6 | 7, _))))
}

/// The subject and the detail of a code such as `5.7.1`, which opens the text (RFC 2034).
fn enhanced_code(text: &str) -> Option<(u16, u16)> {
    match Vec::from_iter(text.split_whitespace().next()?.split('.'))[..] {
        ["4" | "5", subject, detail] => Some((subject.parse().ok()?, detail.parse().ok()?)),
        _ => None,
    }
}

fn is_about_us(text: &str) -> bool {
    let words = text.split_whitespace().filter(|word| !word.contains('@'));
    let text = Vec::from_iter(words).join(" ").to_lowercase();
    ABOUT_US.iter().any(|sign| text.contains(sign))
}
