//! The moderator's desk.

use jiff::SignedDuration;
use serde_json::json;

use crate::harness::{Browser, Form, Page, Server, Table};

/// A moderator's browser, and the game that it has open.
struct Desk {
    browser: Browser,
    table: Table,
}

impl Desk {
    async fn of_six(server: &Server) -> Self {
        Self::at(Table::started_with(server, json!({"deadline_seconds": 3600})).await)
    }

    fn at(table: Table) -> Self {
        let browser = Browser::new(&table.moderator);
        Self { browser, table }
    }

    async fn open(&self) -> Page {
        self.browser.open(&self.table.page("/desk")).await
    }

    async fn press(&self, button: &str, fields: &[(&str, &str)]) -> Page {
        let fill = |form: Form, (name, value): &(&str, &str)| form.with(name, value);
        let form = fields.iter().fold(self.open().await.form(button), fill);
        self.browser.send(&form).await
    }

    /// Presses a button that must change nothing until it is confirmed, and confirms it.
    async fn confirm(&self, button: &str, fields: &[(&str, &str)]) -> (String, Page) {
        let before = self.table.views().await;
        let asked = self.press(button, fields).await;
        assert_eq!(self.table.views().await, before, "{button}");
        let done = self.browser.send(&asked.form("")).await;
        (asked.text("#confirm"), done)
    }
}

#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "“{words}” is not in: {text}");
}

#[tokio::test]
async fn only_a_moderator_can_open_the_desk_or_send_its_forms() {
    let server = Server::start().await;
    let desk = Desk::of_six(&server).await;
    let (table, pause) = (&desk.table, desk.open().await.form("Pause"));
    let advance = desk.open().await.form("Move on");
    let before = table.views().await;
    for (who, status) in [("spain", 403), ("stranger", 401)] {
        let browser = Browser::new(table.client(who));
        assert_eq!(browser.open(&table.page("/desk")).await.status, status);
        for form in [&pause, &advance, &advance.clone().with("confirmed", "true")] {
            assert_eq!(browser.send(form).await.status, status);
        }
        assert!(!browser.open(&table.page("")).await.html.contains("/desk\""));
        assert!(!browser.open("/desk").await.html.contains(&table.id));
    }
    assert_eq!(table.views().await, before);
}

#[tokio::test]
async fn the_desk_is_the_same_whatever_secrets_its_moderator_or_others_hold() {
    let server = Server::start().await;
    let desk = Desk::of_six(&server).await;
    let table = &desk.table;
    desk.confirm("Make a moderator", &[("seat", "austria")])
        .await;
    let shown = async |who| {
        let page = Browser::new(table.client(who))
            .open(&table.page("/desk"))
            .await;
        page.text(".desk-columns")
    };
    let before = shown("moderator").await;
    assert_says(&before, "Austrian debt: ");

    table.write("spain", &["austria"], "A secret").await.ok();
    assert_eq!(shown("moderator").await, before);
    // Austria has a secret goal, a hand and now a letter.
    assert_eq!(shown("austria").await, before);
}

#[tokio::test]
async fn moving_on_names_who_will_be_defaulted_and_cannot_skip_two_steps() {
    let server = Server::start().await;
    let desk = Desk::of_six(&server).await;
    desk.table.give_default("spain").await;
    let old_tab = desk.press("Move on", &[]).await.form("Move the game on");

    let (warning, done) = desk.confirm("Move on", &[]).await;
    assert_says(&warning, "France (Envoy of france), awaited to");
    assert!(!warning.contains("Spain"));
    assert_says(&done.text("#done"), "moved on");
    assert_says(
        &desk.table.report(1).await,
        "The Dutch Republic gave no answer",
    );

    let stale = desk.browser.send(&old_tab).await;
    assert_eq!(stale.status, 409);
    assert_says(&stale.text("#now .refusal"), "already moved on");
}

#[tokio::test]
async fn the_desk_shows_who_is_late_and_the_list_puts_the_stalled_first() {
    let server = Server::start().await;
    let desk = Desk::of_six(&server).await;
    let newer = Table::hosted(&desk.table.moderator, json!({})).await;
    desk.press("Set the pace", &[("when_late", "wait")]).await;
    desk.table.give_default("spain").await;
    server.wait(SignedDuration::from_hours(2)).await;

    let page = desk.open().await;
    assert_says(&page.text("#now"), "Stalled");
    assert_says(&page.text("#seat-france"), "1 deadline missed");
    assert!(!page.text("#seat-spain").contains("missed"));

    let mine = desk.browser.open("/me").await;
    assert_eq!(mine.attributes("main a[href='/desk']", "href").len(), 1);
    let list = desk.browser.open("/desk").await;
    let links = list.attributes("h3 a", "href");
    assert_eq!(links, [desk.table.page("/desk"), newer.page("/desk")]);
    let reminded = desk.browser.send(&list.form("Remind")).await;
    assert_eq!((reminded.status, reminded.path.as_str()), (200, "/desk"));
    let again = desk.browser.send(&reminded.form("Remind")).await;
    assert_says(&again.text(".urgent .refusal"), "reminded less than");
}

#[tokio::test]
async fn a_deadline_is_set_in_a_named_zone_and_extended() {
    let server = Server::start().await;
    let desk = Desk::of_six(&server).await;
    let day = (server.service.now() + SignedDuration::from_hours(72))
        .timestamp()
        .strftime("%F")
        .to_string();
    let at = format!("{day}T18:00");
    let due = |page: Page| page.attributes("#now time[data-exact]", "datetime");

    let typed = [("at", at.as_str()), ("zone", "asia/tokyo")];
    let set = desk.press("Set the deadline", &typed);
    assert_eq!(due(set.await), [format!("{day}T09:00:00Z")]);
    let extended = desk.press("Extend", &[("seconds", "3600")]).await;
    assert_eq!(due(extended), [format!("{day}T10:00:00Z")]);
}

#[tokio::test]
async fn a_refusal_shows_at_its_form_and_keeps_what_was_typed() {
    let server = Server::start().await;
    let desk = Desk::of_six(&server).await;
    let before = desk.table.views().await;
    let long = "x".repeat(2001);
    let daily = [
        ("schedule", "daily"),
        ("hour", "07:15"),
        ("hour_zone", "Mars"),
    ];
    let figure = [
        ("figure", "spain.debt"),
        ("value", "<lots>"),
        ("reason", "A slip"),
    ];
    let cases: [(_, _, &[_], _); 5] = [
        (
            "Set the deadline",
            "deadline",
            &[("at", "2001-01-01T10:00"), ("zone", "Asia/Tokyo")],
            "in the future",
        ),
        ("Set the pace", "pace", &daily, "not a time zone"),
        ("Correct", "correct", &figure, "not a whole number"),
        (
            "Post the ruling",
            "ruling",
            &[("text", &long)],
            "at most 2000",
        ),
        ("Rename", "rename", &[("title", &long)], "at most 100"),
    ];
    for (button, id, typed, reason) in cases {
        let page = desk.press(button, typed).await;
        assert_says(&page.text(&format!("#{id}[open] .refusal")), reason);
        for (name, value) in typed {
            assert_eq!(page.form(button).value(name), *value, "{button}");
        }
    }
    assert_eq!(desk.table.views().await, before);
}

#[tokio::test]
async fn a_seat_is_handed_to_a_bot_and_back_and_then_to_a_new_player() {
    let server = Server::start().await;
    let desk = Desk::of_six(&server).await;
    let (seat, game) = ([("seat", "spain")], desk.table.page(""));
    let spain = Browser::new(desk.table.client("spain"));

    desk.confirm("Hand to a bot", &seat).await;
    let page = spain.open(&game).await;
    assert_says(&page.text("#stand-in"), "A bot is playing your seat");
    assert_eq!(page.text("#ask form"), "");
    desk.press("Hand back", &[]).await;
    assert_says(&spain.open(&game).await.text("#ask"), "Type orders");

    let (warning, page) = desk.confirm("Replace", &seat).await;
    assert_says(&warning, "Envoy of spain");
    assert_says(
        &spain.open(&game).await.text("#standing"),
        "Nobody plays Spain",
    );
    let (link, newcomer) = (
        page.attributes("#invitation-spain", "value"),
        Browser::new(&server),
    );
    let form = newcomer.open(&link[0]).await.form("Take the seat");
    let seated = newcomer.send(&form.with("name", "Second envoy")).await;
    assert_says(&seated.text("#standing"), "Your turn");
}

#[tokio::test]
async fn the_record_is_put_right_in_public() {
    let server = Server::start().await;
    let desk = Desk::of_six(&server).await;
    desk.press("Post the ruling", &[("text", "No bribes")])
        .await;
    let figure = [
        ("figure", "spain.debt"),
        ("value", "7"),
        ("reason", "A slip"),
    ];
    assert_says(
        &desk.press("Correct", &figure).await.text("#correct"),
        "Spanish debt: 7",
    );
    let renamed = desk.press("Rename", &[("title", "The peace")]).await;
    assert_eq!(renamed.text("h1"), "The peace");

    let (warning, page) = desk.confirm("Take back", &[("reason", "Once more")]).await;
    assert_says(&warning, "report 1");
    assert!(!page.text("#correct").contains("Spanish debt: 7"));
    let report = desk.table.report(1).await;
    for words in ["No bribes", "A slip", "The peace", "Once more"] {
        assert_says(&report, words);
    }
}

#[tokio::test]
async fn a_post_is_hidden_from_the_thread() {
    let server = Server::start().await;
    let Desk { browser, table } = Desk::of_six(&server).await;
    table.write("spain", &[], "An insult").await.ok();
    let hide = browser.open(&table.page("")).await.form("Hide");
    let asked = browser.send(&hide).await;
    assert_says(&asked.text("#confirm"), "An insult");
    let thread = browser.send(&asked.form("Hide the post")).await;
    assert_says(&thread.text("#messages"), "hidden this post");
    assert!(!thread.html.contains("An insult"));
}

#[tokio::test]
async fn a_game_that_others_play_is_ended_before_it_is_deleted() {
    let server = Server::start().await;
    let desk = Desk::of_six(&server).await;
    let game = desk.table.page("");
    let (_, refused) = desk.confirm("Delete", &[]).await;
    assert_says(&refused.text("#delete .refusal"), "End the game first");

    desk.confirm("End…", &[("reason", "No time")]).await;
    let spain = Browser::new(desk.table.client("spain"));
    for path in [&game, "/me"] {
        assert_says(
            &spain.open(path).await.text("main"),
            "Ended by its moderator",
        );
    }
    assert_eq!(desk.confirm("Delete", &[]).await.1.path, "/me");
    assert_eq!(spain.open(&game).await.status, 404);
}
