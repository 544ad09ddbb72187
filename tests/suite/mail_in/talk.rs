//! The lines around an order, and what else is on its own line.

use chancery::channels::mail_in::Request;

use super::reading::{orders, read, read_raw};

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
        "Yahoo Mail: Search, Organize, Conquer",
        "Sent from my iPhone, please excuse any typos",
        "Thanks\nEd",
        "Thanks\nMay",
        "Cheers,\nWill",
        "Thanks, Will",
        "Ann Smith (she/her)",
        "Entschuldigung für die Verspätung!",
        "Désolé pour le retard",
        "Sorry, busy week at work.",
        "Looking forward to this one.",
        "Hope you all had a good Christmas.",
        "No rush, everyone. See you Thursday",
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
        "ready ❌",
        "ready, thanks 👎",
        "🚫 ready",
        "ships 4\nThanks\nRedy",
        "[ ] ready",
        "move saxony, Bohmia",
    ] {
        assert!(read(line).is_err(), "{line}");
    }
}

#[test]
fn an_order_that_is_struck_out_is_not_taken() {
    let read_html = |markup: &str| {
        let mail = format!("Content-Type: text/html\n\n{markup}");
        read_raw(mail.as_bytes(), None).map(|it| it.request)
    };
    let style = "style=\"text-decoration: line-through;\"";
    for tag in [
        "s",
        "del",
        "STRIKE",
        &format!("span {style}"),
        &format!("div {style}"),
    ] {
        assert!(
            read_html(&format!("<{tag}><span></span>ready")).is_err(),
            "{tag}"
        );
    }
    let closed = format!("<span {style}><span>Hi</span></span><br>ready");
    assert_eq!(read_html(&closed), Ok(orders(&["ready"])));
}
