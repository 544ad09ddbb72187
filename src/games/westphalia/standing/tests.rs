//! Each row of section 7, and plans that run and stop, in positions made for them.

use std::sync::Arc;

use crate::engine::standing::{Book, Standing};
use crate::engine::{FileText, Refusal};
use crate::games::westphalia::Power::{self, Austria, Bavaria, Dutch, France, Spain, Sweden};
use crate::games::westphalia::{
    Area, Army, Clash, Europe, Powers, Scenario, Step, Track, UnrestCard, View,
};

/// One power's view, and its book.
struct Fixture {
    view: View,
    book: Book,
}

impl Fixture {
    fn new(me: Power) -> Self {
        let text = FileText::decode(Scenario::STANDARD.as_bytes()).unwrap();
        let scenario = Scenario::load(&text).unwrap();
        let view = View {
            europe: Arc::new(Europe::at_start(&scenario)),
            scenario: Arc::new(scenario),
            me: Some(me),
            goals: None,
            hand: None,
            sealed: None,
            offers: Default::default(),
            decks: None,
            shows_chances: true,
        };
        Self {
            view,
            book: Book::default(),
        }
    }

    fn europe(&mut self) -> &mut Europe {
        Arc::make_mut(&mut self.view.europe)
    }

    fn area(&self, id: &str) -> Area {
        self.view.scenario.area(id).unwrap()
    }

    fn place(&mut self, army: Army, area: &str) {
        self.europe().at[army] = Some(self.area(area));
    }

    fn write(&mut self, text: &str) -> Result<(), Refusal> {
        self.book.amend(&self.view, text).map(drop)
    }

    /// The order given at `step`, or why it is not.
    fn asked(&mut self, step: Step) -> String {
        self.europe().step = step;
        self.book.tidy(&self.view);
        match self.view.consult(&mut self.book) {
            Some(reply) => reply.refusal.map_or(reply.order, |why| why.reason),
            None => "asked".to_owned(),
        }
    }

    fn answer(&mut self, text: &str, step: Step) -> String {
        self.write(text).unwrap();
        self.asked(step)
    }

    /// Sweden's 6 units attack Austria's 7 in Bohemia, and win 6 rolls of 36.
    fn clash(&mut self) -> Clash {
        self.place(Army::Sweden, "bohemia");
        self.place(Army::Austria, "bohemia");
        Clash {
            area: self.area("bohemia"),
            attacker: Army::Sweden,
            defender: Army::Austria,
            intercepted: false,
        }
    }
}

const MARCH: Step = Step::March { army: Army::Sweden };

#[test]
fn ready_is_for_the_next_opening_talks_alone() {
    let mut spain = Fixture::new(Spain);
    assert_eq!(spain.answer("standing ready", Step::Opening), "asked");
    assert_eq!(spain.asked(Step::Closing), "asked");
    spain.europe().round = 2;
    assert_eq!(spain.asked(Step::Opening), "ready");
    assert_eq!(spain.asked(Step::Opening), "asked");
}

#[test]
fn the_fleet_grows_as_far_as_the_units_to_keep_allow() {
    let mut dutch = Fixture::new(Dutch);
    assert_eq!(
        dutch.answer("standing ships 3 keep 2", Step::Ships),
        "ships 3"
    );
    assert_eq!(
        dutch.answer("standing ships 6 keep 4", Step::Ships),
        "ships 4"
    );
    dutch.europe().ships = 2;
    assert_eq!(dutch.answer("standing ships 1", Step::Ships), "ships 2");
    assert_eq!(
        dutch.answer("standing ships 6 keep 9", Step::Ships),
        "ships 2"
    );
}

#[test]
fn italy_takes_units_while_enough_would_remain() {
    let (mut spain, italy) = (Fixture::new(Spain), |amount| Step::Italy { amount });
    assert_eq!(
        spain.answer("standing italy keep 5", italy(3)),
        "italy units"
    );
    assert_eq!(spain.asked(italy(4)), "italy debt");
    assert_eq!(spain.answer("standing italy debt", italy(1)), "italy debt");
}

#[test]
fn unrest_names_no_more_cards_than_can_be_flipped() {
    let (mut sweden, step) = (
        Fixture::new(Sweden),
        Step::Unrest {
            sweden: None,
            france: None,
        },
    );
    assert_eq!(sweden.answer("standing unrest 2", step), "unrest 2");
    sweden.europe().unrest_left = 1;
    assert_eq!(sweden.asked(step), "unrest 1");
}

#[test]
fn each_track_has_its_own_price_and_none_is_paid_at_its_end() {
    let step = |track, debt| Step::Agitation {
        card: UnrestCard { track, debt },
        more: 0,
    };
    let mut france = Fixture::new(France);
    assert_eq!(
        france.answer("standing pay tolerance 3", step(Track::Tolerance, 3)),
        "pay"
    );
    assert_eq!(france.asked(step(Track::Tolerance, 4)), "pass");
    assert_eq!(france.asked(step(Track::Liberties, 2)), "asked");
    france.europe().tolerance = 10;
    assert_eq!(france.asked(step(Track::Tolerance, 2)), "pass");
}

#[test]
fn no_box_promises_to_pay_at_the_end_of_a_track() {
    let mut france = Fixture::new(France);
    let (track, debt) = (Track::Tolerance, 3);
    let card = UnrestCard { track, debt };
    france.europe().step = Step::Agitation { card, more: 0 };
    let mut boxes_at = |tolerance| {
        france.europe().tolerance = tolerance;
        ["pay", "pass"]
            .map(|answer| super::from_now_on(france.view.situation(), France, answer).is_some())
    };
    assert_eq!(boxes_at(9), [true, true]);
    assert_eq!(boxes_at(10), [false, true]);
}

#[test]
fn interception_goes_by_the_odds_and_by_whose_claim_it_is() {
    let step = |victim| Step::Intercept {
        army: Army::Sweden,
        victim,
        asked: Powers::one(Austria),
    };
    // 7 units beat 6 on 22 rolls of 36.
    let mut austria = Fixture::new(Austria);
    assert_eq!(
        austria.answer("standing intercept 61%", step(Austria)),
        "intercept"
    );
    assert_eq!(austria.asked(step(Bavaria)), "pass");
    assert_eq!(
        austria.answer("standing intercept 61 camp", step(Bavaria)),
        "intercept"
    );
    assert_eq!(
        austria.answer("standing intercept 62 camp", step(Austria)),
        "pass"
    );
    assert_eq!(
        austria.answer("standing intercept never", step(Austria)),
        "pass"
    );
}

#[test]
fn a_defender_fights_on_good_odds_and_otherwise_takes_its_first_open_refuge() {
    let mut austria = Fixture::new(Austria);
    let step = Step::Avoid {
        clash: austria.clash(),
    };
    assert_eq!(austria.answer("standing fight 78", step), "fight");
    assert_eq!(austria.answer("standing fight 79", step), "avoid austria");
    assert_eq!(
        austria.answer("standing avoid pomerania saxony moravia", step),
        "avoid saxony"
    );
}

#[test]
fn a_retreat_takes_the_first_open_area_or_else_goes_toward_home() {
    let mut austria = Fixture::new(Austria);
    let step = Step::Retreat {
        clash: austria.clash(),
        army: Army::Austria,
    };
    assert_eq!(
        austria.answer("standing retreat pomerania moravia", step),
        "retreat moravia"
    );
    assert_eq!(
        austria.answer("standing retreat pomerania", step),
        "retreat austria"
    );
}

#[test]
fn spoils_are_taken_while_enough_units_would_remain() {
    let (mut sweden, step) = (Fixture::new(Sweden), Step::Spoils { army: Army::Sweden });
    sweden.place(Army::Sweden, "bohemia");
    assert_eq!(
        sweden.answer("standing spoils keep 5", step),
        "claim austria"
    );
    assert_eq!(sweden.answer("standing spoils keep 6", step), "pass");
    assert_eq!(sweden.answer("standing spoils never", step), "pass");
}

#[test]
fn france_plans_each_army_and_says_which_starts() {
    let mut france = Fixture::new(France);
    let text = "standing first netherlands\nplan empire move lorraine\nplan netherlands halt";
    assert_eq!(france.answer(text, Step::Activate), "activate netherlands");
    france.europe().next_army = Some(Army::FranceEmpire);
    assert_eq!(
        france.asked(Step::March {
            army: Army::FranceNetherlands
        }),
        "halt"
    );
    assert_eq!(
        france.asked(Step::March {
            army: Army::FranceEmpire
        }),
        "move lorraine"
    );
    assert!(france.book.is_empty());
}

#[test]
fn a_plan_makes_only_the_attack_that_it_asked_for() {
    let mut sweden = Fixture::new(Sweden);
    sweden.place(Army::Austria, "pomerania");
    let stopped = sweden.answer("plan move pomerania", MARCH);
    assert!(
        stopped.starts_with("It would attack the Austrian army"),
        "{stopped}"
    );
    assert_eq!(
        sweden.answer("plan attack pomerania", MARCH),
        "move pomerania"
    );
}

#[test]
fn a_plan_does_not_claim_where_the_army_has_been_driven() {
    let mut sweden = Fixture::new(Sweden);
    sweden.place(Army::Sweden, "bohemia");
    sweden.write("plan claim austria").unwrap();
    sweden.place(Army::Sweden, "saxony");
    assert_eq!(sweden.asked(MARCH), "The army is no longer in Bohemia");
}

#[test]
fn a_plan_outlasts_an_interception_that_is_asked_but_not_one_that_is_made() {
    let mut sweden = Fixture::new(Sweden);
    sweden.write("plan halt").unwrap();
    sweden.europe().turns_begun = 5;
    sweden.asked(Step::Intercept {
        army: Army::Sweden,
        victim: Austria,
        asked: Powers::one(Austria),
    });
    assert!(!sweden.book.is_empty());
    let (area, attacker, defender) = (sweden.area("bohemia"), Army::Austria, Army::Sweden);
    sweden.asked(Step::Avoid {
        clash: Clash {
            area,
            attacker,
            defender,
            intercepted: true,
        },
    });
    assert!(sweden.book.is_empty());
}

#[test]
fn a_plan_never_reaches_a_later_military_phase() {
    let mut sweden = Fixture::new(Sweden);
    sweden.write("plan halt").unwrap();
    sweden.europe().round = 2;
    assert_eq!(sweden.asked(MARCH), "asked");
}

#[test]
fn what_could_never_be_used_is_refused_and_changes_nothing() {
    let endless = format!("plan {}", "move pomerania sweden; ".repeat(31));
    for (text, reason) in [
        ("plan move bohemia", "does not border Bohemia"),
        ("plan move austria", "can never enter Austria"),
        ("plan claim austria", "no territory to claim"),
        (
            "plan move pomerania; claim france",
            "can never claim from France",
        ),
        ("plan halt; halt", "already ends"),
        ("plan netherlands halt", "no army in that theatre"),
        (&endless, "at most 30 steps"),
        ("standing ships 3", "never asked"),
        ("standing fight 101", "too large"),
        ("standing retreat holland", "can ever enter Holland"),
        ("standing", "stops where it needs"),
    ] {
        let mut sweden = Fixture::new(Sweden);
        let refusal = sweden
            .write(&format!("standing unrest 1\n{text}"))
            .unwrap_err();
        assert!(refusal.reason.contains(reason), "{text}: {refusal}");
        assert!(refusal.line == Some(2) && sweden.book.is_empty());
    }
}

#[test]
fn a_plan_that_outlasts_its_activation_says_what_it_left_undone() {
    for (plan, told) in [("plan move pomerania; halt", 1), ("plan halt", 0)] {
        let mut sweden = Fixture::new(Sweden);
        sweden.write(plan).unwrap();
        sweden.europe().round = 2;
        let undone = sweden.book.tidy(&sweden.view);
        assert_eq!(undone.len(), told);
        assert!(
            undone
                .iter()
                .all(|it| it.contains("“Move to Pomerania; Halt” undone"))
        );
    }
}
