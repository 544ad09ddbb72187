//! Parts a reply's own words from what it quotes, and from what the mail program added.

/// How many lines "On Monday, … wrote:" can be wrapped into.
const ATTRIBUTION_LINES: usize = 3;
#[rustfmt::skip]
const WROTE: [&str; 17] = [
    "wrote", "writes", "schrieb", "écrit", "skrev", "schreef", "escribió", "scritto", "escreveu",
    "napisał", "pisze", "napsal", "kirjoitti", "írta", "писал", "写道", "작성",
];
#[rustfmt::skip]
const FROM: [&str; 12] = [
    "from", "von", "de", "fra", "från", "van", "da", "od", "lähettäjä", "от", "发件人", "差出人",
];
/// Words of "-----Original Message-----".
#[rustfmt::skip]
const ORIGINAL: [&str; 10] = [
    "origin", "ursprüng", "ursprung", "opprinnelig", "oprindelig", "oorspronkelijk", "oryginal",
    "alkuperäinen", "исходное", "forwarded",
];
/// How phones and apps begin their advertisements.
#[rustfmt::skip]
const FOOTERS: [&str; 14] = [
    "sent from my ", "sent from outlook", "sent from yahoo", "sent from mail for", "sent with proton",
    "sent from proton", "get outlook for", "von meinem ", "gesendet von ", "envoyé de mon ",
    "sendt fra min ", "skickat från min ", "enviado desde mi ", "verstuurd vanaf mijn ",
];
const FOOTER_WORDS: usize = 7;

/// What the sender wrote.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Written {
    /// An empty line stands wherever something was taken out.
    pub lines: Vec<String>,
    /// The signature, and "Sent from my phone".
    pub trimmings: Vec<String>,
}

impl Written {
    pub fn of(text: &str) -> Self {
        let lines: Vec<_> = text.lines().map(str::trim_end).collect();
        let mut written = Self::default();
        let mut in_signature = false;
        for line in without_quotes(&lines) {
            if line == "--" {
                in_signature = true;
            } else if !in_signature && !is_footer(line) {
                written.lines.push(line.to_owned());
            } else if !line.is_empty() {
                written.trimmings.push(line.trim().to_owned());
            }
        }
        written
    }
}

fn without_quotes<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let mut own = Vec::new();
    for (index, &line) in lines.iter().enumerate() {
        if line.is_empty() || is_quoted(line) {
            own.extend((own.last() != Some(&"")).then_some(""));
            continue;
        }
        if is_divider(line) || opens_headers(&lines[index..]) {
            break;
        }
        own.push(line);
        let next = lines[index + 1..].iter().find(|line| !line.is_empty());
        let before_marks = next.is_some_and(|line| is_quoted(line));
        if let Some(length) = attribution(&own, before_marks) {
            own.truncate(own.len() - length);
            // With no marks, nothing shows where the quote ends.
            if !before_marks {
                break;
            }
        }
    }
    own.retain(|line| !is_rule(line));
    own
}

/// `>From ` is how an mbox writes a line that begins with "From ".
fn is_quoted(line: &str) -> bool {
    line.trim_start().starts_with('>') && !line.starts_with(">From ")
}

fn is_rule(line: &str) -> bool {
    line.chars().count() > 7 && line.chars().all(|c| matches!(c, '_' | '-' | '─'))
}

fn is_divider(line: &str) -> bool {
    line.trim_start().starts_with("--") && line.ends_with("--") && mentions(line, &ORIGINAL)
}

fn is_footer(line: &str) -> bool {
    let line = line.trim().to_lowercase();
    FOOTERS.iter().any(|start| line.starts_with(start))
        && line.split_whitespace().count() <= FOOTER_WORDS
}

/// Whether `lines` begin as Outlook begins a quote: `From:`, `Sent:`, `To:`, in any language.
fn opens_headers(lines: &[&str]) -> bool {
    let Some(name) = lines.first().and_then(|line| header_name(line)) else {
        return false;
    };
    let following = lines.iter().skip(1).filter(|line| !line.is_empty()).take(4);
    let headers = following.filter_map(|line| header_name(line)).count();
    (FROM.contains(&name.as_str()) && headers > 0) || (lines[0].contains('@') && headers > 1)
}

fn header_name(line: &str) -> Option<String> {
    let (name, _) = line.split_once([':', '：'])?;
    let name = name.trim_matches(|c: char| c == '*' || c.is_whitespace());
    let plain = name.chars().all(|c| c.is_alphabetic() || c == ' ');
    (plain && (1..=2).contains(&name.split_whitespace().count())).then(|| name.to_lowercase())
}

/// How many of the last lines of `own` say who wrote a quote, and when.
fn attribution(own: &[&str], before_marks: bool) -> Option<usize> {
    let last = own.last()?;
    if !last.ends_with([':', '：']) {
        return None;
    }
    let names_writer = |text: &str| text.contains('@') || mentions(text, &WROTE);
    let paragraph = own.iter().rev().take_while(|line| !line.is_empty());
    let most = paragraph.take(ATTRIBUTION_LINES).count();
    let tail = |length: usize| own[own.len() - length..].join(" ");
    let dated = (1..=most).find(|&length| has_year(&tail(length)));
    match dated.or_else(|| has_time(last).then_some(1)) {
        Some(length) => names_writer(&tail(length)).then_some(length),
        None => (before_marks && names_writer(last)).then_some(1),
    }
}

fn has_year(text: &str) -> bool {
    let is_year = |number: &str| number.len() == 4 && number.starts_with("20");
    let mut words = text.split_whitespace().filter(|word| !word.contains('@'));
    words.any(|word| word.split(|c: char| !c.is_ascii_digit()).any(is_year))
}

fn has_time(text: &str) -> bool {
    let is_time = |three: &[u8]| matches!(three, [b'0'..=b'9', b':', b'0'..=b'5']);
    text.as_bytes().windows(3).any(is_time)
}

fn mentions(text: &str, words: &[&str]) -> bool {
    let text = text.to_lowercase();
    words.iter().any(|word| text.contains(word))
}
