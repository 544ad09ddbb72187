//! Discourse's limits: a report gets through once, or is shown as waiting.

use axum::response::{Html, IntoResponse};
use serde_json::{Value, json};

use super::Scene;
use super::mock::{Mock, MockResponse};
use crate::harness::Browser;

const DAY: i64 = 86_400;

impl Scene {
    /// Each post that is not in the forum, as its subject and its state.
    async fn backlog(&self) -> Vec<String> {
        let posts = self.table.desk().await["forum_backlog"].take();
        let word = |post: &Value, name: &str| post[name].as_str().unwrap().to_owned();
        let posts = posts.as_array().unwrap().iter();
        Vec::from_iter(posts.map(|post| word(post, "subject") + " " + &word(post, "state")))
    }

    fn someone_replies(&self) {
        let mut log = self.mock.log();
        let ours = log.posts.len();
        log.topic.replies_after.push(ours);
    }

    /// Plays to the end, and gives every report.
    async fn reports(&self) -> Vec<String> {
        self.table.finish().await;
        let mut reports = Vec::new();
        for number in 1.. {
            let path = self.table.page(&format!("/reports/{number}.md"));
            let reply = self.server.get(&path).await;
            if reply.status == 404 {
                break;
            }
            reports.push(reply.text().trim().to_owned());
        }
        reports
    }

    #[track_caller]
    fn assert_once_and_in_order(&self, reports: &[String]) {
        let all = self.mock.posts().concat();
        assert!(reports.len() > 4 && reports.iter().all(|it| all.matches(it).count() == 1));
        assert!(reports.is_sorted_by_key(|report| all.find(report)));
    }

    async fn press(&self, button: &str) {
        let browser = Browser::new(&self.table.moderator);
        let form = browser.open(&self.table.page("/forum")).await.form(button);
        // The second is a double click.
        for _ in 0..2 {
            assert_eq!(browser.send(&form).await.status, 200);
        }
    }
}

#[tokio::test]
async fn a_fourth_reply_in_a_row_is_added_to_the_third() {
    let scene = Scene::connected(Mock::discourse).await;
    scene.mock.log().topic.limits_replies = true;
    let reports = scene.reports().await;
    // Three posts, the refusal of a fourth, a look at the topic, and an edit whose answer is lost.
    scene.mock.log().script.extend(
        (0..5)
            .map(|_| MockResponse::Served)
            .chain([MockResponse::Lost]),
    );
    scene.deliver_after(0).await;
    scene.deliver_after(60).await;
    assert_eq!(scene.mock.posts().len(), 3);
    assert!(scene.mock.posts()[2].contains(&reports[4]));
    for _ in 0..5 {
        scene.someone_replies();
        scene.deliver_after(3600).await;
    }
    scene.assert_once_and_in_order(&reports);
    assert!(scene.backlog().await.is_empty());
}

#[tokio::test]
async fn with_a_key_that_cannot_edit_reports_wait_in_plain_sight_for_a_reply() {
    let scene = Scene::connected(Mock::discourse).await;
    scene.mock.log().topic.limits_replies = true;
    scene.mock.log().topic.write_only = true;
    let reports = scene.reports().await;
    scene.deliver_after(0).await;
    assert_eq!(
        scene.backlog().await[..2],
        ["Report 4 waiting", "Report 5 waiting"]
    );
    let desk = Browser::new(&scene.table.moderator)
        .open(&scene.table.page("/desk"))
        .await;
    let notice = desk.text("#backlog");
    assert!(
        notice.contains("Waiting to be posted: Report 4") && notice.contains("API key cannot"),
        "{notice}"
    );
    for _ in 0..reports.len() / 3 {
        scene.someone_replies();
        scene.deliver_after(3600).await;
    }
    scene.assert_once_and_in_order(&reports);
}

#[tokio::test]
async fn slow_mode_is_waited_out_however_long_it_lasts() {
    let scene = Scene::connected(Mock::discourse).await;
    scene.deliver_after(0).await;
    scene.mock.log().topic.is_slow = true;
    scene.end_first_report().await;
    scene.deliver_after(0).await;
    scene
        .server
        .database()
        .run("UPDATE outbox SET attempts = 5000");
    scene.deliver_after(DAY).await;
    assert_eq!(scene.backlog().await[0], "Report 1 waiting");
    assert!(scene.failure().await.contains("slow mode"));
    scene.mock.log().topic.is_slow = false;
    scene.press("Try now").await;
    scene.deliver_after(0).await;
    assert_eq!(scene.mock.posts()[1], scene.table.report(1).await.trim());
    assert_eq!(scene.failure().await, "");
}

#[tokio::test]
async fn a_post_that_awaits_approval_is_neither_called_posted_nor_sent_again() {
    let scene = Scene::connected(Mock::discourse).await;
    scene.end_first_report().await;
    scene.mock.log().topic.needs_approval = true;
    scene.deliver_after(0).await;
    scene.mock.log().topic.needs_approval = false;
    scene.table.advance().await;
    scene.deliver_after(DAY).await;
    assert!(!scene.mock.posts().is_empty());
    assert!(!scene.mock.posts().concat().contains("Report 1."));
    assert_eq!(
        scene
            .mock
            .log()
            .topic
            .enqueued
            .concat()
            .matches("Report 1.")
            .count(),
        1
    );
    assert_eq!(scene.backlog().await, ["Report 1 awaiting_approval"]);
    scene.press("Dismiss").await;
    assert_eq!(scene.failure().await, "");
}

#[tokio::test]
async fn a_text_that_is_refused_stays_on_the_desk_and_holds_up_no_other() {
    let scene = Scene::connected(Mock::discourse).await;
    scene.mock.log().topic.watched_word = Some("Zounds");
    scene
        .table
        .act(json!({"act": "ruling", "text": "Zounds"}))
        .await
        .ok();
    scene.end_first_report().await;
    scene.deliver_after(0).await;
    assert!(scene.mock.posts()[0].contains("waiting for"));
    assert_eq!(scene.backlog().await, ["Report 1 refused"]);
    scene.mock.log().topic.watched_word = None;
    scene.press("Send it again").await;
    scene.deliver_after(0).await;
    assert_eq!(scene.mock.posts().concat().matches("Zounds").count(), 1);
}

#[tokio::test]
async fn a_lost_answer_posts_nothing_twice_when_discourse_has_forgotten_the_post() {
    let scene = Scene::connected(Mock::discourse).await;
    scene.mock.log().topic.forgets_repeats = true;
    scene.end_first_report().await;
    scene.mock.log().script.push_back(MockResponse::Lost);
    scene.deliver_after(0).await;
    // Discourse has copied the map meanwhile.
    let copied = scene.mock.posts()[0].replace("map.png?report=1", "copy.png");
    scene.mock.log().posts[0] = copied;
    scene.deliver_after(3600).await;
    assert_eq!(scene.mock.posts().concat().matches("Report 1.").count(), 1);
    assert!(scene.backlog().await.is_empty());
}

#[tokio::test]
async fn a_page_to_sign_in_on_is_not_a_post() {
    let scene = Scene::connected(Mock::discourse).await;
    let page = MockResponse::Answered(Html("<h1>Sign in</h1>").into_response());
    scene.mock.log().script.push_back(page);
    scene.deliver_after(0).await;
    assert_eq!(scene.backlog().await, ["Whose turn it is waiting"]);
}

#[tokio::test]
async fn reports_that_wait_on_a_wrong_key_go_once_it_is_mended_even_after_the_end() {
    let scene = Scene::new().await;
    let mut wrong = scene.mock.discourse();
    wrong["key"] = json!("revoked");
    scene.connect(wrong).await.ok();
    let mut reports = scene.reports().await;
    scene.deliver_after(0).await;
    assert!(scene.failure().await.contains("403"));
    scene.connect(scene.mock.discourse()).await.ok();
    scene.deliver_after(0).await;
    // The last one has gained the line that says so.
    reports.pop();
    scene.assert_once_and_in_order(&reports);
}
