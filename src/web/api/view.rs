//! A visitor's view of a game, as JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use crate::engine::standing::Topic;
use crate::engine::{
    Answer, Choice, Digest, Edition, Field, FieldKind, Need, Offer, Position, SeatInfo, Seats,
};
use crate::service::{
    GameId, Joining, Occupant, OpenPrompt, Overview, Pace, PlayState, SeatStatus, Status, Time,
};

#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameJson {
    id: GameId,
    game: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    edition: Option<Edition>,
    title: String,
    status: Status,
    /// Grows only when this viewer's view changes, messages included.
    version: u32,
    commitment: Digest,
    /// One for each time that the server was restored from a backup.
    later_commitments: Vec<Digest>,
    /// When it will be removed, if it is a sandbox.
    #[serde(skip_serializing_if = "Option::is_none")]
    expires_at: Option<Time>,
    /// The caller's seat.
    seat: Option<String>,
    seats: Vec<SeatJson>,
    /// Those that a stranger can take or ask for, and how.
    open_seats: Vec<String>,
    joining: Joining,
    pace: Pace,
    /// When the open question was asked.
    since: Time,
    deadline: Option<Time>,
    /// Whether the deadline has passed, and the game waits for its moderator.
    overdue: bool,
    /// The seats that vote to pause, or to resume.
    votes: Vec<String>,
    #[serde(flatten)]
    play: PlayJson,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Chair)]
struct SeatJson {
    id: String,
    name: String,
    player: Option<String>,
    bot: bool,
    away_until: Option<Time>,
}

#[derive(Default, Serialize, ToSchema)]
#[schema(as = Play)]
struct PlayJson {
    phase: Option<String>,
    /// A number that no other question of the game has.
    question: Option<u32>,
    report: Option<u32>,
    awaiting: Vec<String>,
    winners: Option<Vec<String>>,
    /// The keys that the caller may see, as the game's rules page lists them.
    #[schema(value_type = Object)]
    position: Position,
    /// What the seat owes.
    prompts: Vec<PromptJson>,
    /// What it may answer or change, without the game waiting for it.
    optional_prompts: Vec<PromptJson>,
    offers: Vec<OfferJson>,
    /// The orders that taking back would undo.
    can_take_back: Option<String>,
    /// What the seat has set.
    standing_orders: Vec<StandingJson>,
    /// Why its plan has left this question to it.
    plan_stopped: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = StandingOrder)]
struct StandingJson {
    key: &'static str,
    words: Vec<String>,
    clear: String,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Prompt)]
pub struct PromptJson {
    id: String,
    text: String,
    help: String,
    rule: &'static str,
    /// Order text that is legal now.
    default: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    given: Option<String>,
    /// The answers as one flat form: `order`, a choice of pattern, then the fields that they name.
    fields: Vec<Field>,
    answers: Vec<Answer>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Offer)]
struct OfferJson {
    code: String,
    from: String,
    parties: Vec<String>,
    accepted: Vec<String>,
    public: bool,
    terms: Vec<String>,
    /// What it would do to each party's heading and chance, in words.
    outlook: BTreeMap<String, String>,
}

/// The ids of a set of seats, sorted.
pub fn ids(set: Seats, seats: &[SeatInfo]) -> Vec<String> {
    let mut ids: Vec<_> = set
        .iter()
        .map(|seat| seats[seat.index()].id.clone())
        .collect();
    ids.sort();
    ids
}

impl From<Overview> for GameJson {
    fn from(mut game: Overview) -> Self {
        let play = game
            .play
            .take()
            .map(|play| PlayJson::new(play, game.seats()));
        Self {
            game: game.about().id,
            edition: game.edition().cloned(),
            seat: game.seat.map(|seat| game.seats()[seat.index()].id.clone()),
            votes: ids(game.timer.votes, game.seats()),
            open_seats: ids(game.open_seats, game.seats()),
            joining: game.joining,
            since: game.timer.since,
            expires_at: game.sandbox.as_ref().map(|it| it.expires_at),
            deadline: game.timer.deadline(),
            overdue: game.timer.overdue,
            pace: game.timer.pace,
            id: game.id,
            title: game.title,
            status: game.status,
            version: game.version,
            commitment: game.commitment,
            later_commitments: game.later_commitments,
            seats: game.seat_statuses.into_iter().map(SeatJson::from).collect(),
            play: play.unwrap_or_default(),
        }
    }
}

impl From<SeatStatus> for SeatJson {
    fn from(
        SeatStatus {
            info,
            occupant,
            away_until,
            ..
        }: SeatStatus,
    ) -> Self {
        Self {
            id: info.id,
            name: info.name,
            away_until,
            bot: matches!(occupant, Some(Occupant::Bot(_))),
            player: match occupant {
                Some(Occupant::Player { name }) => Some(name),
                _ => None,
            },
        }
    }
}

impl PlayJson {
    fn new(play: PlayState, seats: &[SeatInfo]) -> Self {
        let set = play.standing_orders().into_iter();
        let standing_orders = set.map(StandingJson::from).collect();
        let plan_stopped = play.stopped().map(str::to_owned);
        let (owed, optional): (Vec<_>, Vec<_>) = play
            .prompts
            .into_iter()
            .partition(|open_prompt| open_prompt.prompt.need == Need::Owed);
        let offers = play
            .view
            .deals()
            .map(|deals| deals.offers())
            .unwrap_or_default();
        Self {
            phase: Some(play.view.phase().title),
            question: Some(play.question),
            report: Some(play.report),
            awaiting: ids(play.awaiting, seats),
            winners: play.winners.map(|winners| ids(winners, seats)),
            position: play.view.position(),
            prompts: owed.into_iter().map(PromptJson::from).collect(),
            optional_prompts: optional.into_iter().map(PromptJson::from).collect(),
            offers: offers
                .into_iter()
                .map(|offer| OfferJson::new(offer, seats))
                .collect(),
            can_take_back: play.undoable,
            standing_orders,
            plan_stopped,
        }
    }
}

impl From<Topic> for StandingJson {
    fn from(topic: Topic) -> Self {
        Self {
            key: topic.key,
            words: topic.set,
            clear: topic.clear,
        }
    }
}

impl From<OpenPrompt> for PromptJson {
    fn from(OpenPrompt { id, prompt }: OpenPrompt) -> Self {
        Self {
            id,
            text: prompt.text,
            help: prompt.help,
            rule: prompt.rule.0,
            default: prompt.default,
            given: if let Need::Given(words) = prompt.need {
                Some(words)
            } else {
                None
            },
            fields: fields(&prompt.answers),
            answers: prompt.answers,
        }
    }
}

/// The answers as one flat form: a choice of pattern, then the fields that the patterns name.
fn fields(answers: &[Answer]) -> Vec<Field> {
    let choices = answers.iter().map(|answer| Choice {
        value: answer.pattern.clone(),
        label: answer.label.clone(),
        note: answer.note.clone(),
        place: answer.place.clone(),
    });
    let order = Field {
        name: "order".into(),
        label: "Order".to_owned(),
        kind: FieldKind::Choice {
            choices: choices.collect(),
        },
    };
    let named = answers
        .iter()
        .flat_map(|answer| answer.fields.iter().cloned());
    [order].into_iter().chain(named).collect()
}

impl OfferJson {
    fn new(offer: Offer, seats: &[SeatInfo]) -> Self {
        Self {
            code: offer.code,
            from: seats[offer.proposer.index()].id.clone(),
            parties: ids(offer.deal.parties, seats),
            accepted: ids(offer.accepted, seats),
            public: offer.public,
            terms: offer.deal.terms.into_iter().map(|term| term.text).collect(),
            outlook: offer
                .deal
                .effects
                .into_iter()
                .map(|it| (seats[it.seat.index()].id.clone(), it.outlook))
                .collect(),
        }
    }
}
