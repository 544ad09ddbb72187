//! What a mail is taken to say, before anything is done about it.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use chancery::channels::mail_in::{
    Mail, ParsedRequest, RepliedTo, Request, SenderKind, parse_request,
};
use chancery::engine::{Options, Ruleset, Seats};
use chancery::games;
use chancery::service::mail::SentMail;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::programs;

pub static RULES: LazyLock<Arc<dyn Ruleset>> = LazyLock::new(|| {
    let kind = games::ALL.iter().find(|kind| kind.about.id == "westphalia");
    kind.unwrap().standard(&Options::new()).unwrap()
});

/// The mail that the files in `replies/` answer.
pub const NOTICE: &str = "It is your turn. Reply with one of these:\n\n    unready\n    goal balance\n    ships 4\n    pay\n";

/// With a `party`, it is a reply to that seat's letter.
pub fn read_raw(raw: &[u8], party: Option<&str>) -> Result<ParsedRequest, String> {
    let mail = Mail::parse(raw).ok_or("no mail")?;
    let sent = SentMail {
        subject: "The congress".into(),
        text: NOTICE.into(),
        html: String::new(),
    };
    let parties = RULES.seats().iter().filter(|info| Some(&*info.id) == party);
    let answered = RepliedTo {
        title: "The congress",
        sent: Some(&sent),
        parties: Seats::from_iter(parties.map(|info| info.seat)),
        ..RepliedTo::unknown(RULES.as_ref())
    };
    parse_request(&mail, &answered).map_err(|why| why.to_string())
}

pub fn plain(body: &str) -> Vec<u8> {
    format!("From: Pat <player@example.org>\n\n{body}").into()
}

pub fn read(body: &str) -> Result<Request, String> {
    read_raw(&plain(body), None).map(|understood| understood.request)
}

pub fn orders(lines: &[&str]) -> Request {
    Request::Orders(lines.iter().map(ToString::to_string).collect())
}

pub fn message(to: &[&str], body: &str) -> Request {
    let to = to.iter().map(ToString::to_string).collect();
    let body = body.to_owned();
    Request::Message { to, body }
}

/// Every file in `replies/` gives the same two orders. Returns the lines that were passed over.
fn read_replies(trial: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/mail_in/replies");
    let mut files: Vec<_> = folder.read_dir().unwrap().map(Result::unwrap).collect();
    files.retain(|file| file.file_name().to_str().unwrap().starts_with(trial));
    assert!(!files.is_empty());
    let offer = "offer units 1 spain to france; debt 1 france to spain; \
                 promise spain \"Grüße, and no more war\"";
    let mut passed_over = Vec::new();
    for file in files {
        let raw = std::fs::read(file.path()).unwrap();
        let lines: Vec<_> = raw.split(|&byte| byte == b'\n').collect();
        let understood = read_raw(&raw, None);
        assert_eq!(understood, read_raw(&lines.join(&b"\r\n"[..]), None));
        let understood = understood.unwrap_or_else(|why| panic!("{file:?}: {why}"));
        let Request::Orders(found) = understood.request else {
            panic!("{file:?} gives no orders");
        };
        let found = found.join("\n").replace(['“', '”'], "\"");
        assert_eq!(found, format!("{offer}\nready"), "{file:?}");
        passed_over.extend(understood.passed_over);
    }
    passed_over
}

#[test]
fn trial_25_the_orders_in_a_quoted_notice_are_not_read() {
    assert_eq!(read_replies("25"), [""; 0]);
}

#[test]
fn trial_26_who_wrote_the_quote_is_not_read_in_any_language() {
    assert_eq!(read_replies("26"), [""; 0]);
}

#[test]
fn trial_27_nothing_below_outlooks_headers_is_read() {
    assert_eq!(read_replies("27"), [""; 0]);
}

#[test]
fn trial_28_orders_are_found_among_quotes_greetings_and_signatures() {
    let signature = "Pay no heed to this signature";
    let passed_over = ["Hello all,", "Thanks!", "Sent from my iPhone", signature];
    assert_eq!(read_replies("28"), passed_over);
}

#[test]
fn trial_29_every_encoding_gives_the_same_orders() {
    assert_eq!(read_replies("29"), [""; 0]);
}

#[test]
fn a_player_of_several_powers_can_name_one_before_an_order() {
    let kind = games::ALL.iter().find(|kind| kind.about.id == "hre");
    let rules = kind.unwrap().standard(&Options::new()).unwrap();
    let raw = plain("bavaria: bid savoy 6\ndone all, thanks");
    let understood = parse_request(
        &Mail::parse(&raw).unwrap(),
        &RepliedTo::unknown(rules.as_ref()),
    );
    assert_eq!(
        understood.unwrap().request,
        orders(&["bavaria: bid savoy 6", "done all"])
    );
}

#[test]
fn orders_may_be_a_list() {
    let expected = orders(&["Ships 4.", "READY!"]);
    assert_eq!(read("My orders:\n1. Ships 4.\n- READY!"), Ok(expected));
}

#[test]
fn a_wrapped_offer_keeps_its_last_term() {
    let start = "offer units 1 spain to france; debt 1 france to spain; truce spain france;";
    let end = "claim artois france to spain";
    let whole = format!("{start} {end}");
    let wrapped = format!("{start}\n{end}\nready");
    assert_eq!(read(&wrapped), Ok(orders(&[&whole, "ready"])));
    assert!(read(&format!("{start}\nclam artois france to spain")).is_err());
}

#[test]
fn the_end_of_a_wrapped_plan_is_not_carried_out_now() {
    let start = "plan move lower saxony brandenburg saxony; claim austria; move bohemia;";
    let whole = format!("{start} halt");
    assert_eq!(
        read(&format!("{start}\nhalt\n\nGood plan")),
        Ok(orders(&[&whole]))
    );
}

#[test]
fn the_html_is_read_where_the_plain_text_has_lost_a_break_or_a_stroke() {
    let both = |text: &str, markup: &str| {
        let parts = [programs::plain(text), programs::html(markup)];
        read_raw(programs::multipart("alternative", &parts).as_bytes(), None).map(|it| it.request)
    };
    let run_together = both(
        "ships 4readySent from my Galaxy",
        "ships 4<br>ready<div>Sent from my Galaxy</div>",
    );
    assert_eq!(run_together, Ok(orders(&["ships 4", "ready"])));
    assert!(both("ready", "<strike>ready</strike>").is_err());
    assert_eq!(both("ready", "ships 4<br>ready"), Ok(orders(&["ready"])));
}

#[test]
fn a_command_is_a_whole_line() {
    for (body, request) in [
        ("Help?", Request::Help),
        ("Hello,\n STATUS\nThanks", Request::Status),
        ("Take back.", Request::TakeBack),
        ("away for 3 days", Request::Away { days: 3 }),
        ("vote pause", Request::Vote { for_pause: true }),
        ("post\nready\n\nor not", message(&[], "ready\n\nor not")),
        ("Post: Peace: now!", message(&[], "Peace: now!")),
        ("letter to\nHush", message(&[""], "Hush")),
        (
            "Hi\nLetter to Spain, France and the Dutch:\nHush\n> goal balance",
            message(&["spain", "france", "the dutch"], "Hush"),
        ),
    ] {
        assert_eq!(read(body), Ok(request), "{body}");
    }
}

#[test]
fn robots_are_known_by_their_headers() {
    let origin = |header: &str| {
        let raw = format!("From x@example.org Tue Jan  5 10:00:00 2027\n{header}\n\nready");
        Mail::parse(raw.as_bytes()).unwrap().origin()
    };
    for header in [
        "Auto-Submitted: auto-replied; owner-email=a@example.org",
        "auto-submitted: Auto-Generated",
        "Precedence: Bulk",
        "Return-Path: <>",
        "X-Autoreply: yes",
        "List-Id: <talk.example.org>",
        "From: MAILER-DAEMON@example.org",
        "Subject: =?utf-8?q?R=C3=A9ponse_automatique?= : The congress",
        "Content-Type: multipart/report; report-type=disposition-notification; boundary=b",
    ] {
        assert_eq!(origin(header), SenderKind::Robot, "{header}");
    }
    for header in [
        "Auto-Submitted: No (a person)",
        "Subject: Re: Out of office",
    ] {
        assert_eq!(origin(header), SenderKind::Person, "{header}");
    }
}

#[test]
fn no_attribute_of_html_is_read() {
    let many: String = (0..200_000).map(|number| format!(" a{number}")).collect();
    for markup in [
        format!("<p{many}>ready"),
        format!("<table><tr><td colspan={0}>ready<td colspan={0}>", u64::MAX),
        format!("<ol start={}><li>ready<li></ol>", i64::MAX),
        "<p title='a > b' lang = \"<i>\" dir=ltr>ready</p class=x><img alt=pay".to_owned(),
        "<!-- <p title=\" --><svg><path d=\"\"/></svg>ready".to_owned(),
    ] {
        let mail = format!("Content-Type: text/html\n\n{markup}");
        let understood = read_raw(mail.as_bytes(), None).unwrap();
        assert_eq!(understood.request, orders(&["ready"]), "{markup:.80}");
    }
}

#[test]
fn what_nests_or_runs_on_without_end_is_refused() {
    let html = |body: String| {
        read_raw(
            format!("Content-Type: text/html\n\n{body}").as_bytes(),
            None,
        )
    };
    for depth in [500, 100_000] {
        assert!(
            html("<div>".repeat(depth))
                .unwrap_err()
                .contains("too intricate")
        );
    }
    assert!(html("<blockquote>".repeat(90) + "ready").is_ok());
    assert!(Mail::parse("Content-Type: message/rfc822\n\n".repeat(50_000).as_bytes()).is_none());
    assert!(
        read(&"ready\n".repeat(301))
            .unwrap_err()
            .contains("at most 300 lines")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn nothing_that_is_quoted_changes_the_orders(lines in prop::collection::vec("\\PC{0,40}|pay|post|--", 0..8)) {
        let quote: String = lines.iter().map(|line| format!("> {line}\n")).collect();
        prop_assert_eq!(read(&format!("{quote}ready\n{quote}")), Ok(orders(&["ready"])));
    }

    #[test]
    fn only_the_word_post_makes_words_public(body in "(\\PC{0,12}|letter to|and|ready|[:,;>\n ]){0,12}") {
        let is_public = matches!(read(&body), Ok(Request::Message { to, .. }) if to.is_empty());
        prop_assert!(!is_public || body.to_lowercase().contains("post"));
    }
}
