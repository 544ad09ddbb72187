//! One text, read as a letter's Markdown, a mail address, a time zone and each kind of setting.

#![no_main]

use chancery::channels::forums::Hosts;
use chancery::channels::mail_in::ImapUrl;
use chancery::channels::mail_out::{EhloName, MailSender, SmtpUrl};
use chancery::paths::PublicUrl;
use chancery::render::letter;
use chancery::service::mail::MailAddress;
use chancery::service::zone_named;
use chancery::web::TrustedProxies;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    let html = letter::html(&(letter::quote(text, text) + text));
    for markup in ["<script", "<img", "<style", "<a href=\"javascript:"] {
        assert!(!html.contains(markup), "{html}");
    }
    if let Ok(address) = MailAddress::parse(text) {
        let written = address.as_str();
        assert!(written.bytes().all(|it| it.is_ascii_graphic()), "{written}");
        assert_eq!(MailAddress::parse(written).unwrap(), address);
    }
    _ = zone_named(text);
    _ = MailSender::parse(text);
    _ = text.parse::<EhloName>();
    _ = text.parse::<Hosts>();
    _ = text.parse::<ImapUrl>();
    _ = text.parse::<PublicUrl>();
    _ = text.parse::<SmtpUrl>();
    _ = text.parse::<TrustedProxies>();
});
