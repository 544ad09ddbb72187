//! A reply by mail, from its bytes to what it asks for.

#![no_main]

use std::sync::{Arc, LazyLock};

use chancery::channels::mail_in::{Mail, RepliedTo, Request, parse_request};
use chancery::engine::{Ruleset, Seats, standing};
use chancery::service::mail::{MailToken, SentMail};
use chancery_fuzz::shipped;
use libfuzzer_sys::fuzz_target;

static RULES: LazyLock<[Arc<dyn Ruleset>; 3]> = LazyLock::new(|| {
    [
        shipped("westphalia", "{}"),
        shipped("hre", "{}"),
        shipped("table", r#"{"pack": "demo"}"#),
    ]
});

fuzz_target!(init: LazyLock::force(&RULES), |bytes: &[u8]| {
    let Some(mail) = Mail::parse(bytes) else {
        return;
    };
    mail.origin();
    mail.fingerprint();
    assert!(mail.id().is_none_or(|id| !id.contains(['\r', '\n', ' '])));
    for clue in mail.clues() {
        let left = MailToken::find_in(&MailToken::strip_from(clue));
        assert!(left.is_empty(), "a token would be shown to others");
    }

    let rules = &*RULES[bytes.len() % RULES.len()];
    let is_letter = bytes.len().is_multiple_of(4);
    // The second half of the mail stands for ours, so that there is a quotation to find.
    let text = mail.text().unwrap_or_default();
    let sent = SentMail {
        text: text[text.floor_char_boundary(text.len() / 2)..].to_owned(),
        ..SentMail::default()
    };
    let answered = RepliedTo {
        sent: Some(&sent).filter(|_| !bytes.len().is_multiple_of(5)),
        parties: Seats(u32::from(is_letter)),
        ..RepliedTo::unknown(rules)
    };
    match parse_request(&mail, &answered).map(|it| it.request) {
        Ok(Request::Orders(lines)) => {
            assert!(!is_letter, "an answer to a letter gives no orders");
            for line in lines {
                let says = |verb| line.to_lowercase().contains(verb);
                assert!(rules.proofread(&line).is_ok() || standing::VERBS.into_iter().any(says));
            }
        }
        Ok(_) => {}
        Err(refusal) => assert!(!refusal.reason.is_empty()),
    }
});
