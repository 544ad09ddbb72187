//! A seat's standing orders and plans, as forms that the game supplies.

use askama::Template;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use axum::{Form, Router};

use super::failure::{FormError, PageResult, show_as};
use super::frame::{GameFrame, Section};
use super::parts::{AnswerForm, FormFields, FormSize, Rejected, form_id, fresh_key, seen};
use crate::engine::Answer;
use crate::engine::standing::Topic;
use crate::paths;
use crate::service::{Orders, PlayState, Seated, Service};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new().route("/games/{id}/standing", get(standing).post(amend))
}

#[derive(Template)]
#[template(path = "game/standing.html")]
struct StandingPage<'a> {
    frame: &'a GameFrame,
    topics: Vec<Topic>,
    rejected: Option<&'a Rejected>,
}

impl<'a> StandingPage<'a> {
    /// The plans, then the orders that last, each with its heading.
    fn groups(&self) -> Vec<(&'static str, Vec<&Topic>)> {
        let (plans, lasting) = self.topics.iter().partition(|topic| topic.is_plan);
        let mut groups: Vec<(_, Vec<_>)> =
            vec![("Used once", plans), ("Until you change them", lasting)];
        groups.retain(|(_, topics)| !topics.is_empty());
        groups
    }

    fn forms(&self, topic: &Topic) -> Vec<AnswerForm<'a>> {
        let answers = topic.answers.iter().cloned();
        answers.map(|answer| self.form(topic, answer)).collect()
    }

    fn clear_form(&self, topic: &Topic) -> AnswerForm<'a> {
        self.form(topic, Answer::new("Clear", &topic.clear))
    }

    fn form(&self, topic: &Topic, answer: Answer) -> AnswerForm<'a> {
        let mut hidden = vec![("key", fresh_key()), ("topic", topic.key.to_owned())];
        hidden.extend(topic.is_plan.then(|| ("seen", steps_of(topic))));
        let form = AnswerForm {
            roster: self.frame.roster(),
            id: form_id(topic.key, &answer),
            action: self.frame.action("/standing"),
            hidden,
            answer,
            primary: false,
            room: if topic.is_plan {
                FormSize::Compact
            } else {
                FormSize::Ample
            },
            draft: None,
            rejected: self.rejected,
        };
        form.left_to_choose()
    }

    /// The rejected form, if it is no longer on the page to show its own refusal.
    fn stray(&self) -> Option<&Rejected> {
        let mut forms = self.topics.iter().flat_map(|topic| self.forms(topic));
        self.rejected
            .filter(|_| forms.all(|form| form.rejection().is_none()))
    }
}

/// A plan's forms add to its last step or undo it, so they are good only for the plan that they show.
fn steps_of(topic: &Topic) -> String {
    seen(&(topic.key, &topic.set))
}

async fn standing(State(service): State<Service>, seated: Seated) -> PageResult {
    page(&service, &seated, StatusCode::OK, None).await
}

async fn amend(
    State(service): State<Service>,
    seated: Seated,
    Form(fields): Form<FormFields>,
) -> PageResult {
    let play = service.overview(seated.visitor()).await?.play;
    let topics = play.as_ref().map(PlayState::topics).unwrap_or_default();
    let orders = Orders {
        text: fields.filled_pattern(),
        prompt: None,
        idempotency_key: fields.idempotency_key_among(topics.iter().map(steps_of)),
    };
    let FormError { status, refusal } = match service.give_orders(&seated, &orders).await {
        Ok(game) => {
            let topic = topics.iter().find(|it| it.key == fields.text("topic"));
            let anchor = topic.map(|it| format!("#{}", it.key)).unwrap_or_default();
            let address = format!("{}/standing{anchor}", paths::game(&game.id));
            return Ok(Redirect::to(&address).into_response());
        }
        Err(error) => error.try_into()?,
    };
    page(
        &service,
        &seated,
        status,
        Some(Rejected { fields, refusal }),
    )
    .await
}

async fn page(
    service: &Service,
    seated: &Seated,
    status: StatusCode,
    rejected: Option<Rejected>,
) -> PageResult {
    let frame = GameFrame::load(service, seated.visitor().clone(), Section::Standing).await?;
    let page = StandingPage {
        topics: frame
            .game
            .play
            .as_ref()
            .map(PlayState::topics)
            .unwrap_or_default(),
        frame: &frame,
        rejected: rejected.as_ref(),
    };
    show_as(status, &page)
}
