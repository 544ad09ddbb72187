//! Parses the dashboard's forms.

use std::str::FromStr;

use jiff::Timestamp;

use crate::engine::list;
use crate::service::{
    Act, Dashboard, Error, Holders, IdempotencyKey, Moderator, Result, Service, Time,
};
use crate::web::pages::parts::{FormFields, typed_pace, typed_time};

/// Before a seat's id, it names the field that says who held that seat.
pub const HOLDER: &str = "holder.";

pub enum DashboardRequest {
    Act(Act),
    /// With the question that the moderator saw, and those who were awaited.
    Advance {
        question: u32,
        awaited: Option<Holders>,
    },
    Delete {
        version: Option<u32>,
    },
}

impl DashboardRequest {
    pub fn read(form: &FormFields) -> Result<Self> {
        Ok(match form.text("act") {
            "advance" => Self::Advance {
                question: form.number("question")?,
                awaited: Some(holders(form)).filter(|seen| !seen.is_empty()),
            },
            "delete" => Self::Delete {
                version: seen(form, "version")?,
            },
            _ => Self::Act(act(form)?),
        })
    }

    pub async fn carry_out(
        &self,
        service: &Service,
        by: &Moderator,
        idempotency_key: &IdempotencyKey,
    ) -> Result<()> {
        match self {
            Self::Act(act) => service.moderate(by, act, idempotency_key).await.map(drop),
            Self::Advance { question, awaited } => {
                let advanced = service.advance(by, *question, awaited.as_ref(), idempotency_key);
                advanced.await.map(drop)
            }
            Self::Delete { version } => service.delete(by, *version).await,
        }
    }
}

fn holders(form: &FormFields) -> Holders {
    let of_seat = |(name, holder): &(String, String)| {
        Some((name.strip_prefix(HOLDER)?.to_owned(), holder.clone()))
    };
    form.0.iter().filter_map(of_seat).collect()
}

/// A hidden field that says how the game stood when the form was drawn.
fn seen<T: FromStr>(form: &FormFields, name: &str) -> Result<Option<T>> {
    let unreadable = |_| Error::Unreadable(format!("The form’s “{name}” cannot be read."));
    let sent = form.get(name).filter(|value| !value.is_empty());
    sent.map(str::parse).transpose().map_err(unreadable)
}

fn act(form: &FormFields) -> Result<Act> {
    let text = |name| form.text(name).to_owned();
    let (seat, reason) = (text("seat"), text("reason"));
    let (question, holder) = (seen(form, "question")?, holders(form).remove(&seat));
    let time = |name| seen::<Timestamp>(form, name).map(|time| time.map(Time::from));
    Ok(match form.text("act") {
        "remind" => Act::Remind { question },
        "pause" => Act::Pause,
        "resume" => Act::Resume {
            paused_at: time("paused_at")?,
        },
        "set_pace" => Act::SetPace {
            pace: typed_pace(form)?,
        },
        "set_deadline" => Act::SetDeadline {
            at: typed_time(form)?,
            question,
        },
        "extend" => Act::Extend {
            seconds: form.number("seconds")?,
            question,
            deadline: form.get("deadline").and(Some(time("deadline")?)),
        },
        "replace" => Act::Replace { seat, holder },
        "hand_to_bot" => Act::HandToBot { seat, holder },
        "hand_back" => Act::HandBack { seat, holder },
        "appoint" => Act::Appoint { seat, holder },
        "fill_with_bots" => Act::FillWithBots,
        "set_joining" => Act::SetJoining {
            joining: form.joining(),
        },
        "admit" => Act::Admit {
            request: text("request"),
        },
        "turn_down" => Act::TurnDown {
            request: text("request"),
        },
        "ruling" => Act::Ruling { text: text("text") },
        "order" => Act::Order {
            text: form.filled_pattern(),
            question: Some(form.number("question")?),
        },
        "hide" => Act::Hide {
            message: text("message"),
        },
        "correct" => Act::Correct {
            key: text("figure"),
            value: text("value"),
            from: form
                .get(&format!("from.{}", text("figure")))
                .map(str::to_owned),
            reason,
        },
        "take_back" => Act::TakeBack {
            report: form.number("report")?,
            question,
            reason,
        },
        "rename" => Act::Rename {
            title: text("title"),
        },
        "set_chances" => Act::SetChances {
            shown: form.has("shown", "true"),
        },
        "end" => Act::End { reason, question },
        _ => return Err(FormFields::no_act()),
    })
}

/// What to say of the act that an address names as `done`.
pub fn acknowledgement(query: &FormFields, dashboard: Option<&Dashboard>) -> Option<String> {
    let sentence = match query.text("done") {
        "advance" => "The game has moved on.",
        "remind" => return Some(reminder(dashboard)),
        "pause" => "The game is paused.",
        "resume" => "The game is resumed.",
        "set_pace" => "The new pace is set.",
        "set_deadline" | "extend" => "The new deadline is set.",
        "replace" => "The seat has a new invitation.",
        "hand_to_bot" => "A bot now plays that seat.",
        "hand_back" => "The seat is handed back.",
        "appoint" => "That player is now a moderator too.",
        "fill_with_bots" => "Bots play the seats that were empty.",
        "set_joining" => "Who can join is set.",
        "admit" => "They have a seat, and are told so.",
        "turn_down" => "They are told that the answer is no.",
        "ruling" => "The ruling is in the report.",
        "order" => "Your order is carried out, and is in the report.",
        "correct" => "The figure is corrected.",
        "take_back" => "The game has been taken back.",
        "rename" => "The game is renamed.",
        "set_chances" => "The forecast is changed for everyone.",
        "end" => "The game is ended.",
        _ => return None,
    };
    Some(sentence.to_owned())
}

/// Says whom a reminder is mailed to, and whom not.
fn reminder(dashboard: Option<&Dashboard>) -> String {
    let mut text = "The reminder is in the report.".to_owned();
    let Some(dashboard) = dashboard else {
        return text;
    };
    if !dashboard.sends_mail {
        return text + " This server sends no mail, so tell those who are awaited yourself.";
    }
    let (mut reached, mut others) = (Vec::new(), Vec::new());
    for row in dashboard
        .attendance
        .iter()
        .filter(|row| row.awaited.is_some())
    {
        let is_reached =
            dashboard.overview.people().contains(row.seat) && row.unreachable.is_none();
        let names = if is_reached {
            &mut reached
        } else {
            &mut others
        };
        names.push(&dashboard.overview.seats()[row.seat.index()].name);
    }
    if !reached.is_empty() {
        text += &format!(" Mail is queued for {}.", list(reached, "and"));
    }
    if !others.is_empty() {
        text += &format!(
            " Mail is not reaching {}: tell them yourself.",
            list(others, "and")
        );
    }
    text
}
