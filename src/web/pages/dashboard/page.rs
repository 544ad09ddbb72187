//! One game's dashboard.

use askama::Template;
use axum::extract::{Query, State};
use axum::http::StatusCode;

use super::request::{HOLDER, acknowledgement};
use crate::engine::{Prompt, Refusal, Value};
use crate::paths::{self, PublicUrl};
use crate::service::mail::MailSettings;
use crate::service::{
    Dashboard, Invitation, Moderator, ReportEntry, SeatActivity, SeatStatus, Service,
};
use crate::service::{OpenRequest, Result, Status, limits};
use crate::web::pages::accordion::Accordion;
use crate::web::pages::failure::{PageResult, show, show_as};
use crate::web::pages::frame::{GameFrame, Section};
use crate::web::pages::parts::{
    self, AnswerForm, FormFields, FormSize, PERIODS, PaceFields, Rejected,
};
use crate::web::pages::status::Waiting;
use crate::web::pages::time_off::away;

/// In seconds.
const USUAL_EXTENSION: &str = "86400";

#[derive(Template)]
#[template(path = "dashboard/page.html")]
struct DashboardPage {
    /// For the title and the tabs alone, since it is the view of the moderator's own seat.
    frame: GameFrame,
    dashboard: Dashboard,
    reports: Vec<ReportEntry>,
    invitations: Vec<Invitation>,
    requests: Vec<OpenRequest>,
    own_mail: MailSettings,
    site: PublicUrl,
    done: Option<String>,
    rejected: Option<Rejected>,
}

/// The places on the page that hold forms.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FormSlot {
    Top,
    Orders,
    Extend,
    Deadline,
    Seats,
    Ruling,
    Pace,
    Correct,
    TakeBack,
    Rename,
    Chances,
    Joining,
    End,
    Delete,
}

impl FormSlot {
    fn of(form: &FormFields) -> Self {
        match form.text("act") {
            "order" => Self::Orders,
            "extend" => Self::Extend,
            "set_deadline" => Self::Deadline,
            "replace" | "hand_to_bot" | "hand_back" | "appoint" => Self::Seats,
            "ruling" => Self::Ruling,
            "set_pace" => Self::Pace,
            "correct" => Self::Correct,
            "take_back" => Self::TakeBack,
            "rename" => Self::Rename,
            "set_chances" => Self::Chances,
            "set_joining" => Self::Joining,
            "end" => Self::End,
            "delete" => Self::Delete,
            _ => Self::Top,
        }
    }
}

impl DashboardPage {
    async fn load(service: &Service, site: &PublicUrl, moderator: &Moderator) -> Result<Self> {
        let visitor = moderator.visitor();
        Ok(Self {
            frame: GameFrame::load(service, visitor.clone(), Section::Desk).await?,
            dashboard: service.dashboard(moderator).await?,
            reports: service.reports().list(visitor).await?,
            invitations: service.invitations(moderator).await?,
            requests: service.requests(moderator).await?,
            own_mail: service
                .mailboxes()
                .settings(Some(moderator.player()))
                .await?,
            site: site.clone(),
            done: None,
            rejected: None,
        })
    }

    /// Whether a spot's forms are of any use as the game stands.
    fn shows(&self, spot: FormSlot) -> bool {
        let (status, full) = (
            self.dashboard.overview.status,
            self.dashboard.overview.timer.full,
        );
        let under_way = matches!(status, Status::Playing | Status::Paused);
        match spot {
            FormSlot::Extend
            | FormSlot::Deadline
            | FormSlot::Pace
            | FormSlot::Correct
            | FormSlot::TakeBack
                if full =>
            {
                false
            }
            FormSlot::Top | FormSlot::Seats | FormSlot::Rename | FormSlot::Delete => true,
            FormSlot::Ruling | FormSlot::Pace | FormSlot::Joining => !self.is_over(),
            FormSlot::Chances => self.dashboard.overview.edition().is_none(),
            FormSlot::Extend | FormSlot::Deadline => {
                status == Status::Playing && !self.dashboard.overview.awaits_empty_seat()
            }
            FormSlot::Orders => !self.dashboard.prompts().is_empty(),
            FormSlot::Correct => under_way && !self.figures().is_empty(),
            FormSlot::TakeBack | FormSlot::End => under_way,
        }
    }

    fn question(&self) -> u32 {
        self.dashboard
            .overview
            .play
            .as_ref()
            .map_or(0, |it| it.question)
    }

    fn forms(&self, prompt: &Prompt) -> Vec<AnswerForm<'_>> {
        let forms = prompt.answers.iter().map(|answer| AnswerForm {
            roster: self.frame.roster(),
            id: parts::form_id(prompt.key, answer),
            action: self.frame.url("/desk"),
            hidden: vec![
                ("key", parts::fresh_key()),
                ("act", "order".to_owned()),
                ("question", self.question().to_string()),
            ],
            answer: answer.clone(),
            primary: false,
            room: FormSize::Compact,
            draft: None,
            rejected: self.rejected.as_ref(),
        });
        forms.collect()
    }

    fn shows_refused_order(&self) -> bool {
        let prompts = self.dashboard.prompts();
        let mut forms = prompts.iter().flat_map(|prompt| self.forms(prompt));
        forms.any(|form| form.rejection().is_some())
    }

    fn is_over(&self) -> bool {
        self.dashboard.overview.status == Status::Finished
    }

    /// A refusal shows at its form, or at the top if the form is no longer on the page.
    fn rejected_at(&self, spot: FormSlot) -> Option<&Rejected> {
        self.rejected.as_ref().filter(|rejected| {
            let own = Some(FormSlot::of(&rejected.fields)).filter(|&own| match own {
                FormSlot::Orders => self.shows_refused_order(),
                _ => self.shows(own),
            });
            own.unwrap_or(FormSlot::Top) == spot
        })
    }

    fn refusal(&self, spot: FormSlot) -> Option<&Refusal> {
        self.rejected_at(spot).map(|it| &it.refusal)
    }

    fn sent(&self, spot: FormSlot) -> Option<&FormFields> {
        self.rejected_at(spot).map(|it| &it.fields)
    }

    /// What was in a field when its form was turned down.
    fn kept(&self, spot: FormSlot, name: &str) -> Option<&str> {
        self.sent(spot)?.get(name)
    }

    fn is_kept(&self, spot: FormSlot, name: &str, value: impl ToString) -> bool {
        self.kept(spot, name) == Some(&value.to_string())
    }

    fn is_chosen_extension(&self, seconds: &u32) -> bool {
        let chosen = self.kept(FormSlot::Extend, "seconds");
        chosen.unwrap_or(USUAL_EXTENSION) == seconds.to_string()
    }

    fn pace(&self) -> PaceFields {
        let pace = &self.dashboard.overview.timer.pace;
        PaceFields::new(pace, self.sent(FormSlot::Pace), &self.frame.zone)
    }

    fn rows(&self) -> impl Iterator<Item = (&SeatStatus, &SeatActivity)> {
        self.dashboard
            .overview
            .seat_statuses
            .iter()
            .zip(&self.dashboard.attendance)
    }

    fn link(&self, invitation: &Invitation) -> String {
        self.site.join(&paths::invitation(&invitation.code))
    }

    /// Whether a person holds the seat, even if a bot plays it for now.
    fn has_player(&self, seat_status: &SeatStatus) -> bool {
        seat_status.stands_in_for.is_some()
            || self
                .dashboard
                .overview
                .people()
                .contains(seat_status.info.seat)
    }

    /// Each figure's label, key and present value, in the order of the labels.
    fn figures(&self) -> Vec<(String, String, String)> {
        let Some(play) = &self.dashboard.overview.play else {
            return Vec::new();
        };
        let figures = play.view.figures().into_iter();
        let figures =
            figures.map(|(key, value)| (play.view.figure_label(&key), key, plain(&value)));
        let mut figures: Vec<_> = figures.collect();
        figures.sort();
        figures
    }
}

/// A value as it would be typed.
fn plain(value: &Value) -> String {
    match value {
        Value::Text(text) => text.clone(),
        Value::List(items) => Vec::from_iter(items.iter().map(plain)).join(", "),
        Value::Flag(_) | Value::Number(_) => value.to_string(),
    }
}

pub async fn dashboard(
    State(service): State<Service>,
    site: PublicUrl,
    moderator: Moderator,
    Query(query): Query<FormFields>,
) -> PageResult {
    let page = DashboardPage::load(&service, &site, &moderator).await?;
    let done = acknowledgement(&query, Some(&page.dashboard));
    show(&DashboardPage { done, ..page })
}

pub async fn refused(
    service: &Service,
    site: &PublicUrl,
    moderator: &Moderator,
    status: StatusCode,
    rejected: Rejected,
) -> PageResult {
    let page = DashboardPage {
        rejected: Some(rejected),
        ..DashboardPage::load(service, site, moderator).await?
    };
    show_as(status, &page)
}
