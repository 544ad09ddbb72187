//! Decisions, with no database.

use jiff::SignedDuration;

use super::command::{Command, PlayerAction};
use super::decision::{Decision, decide};
use super::loaded::LoadedGame;
use super::moderation::act::Act;
use super::notice::Notice;
use super::pace::{Pace, Schedule};
use super::replay::replay;
use super::seating::{GameSetup, HostSeat};
use super::update::{Facts, Inputs};
use crate::engine::{Author, Digest, Entry, Need, Options, Seat, Secret};
use crate::games;
use crate::service::error::Error;
use crate::service::keys::HmacKey;
use crate::store::{GameId, GameRecord, Joining, PlayerId, RowChange, Status, Time};

const HOST: PlayerId = PlayerId::PENDING;
const HOUR: SignedDuration = SignedDuration::from_hours(1);

fn inputs(now: Time) -> Inputs {
    Inputs {
        now,
        hmac_key: HmacKey::new("key"),
        entropy: Secret("entropy".to_owned()),
        facts: Facts::default(),
    }
}

/// The registry's first game, at an hour a question.
fn set_up(host_seat: HostSeat, fill_with_bots: bool) -> Decision {
    let (kind, options, now) = (&games::ALL[0], Options::default(), Time::default());
    let scenario = kind.standard_scenario(&options).unwrap();
    let record = GameRecord::new(
        GameId("game".to_owned()),
        kind.about.id,
        kind.about.version(),
        Digest::of(scenario.as_str()),
        options.clone(),
        Secret("dice".to_owned()),
        now,
    );
    let empty = LoadedGame::new(record, kind.load(&scenario, &options).unwrap(), 0);
    let schedule = Schedule::Period {
        seconds: 3600,
        short_seconds: None,
    };
    let setup = GameSetup {
        routine: false,
        host: HOST,
        host_name: "Ann".to_owned(),
        host_seat,
        bots: Vec::new(),
        fill_with_bots,
        random_seats: false,
        joining: Joining::Invitation,
        pace: Pace {
            schedule,
            ..Pace::default()
        },
    };
    decide(&empty, &Command::SetUp(setup), &inputs(now)).unwrap()
}

/// A game that waits for its one person.
fn against_bots() -> (LoadedGame, Seat) {
    let loaded = set_up(HostSeat::ByLot, true).loaded;
    let seat = loaded.seats_of(HOST).iter().next().unwrap();
    (loaded, seat)
}

fn order(seat: Seat, text: &str, prompt: Option<&str>) -> Command {
    let action = PlayerAction::Orders {
        text: text.to_owned(),
        prompt: prompt.map(str::to_owned),
    };
    Command::Player {
        player: HOST,
        seat,
        action,
    }
}

fn default_order(loaded: &LoadedGame, seat: Seat) -> String {
    let prompts = loaded.in_play().unwrap().view(Some(seat)).prompts();
    prompts
        .into_iter()
        .find(|it| it.need == Need::Owed)
        .unwrap()
        .default
}

#[test]
fn a_new_game_has_an_invitation_to_each_free_seat_and_does_not_start() {
    let Decision { loaded, changes } = set_up(HostSeat::ByLot, false);
    let invited = changes.writes.iter().filter_map(|write| match write {
        RowChange::Invitation(it) => it.seat,
        _ => None,
    });
    assert!(invited.eq(loaded.free_seats()));
    assert_eq!(loaded.free_seats().count(), loaded.seats.len() - 1);
    assert!(changes.links.is_empty() && changes.snapshot.is_none());
    assert_eq!((changes.game.revision, loaded.record.revision), (0, 1));
}

#[test]
fn the_same_inputs_give_the_same_changes_and_leave_the_loaded_game_alone() {
    let (loaded, seat) = against_bots();
    let (text, before) = (
        default_order(&loaded, seat),
        loaded.in_play().unwrap().snapshot(),
    );
    let [one, other] = [(); 2].map(|()| {
        decide(&loaded, &order(seat, &text, None), &inputs(Time::default()))
            .unwrap()
            .changes
    });
    let by = Author::Player;
    assert_eq!(one.links[0].1.entry, Entry::Orders { seat, by, text });
    assert_eq!(
        (one.links[0].0, one.acted),
        (loaded.record.entries + 1, Some(seat))
    );
    assert_eq!((one.links, one.snapshot), (other.links, other.snapshot));
    assert!(!one.notices.is_empty());
    assert!(
        one.notices
            .iter()
            .map(|it| &it.id)
            .eq(other.notices.iter().map(|it| &it.id))
    );
    assert_eq!(loaded.in_play().unwrap().snapshot(), before);
}

#[test]
fn an_order_for_a_past_question_or_for_anothers_seat_is_refused() {
    let (loaded, seat) = against_bots();
    let (text, now) = (default_order(&loaded, seat), inputs(Time::default()));
    let stale = decide(&loaded, &order(seat, &text, Some("gone-0")), &now);
    assert!(matches!(stale, Err(Error::Stale(_))));
    let other = Seat(u8::from(seat.0 == 0));
    let foreign = decide(&loaded, &order(other, &text, None), &now);
    assert!(matches!(foreign, Err(Error::Forbidden(_))));
}

#[test]
fn a_deadline_brings_a_reminder_and_then_the_default() {
    let (loaded, seat) = against_bots();
    let reminded = decide(
        &loaded,
        &Command::Wake,
        &inputs(loaded.record.wake_at.unwrap()),
    )
    .unwrap();
    assert!(matches!(
        reminded.changes.notices[0].notice,
        Notice::Reminder { .. }
    ));
    let due = Time::default() + HOUR;
    assert_eq!(reminded.changes.game.wake_at, Some(due));
    let late = decide(&reminded.loaded, &Command::Wake, &inputs(due)).unwrap();
    assert!(matches!(
        late.changes.links[0].1.entry,
        Entry::Orders {
            by: Author::Default,
            ..
        }
    ));
    assert_eq!(late.loaded.seats[seat.index()].missed, 1);
}

#[test]
fn a_paused_game_takes_no_order_and_needs_no_waking() {
    let ((loaded, seat), now) = (against_bots(), inputs(Time::default()));
    let paused = decide(&loaded, &Command::Moderate(Act::Pause), &now).unwrap();
    assert_eq!(paused.changes.game.wake_at, None);
    let refused = decide(
        &paused.loaded,
        &order(seat, &default_order(&loaded, seat), None),
        &now,
    );
    assert!(matches!(refused, Err(Error::Refused(_))));
}

#[test]
fn bots_play_in_short_steps_which_the_clock_can_take_up_and_which_replay() {
    let (mut step, mut journal, mut steps) = (set_up(HostSeat::None, true), Vec::new(), 1);
    loop {
        assert!(step.changes.links.len() <= 201);
        journal.extend(step.changes.links.into_iter().map(|(_, link)| link));
        if step.loaded.timer.bots_due.is_none() {
            break;
        }
        let due = step.changes.game.wake_at.unwrap();
        step = decide(&step.loaded, &Command::Wake, &inputs(due)).unwrap();
        steps += 1;
    }
    assert!(steps > 1 && step.loaded.record.status == Status::Finished);
    assert_eq!(step.loaded.record.wake_at, None);
    let replayed = replay(&step.loaded, &journal).unwrap().game.snapshot();
    assert_eq!(replayed, step.loaded.game.unwrap().snapshot());
}
