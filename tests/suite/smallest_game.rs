//! The smallest game that the engine can referee, with a correction that mends its position.
//!
//! One player rolls a die until the total reaches the goal. The first version of its rules wanted
//! exactly that total, so a game that passed it was stuck.

use chancery::engine::{
    About, Answer, Author, Awaited, Chance, Context, Correction, Device, Entry, FileError,
    FileText, Game, InForce, Kind, Need, Options, Phase, Position, Progress, Prompt, Prose,
    Refusal, Rule, Rules, Seat, SeatInfo, Seats, Secret, Tone, Value, View, Viewer, Words,
};
use chancery::prose;
use serde::{Deserialize, Serialize};

const GOAL: u32 = 20;
const PLAYER: Seat = Seat(0);
const OVERSHOOT: Correction = Correction {
    name: "overshoot",
    sentence: "A total above the goal wins too.",
};

struct Race([SeatInfo; 1]);

/// It has no secrets, so it is its own view.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct State {
    rolls: u32,
    total: u32,
    winners: Option<Seats>,
}

impl Rules for Race {
    const ABOUT: &'static About = &About {
        id: "race",
        name: "Race",
        corrections: &[(2, OVERSHOOT)],
        summary: "Roll until you reach 20.",
        credit: "Our own.",
        rulebook: "## 1. Rolling",
        scenario: "",
        scenario_noun: "scenario",
    };

    type State = State;
    /// A die.
    type Event = u32;
    type View = State;

    fn load(_: &FileText, _: &Options) -> Result<Self, FileError> {
        Ok(Self([SeatInfo {
            seat: PLAYER,
            id: "runner".into(),
            name: "Runner".into(),
            in_sentence: "the Runner".into(),
            colour: "#333333",
            device: Device::Star,
            aim: "Reach 20.".into(),
            powers: Vec::new(),
        }]))
    }

    fn seats(&self) -> &[SeatInfo] {
        &self.0
    }

    fn start(&self, _: &mut Context<State, u32>) -> State {
        State::default()
    }

    fn verbs(&self) -> Vec<&'static str> {
        vec!["roll"]
    }

    fn proofread(&self, mut line: Words) -> Result<(), Refusal> {
        line.keyword("roll")?;
        line.end()
    }

    fn apply(
        &self,
        state: &mut State,
        _: Seat,
        line: Words,
        cx: &mut Context<State, u32>,
    ) -> Result<(), Refusal> {
        self.proofread(line)?;
        state.rolls += 1;
        let die = cx.dice(format!("roll {}", state.rolls)).roll(6);
        cx.announce(die);
        state.total += die;
        if state.total == GOAL || (state.total > GOAL && cx.in_force(OVERSHOOT)) {
            state.winners = Some(Seats::one(PLAYER));
        } else {
            cx.end_phase(state);
        }
        Ok(())
    }

    fn mend(&self, state: &mut State, before: InForce, _: &mut Context<State, u32>) {
        if !before.has(OVERSHOOT) && state.total > GOAL {
            state.total = GOAL - 1;
        }
    }

    fn abandon(&self, state: &mut State, _: &mut Context<State, u32>) {
        state.winners = Some(Seats::NONE);
    }

    fn progress(&self, state: &State) -> Progress {
        let awaiting = state.winners.map_or(Seats::one(PLAYER), |_| Seats::NONE);
        Progress::new(state.rolls, awaiting, state.winners)
    }

    fn view(&self, state: &State, _: Viewer) -> State {
        state.clone()
    }

    fn narrate(&self, die: &u32) -> (Tone, Prose) {
        (Tone::News, prose!["The Runner rolls ", *die, "."])
    }
}

impl View for State {
    fn phase(&self) -> Phase {
        Phase {
            title: format!("Roll {}", self.rolls),
            step: String::new(),
            track: Vec::new(),
            index: 0,
            single_question: true,
        }
    }

    fn awaited(&self) -> Vec<Awaited> {
        let (seat, what) = (PLAYER, "to roll".into());
        Vec::from_iter(self.winners.is_none().then_some(Awaited { seat, what }))
    }

    fn position(&self) -> Position {
        [("total".into(), Value::Number(self.total.into()))].into()
    }

    fn prompts(&self) -> Vec<Prompt> {
        vec![Prompt {
            key: "roll",
            need: Need::Owed,
            text: "Do you roll?".into(),
            help: "There is nothing else to do.".into(),
            rule: Rule("1"),
            default: "roll".into(),
            answers: vec![Answer::new("Roll", "roll")],
        }]
    }

    fn advice(&self, _: &mut Chance) -> Option<String> {
        self.winners.is_none().then(|| "roll".into())
    }
}

fn roll() -> Entry {
    let (seat, by, text) = (PLAYER, Author::Player, "roll".into());
    Entry::Orders { seat, by, text }
}

fn total(game: &dyn Game) -> String {
    game.view(None).position()["total"].to_string()
}

/// Under the first version, after 21 rolls that never made the goal.
fn stuck() -> Box<dyn Game> {
    let rules = Kind::of::<Race>().standard(&Options::new()).unwrap();
    let games = (0..).filter_map(|number: u32| {
        let (mut game, _) = rules.start_under(1, Secret(number.to_string()).seed([]));
        (0..=GOAL)
            .all(|_| game.apply(&roll()).is_ok())
            .then_some(game)
    });
    games.take(1).last().unwrap()
}

#[test]
fn a_correction_mends_a_stuck_position_and_the_game_goes_on() {
    let mut game = stuck();
    let applied = game.apply(&Entry::Upgrade { rules_version: 2 }).unwrap();
    assert!(
        applied.events[0]
            .prose
            .to_string()
            .ends_with(OVERSHOOT.sentence)
    );
    assert_eq!(total(&*game), "19");
    game.apply(&roll()).unwrap();
    assert_eq!(game.progress().winners, Some(Seats::one(PLAYER)));
}

#[test]
fn a_position_that_the_game_is_taken_back_to_is_mended_again() {
    let mut game = stuck();
    game.apply(&Entry::Upgrade { rules_version: 2 }).unwrap();
    game.apply(&Entry::Rewind { report: 22 }).unwrap();
    assert_eq!((total(&*game), game.rules_version()), ("19".into(), 2));
}

#[test]
fn a_game_goes_only_forward_and_only_to_a_known_version() {
    let mut game = stuck();
    for rules_version in [0, 1, 3] {
        assert!(game.apply(&Entry::Upgrade { rules_version }).is_err());
    }
}

#[test]
fn a_game_that_is_no_table_takes_no_moderators_order_and_corrects_no_figure() {
    let mut game = stuck();
    let (key, value) = ("total".into(), Value::Number(1));
    assert!(game.apply(&Entry::Correct { key, value }).is_err());
    assert!(
        game.apply(&Entry::Host {
            text: "roll".into()
        })
        .is_err()
    );
}

#[test]
fn the_guide_shows_this_game() {
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    let source = words(include_str!("smallest_game.rs"));
    let guide = include_str!("../../docs/writing-a-game.md");
    let listings = Vec::from_iter(guide.split("```rust").skip(1));
    assert!(!listings.is_empty());
    for listing in listings {
        let code = listing.split("```").next().unwrap();
        for item in code.split("\n\n") {
            assert!(source.contains(&words(item)), "{item}");
        }
    }
}
