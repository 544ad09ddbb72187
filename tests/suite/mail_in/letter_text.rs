//! What a reply to a letter is taken to say.

use chancery::channels::mail_in::{Mail, ParsedRequest, RepliedTo, Request, parse_request};
use chancery::engine::{Options, Seats};
use chancery::games;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::programs;
use super::reading::{NOTICE, message, plain, read, read_raw};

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
        "Ready, my friend, let us march. Fight!",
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
        "italy debt, and good luck to you with Sweden",
        "Thank you for your letter. ready",
        "Thank you for your letter, which I shall answer when I have the time\nitaly debt",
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
fn what_a_reply_to_a_turn_would_order_goes_to_nobody_under_a_letter() {
    let westphalia = [
        "ready",
        "italy debt",
        "plan move pomerania brandenburg",
        "Plan attack bohemia",
        "standing fight 50",
        "Standing ready",
    ];
    let hre = [
        "bid savoy 6",
        "hire 2 reiter in tyrol",
        "march mansfeld to tyrol",
        "done all",
    ];
    let near_misses = [
        "hire 2 reiter in bohemia",
        "march mansfeld to narnia",
        "Bid 6 for Savoy",
    ];
    for (game, lines, is_whole) in [
        ("westphalia", &westphalia[..], true),
        ("hre", &hre, true),
        ("hre", &near_misses, false),
    ] {
        let kind = games::ALL.iter().find(|kind| kind.about.id == game);
        let rules = kind.unwrap().standard(&Options::new()).unwrap();
        let turn = RepliedTo::unknown(rules.as_ref());
        let letter = RepliedTo {
            parties: Seats(1),
            ..turn
        };
        for dress in [
            "{}",
            "{}, thanks",
            "{} (sorry for the delay)",
            "{}. Sorry for the delay!",
            "1. “{}”",
            "Thanks! {}",
            "Hello,\n{}\nPat",
        ] {
            for body in lines.iter().map(|line| dress.replace("{}", line)) {
                let raw = plain(&body);
                let mail = Mail::parse(&raw).unwrap();
                let is_taken = parse_request(&mail, &turn)
                    .is_ok_and(|it| it.request != Request::Orders(Vec::new()));
                assert!(is_taken || !is_whole, "{body}");
                assert!(
                    parse_request(&mail, &letter)
                        .expect_err(&body)
                        .reason
                        .contains("sent to nobody"),
                    "{body}"
                );
            }
        }
    }
}

#[test]
fn what_a_mail_program_adds_is_no_part_of_a_letter() {
    for added in [
        "Yahoo Mail: Search, Organize, Conquer",
        "Sent using https://www.zoho.com/mail/",
        "--\nDiese Nachricht wurde von meinem Android Mobiltelefon mit GMX Mail gesendet.",
        "> goal balance\n-- \nThis email has been checked for viruses by Avast antivirus software.\nwww.avast.com",
    ] {
        assert_eq!(
            answer_letter(&format!("Agreed.\n{added}")),
            Ok(message(&["Spain"], "Agreed.")),
            "{added}"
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

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn each_line_of_a_letter_goes_or_its_writer_is_told(lines in prop::collection::vec(
        "\\PC{0,30}|--|-- |-{5,9}|From: Flanders|To: Artois|Pat|pat@example\\.org|Sent from my (iPhone|camp)|> [g-m]{9}|On 5 Jan 2027:|", 1..9,
    )) {
        let body = format!("{}\nThat is all.\n\nOn 5 Jan 2027, 10:00, Chancery wrote:\n{NOTICE}", lines.join("\n"));
        if let Ok(ParsedRequest { request: Request::Message { body, .. }, passed_over, .. }) = read_raw(&plain(&body), Some("spain")) {
            let seen = body + &passed_over.concat();
            for line in lines.iter().filter(|line| line.contains(char::is_alphanumeric)) {
                prop_assert!(seen.contains(line.trim()), "{line:?} is not in {seen:?}");
            }
            prop_assert!(!seen.contains("goal balance"));
        }
    }
}
