//! What a mail is taken to say, before anything is done about it.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use chancery::engine::{Options, Ruleset, Seats};
use chancery::games;
use chancery::office::mail::SentMail;
use chancery::post::inbox::{Answered, Mail, Origin, Request, Understood, understand};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::programs;

pub static RULES: LazyLock<Arc<dyn Ruleset>> = LazyLock::new(|| {
    let kind = games::ALL.iter().find(|kind| kind.about.id == "westphalia");
    kind.unwrap().standard(&Options::new()).unwrap()
});

/// The mail that the files in `replies/` answer.
const NOTICE: &str = "It is your turn. Reply with one of these:\n\n    unready\n    goal balance\n    ships 4\n    pay\n";

/// With a `party`, it is a reply to that seat's letter.
fn read_raw(raw: &[u8], party: Option<&str>) -> Result<Understood, String> {
    let mail = Mail::parse(raw).ok_or("no mail")?;
    let sent = SentMail {
        subject: "The congress".into(),
        text: NOTICE.into(),
        html: String::new(),
    };
    let parties = RULES.seats().iter().filter(|info| Some(&*info.id) == party);
    let answered = Answered {
        title: "The congress",
        sent: Some(&sent),
        parties: Seats::from_iter(parties.map(|info| info.seat)),
        ..Answered::unknown(RULES.as_ref())
    };
    understand(&mail, &answered).map_err(|why| why.to_string())
}

fn plain(body: &str) -> Vec<u8> {
    format!("From: Pat <player@example.org>\n\n{body}").into()
}

fn read(body: &str) -> Result<Request, String> {
    read_raw(&plain(body), None).map(|understood| understood.request)
}

fn orders(lines: &[&str]) -> Request {
    Request::Orders(lines.iter().map(ToString::to_string).collect())
}

fn message(to: &[&str], body: &str) -> Request {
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
fn greetings_thanks_signatures_and_contact_lines_are_passed_over() {
    for talk in [
        "Hi Spain,",
        "More later.",
        "Good luck, everyone",
        "Sorry for the delay, and have a nice weekend!",
        "Pat",
        "Regards,\nHal",
        "Viele Grüße",
        "Mit freundlichen Grüßen\nJürgen Müller",
        "Bien cordialement,\nAnne-Marie",
        "Ann Lee\nann@example.org",
        "Ann Lee\nSenior engineer, Acme Ltd.\n12 High Street, Leeds\nTel: +44 113 496 0000\nwww.example.org",
        "-- \nPat\nWho wants peace should prepare for war.",
        "--\nAnn Lee\nwho never sleeps",
        "Von meinem iPhone gesendet",
        "Get Outlook for Android<https://aka.example/AAb9ysg>",
        "Sent with Proton Mail secure email.",
        "This email is confidential. If you are not the intended recipient, please\nignore it and tell the sender.",
        ":-)",
    ] {
        assert_eq!(read(talk), Ok(orders(&[])), "{talk}");
        let mixed = format!("ships 4\n\n{talk}");
        assert_eq!(read(&mixed), Ok(orders(&["ships 4"])), "{talk}");
    }
}

#[test]
fn an_order_is_not_taken_above_a_line_that_may_take_it_back() {
    for talk in [
        "Edit: wait, not yet",
        "Wait",
        "Oops",
        "NEVER MIND",
        "Abbrechen",
        "待って",
        "Thanks\nLeave the army at home",
        "-- \nPat\n\nI have changed my mind.",
        "On second thoughts, no.",
        "I spoke too soon",
        "That was my cat",
        "only if France signs",
        "Thanks, but hold off until Friday",
        "Sorry, Bohemia",
        "Nein, doch nicht",
        "Finalement, attendez",
        "Älä vielä lähetä",
        "❌",
        "Pat\n\nPS ignore that",
        "Cheers,\nPat\nChanged my mind",
        "-- \nPat\npat@example.org\n\nP.S. Not before Sweden has moved",
        "--\nlet me sleep on it",
        "Sent from my iPhone\n\nActually, wait",
        "> It is your turn. Reply with one of these:\n\nHold on",
        "Ready when you are?",
        "I might move later",
        "Read your letter, will think about it",
        "Post it tomorrow",
    ] {
        assert_eq!(read(talk), Ok(orders(&[])), "{talk}");
        let refusal = read(&format!("ships 4\n\n{talk}")).expect_err(talk);
        assert!(
            refusal.contains("may change what you mean"),
            "{talk}: {refusal}"
        );
    }
    assert!(read("vote pause\nEdit: no").is_err());
    assert_eq!(
        read("away 3 days\nI need a rest."),
        Ok(Request::Away { days: 3 })
    );
}

#[test]
fn an_order_is_not_taken_under_a_line_that_may_qualify_it() {
    for talk in [
        "If France signs:",
        "Don’t do it yet.",
        "France told me to write",
        "This is a draft.",
        "Erst ab Freitag",
    ] {
        assert!(read(&format!("{talk}\nships 4")).is_err(), "{talk}");
    }
    for talk in ["Hello all,", "Here are my orders:", "I am home from Rome."] {
        assert_eq!(
            read(&format!("{talk}\nships 4")),
            Ok(orders(&["ships 4"])),
            "{talk}"
        );
    }
}

#[test]
fn quotes_numbers_bullets_and_courtesies_on_an_orders_line_are_passed_over() {
    for line in [
        "“move saxony”",
        "\"move saxony\".",
        "„move saxony“",
        "« move saxony »",
        "'move saxony'",
        "*move saxony*",
        "`move saxony`",
        "1.\tmove saxony",
        "1)move saxony",
        "(2) move saxony",
        "a) move saxony",
        "•\tmove saxony",
        "o\tmove saxony",
        "·\u{a0}\u{a0} move saxony",
        "2. “move saxony”, thanks",
        "move saxony, thanks!",
        "move saxony please",
        "move saxony. Many thanks, Pat",
        "move saxony - cheers",
        "move saxony (thank you)",
        "OK, move saxony",
        "Thanks! move saxony",
        "My orders: move saxony",
        "move saxony, danke",
    ] {
        assert_eq!(read(line), Ok(orders(&["move saxony"])), "{line}");
    }
    assert_eq!(
        read("standing ready, thanks"),
        Ok(orders(&["standing ready"]))
    );
    for line in [
        "ready, no thanks",
        "ready, I think",
        "Hi France, pay",
        "(ready)",
        "[ ] ready",
        "move saxony, Bohmia",
    ] {
        assert!(read(line).is_err(), "{line}");
    }
}

#[test]
fn an_order_that_is_struck_out_is_not_taken() {
    for tag in ["s", "del", "STRIKE"] {
        let mail = format!("Content-Type: text/html\n\n<{tag}>ready</{tag}>");
        assert!(read_raw(mail.as_bytes(), None).is_err(), "{tag}");
    }
}

#[test]
fn a_line_that_may_be_meant_as_an_order_refuses_the_whole_mail() {
    for (line, why) in [
        ("mvoe saxony", "Did you mean “move”?"),
        ("mvoe saxny", "Did you mean “move”?"),
        ("Redy", "Did you mean “ready”?"),
        ("ret bohemia", "Did you mean “retreat”?"),
        ("move saxny", "Did you mean Saxony?"),
        ("Ready when you are", "is not a whole order"),
        ("Ready?", "may or may not be an order"),
        ("Claim a", "may or may not be an order"),
        ("Please move saxony", "Write “move saxony” on a line"),
        ("I am not ready", "has an order inside it"),
        ("attack saxony", "begins with no order's word"),
        ("offer peace\nwith austria", "looks like more of"),
        ("move saxony\nbohemia", "looks like more of"),
        ("status", "needs a mail of its own"),
        ("post\nHello", "needs a mail of its own"),
        (
            "Having thought about all this for a long while, I do not think I am\nready.",
            "the end of the sentence above it",
        ),
    ] {
        let refusal = read(&format!("ships 4\n\n{line}")).expect_err(line);
        assert!(refusal.contains(why), "{line}: {refusal}");
    }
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

fn answer_letter(body: &str) -> Result<Request, String> {
    read_raw(&plain(body), Some("spain")).map(|understood| understood.request)
}

#[test]
fn a_reply_to_a_letter_goes_whole_to_its_parties() {
    for body in [
        "Help!\nSweden is at the gates.",
        "From here: no.",
        "Ready when you are",
        "Ready?",
        "Offer accepted",
        "Pay me first, and we shall see.",
        "Right.",
        "Away with Sweden!",
        "Dear Spain,\nI am for it.\nPost: nothing from Sweden.\nLetter to follow.",
        "From: Flanders\nTo: Artois\n\nBut only if you pay me.",
        "I agree.\n--\nBut only if you pay me.",
        "I shall come.\nDate: 5 Jan 2027\nTime: 10:00",
        "Report from the congress: Spain is weak.",
        "I want these:\n--\nFlanders\nArtois",
        "Done.\n________________\nAnd one more thing.\n-----Original plan-----\nWe march.",
        "Sent from my camp at Breda",
        "On 5 Jan 2027 at 10:00 you wrote:\nthat you would come.",
        "Sweden wrote to me:\n> Spain is finished.\nSo beware.",
        ">5 units is too much.",
        "This message is confidential. The intended recipient must burn it.",
        "Having thought about all this for a long while, I do not think I am\nready.",
    ] {
        let headers = "From: Chancery <games@example.org>\nSent: 5 January 2027 10:00\nTo: Pat";
        for quotation in [
            "",
            &format!("{headers}\n\n{NOTICE}"),
            &programs::marked(NOTICE),
        ] {
            let whole = Ok(message(&["Spain"], body));
            assert_eq!(
                answer_letter(&format!("{body}\n\n{quotation}")),
                whole,
                "{quotation}"
            );
        }
    }
    assert_eq!(
        answer_letter("My terms:\n-- \nYou give me Artois."),
        Ok(message(&["Spain"], "My terms:\n--\nYou give me Artois."))
    );
    assert_eq!(answer_letter("Status, please\n\nPat"), Ok(Request::Status));
    assert_eq!(
        answer_letter("letter to Spain: ready"),
        Ok(message(&["spain"], "ready"))
    );
    assert_eq!(
        answer_letter("letter to Sweden\nHush"),
        Ok(message(&["sweden"], "Hush"))
    );
}

#[test]
fn a_reply_to_a_letter_that_reads_as_orders_or_a_command_goes_to_nobody() {
    for body in [
        "ready",
        "Ready, thanks!",
        "Hello,\n\n1. “italy debt”\n\nPat",
        "I have thought it over.\nmove saxony bohemia",
        "My orders: move saxony",
        "Please move saxony",
        "move saxny",
        "Redy",
        "plan move saxony; claim austria",
        "offer units 1 spain to frnace",
        "Post: nothing from Sweden today.\nSo let us fall on him.",
        "post\nLet us fall on Sweden.",
        "Letter to Sweden: I sent it today.\nHe suspects nothing.",
        "Thank you for that.\nI shall think.\n\nletter to Sweden\nSpain suspects nothing.",
        "letter to Swedn\nSpain suspects nothing.",
        "Dear Sweden,\nSpain suspects nothing.",
        "vote pause\nI am off to the hills.",
        "away for a week",
    ] {
        let refusal = answer_letter(body).expect_err(body);
        assert!(
            refusal.contains("sent to nobody") && refusal.contains("“letter to Spain”"),
            "{body}: {refusal}"
        );
    }
}

#[test]
fn a_letters_signature_is_left_out_and_its_writer_is_told() {
    let body = "Agreed.\n\n-- \nPat\npat@example.org\nPS Only until spring.\n\nSent from my iPhone";
    let understood = read_raw(&plain(body), Some("spain")).unwrap();
    assert_eq!(
        understood.request,
        message(&["Spain"], "Agreed.\n\nPS Only until spring.")
    );
    assert_eq!(
        understood.passed_over,
        ["Pat", "pat@example.org", "Sent from my iPhone"]
    );
}

#[test]
fn a_letter_under_a_post_does_not_go_public() {
    assert!(read("post\nPeace!\n\nletter to Spain\nWar!").is_err());
    assert!(read("Hi Spain,\nPost: nothing from Sweden.").is_err());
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
        assert_eq!(origin(header), Origin::Robot, "{header}");
    }
    for header in [
        "Auto-Submitted: No (a person)",
        "Subject: Re: Out of office",
    ] {
        assert_eq!(origin(header), Origin::Person, "{header}");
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
    fn each_line_of_a_letter_goes_or_its_writer_is_told(lines in prop::collection::vec(
        "\\PC{0,30}|--|-- |-{5,9}|From: Flanders|To: Artois|Pat|pat@example\\.org|Sent from my (iPhone|camp)|> [g-m]{9}|On 5 Jan 2027:|", 1..9,
    )) {
        let body = format!("{}\nThat is all.\n\nOn 5 Jan 2027, 10:00, Chancery wrote:\n{NOTICE}", lines.join("\n"));
        if let Ok(Understood { request: Request::Message { body, .. }, passed_over, .. }) = read_raw(&plain(&body), Some("spain")) {
            let seen = body + &passed_over.concat();
            for line in lines.iter().filter(|line| line.contains(char::is_alphanumeric)) {
                prop_assert!(seen.contains(line.trim()), "{line:?} is not in {seen:?}");
            }
            prop_assert!(!seen.contains("goal balance"));
        }
    }

    #[test]
    fn only_the_word_post_makes_words_public(body in "(\\PC{0,12}|letter to|and|ready|[:,;>\n ]){0,12}") {
        let is_public = matches!(read(&body), Ok(Request::Message { to, .. }) if to.is_empty());
        prop_assert!(!is_public || body.to_lowercase().contains("post"));
    }
}
