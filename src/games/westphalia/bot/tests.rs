//! The bot's key decisions, each in a position made for it.

use std::sync::Arc;

use super::{advice, advice_with_foresight};
use crate::engine::offers::{Handle, Reply};
use crate::engine::{FileText, Secret};
use crate::games::westphalia::Power::{self, Austria, Bavaria, Dutch, France, Spain, Sweden};
use crate::games::westphalia::deals::{Good, Offers, Pledge, Promise, Term};
use crate::games::westphalia::{
    Area, Army, Clash, Europe, Goal, Goals, Powers, Scenario, Step, Track, TradedCard, View,
};

/// The opening position at another step, as `me` sees it.
fn view(me: Power, step: Step) -> View {
    let text = FileText::decode(Scenario::STANDARD.as_bytes()).unwrap();
    let scenario = Scenario::load(&text).unwrap();
    let mut europe = Europe::at_start(&scenario);
    (europe.step, europe.goal_chosen) = (step, true);
    View {
        scenario: Arc::new(scenario),
        europe: Arc::new(europe),
        me: Some(me),
        goals: None,
        hand: (me == Dutch).then(Vec::new),
        sealed: None,
        offers: Offers::default(),
        decks: None,
        shows_chances: true,
    }
}

fn europe(view: &mut View) -> &mut Europe {
    Arc::make_mut(&mut view.europe)
}

fn area(id: &str) -> Area {
    view(Spain, Step::Opening).scenario.area(id).unwrap()
}

fn goal(view: &View, id: &str) -> Goal {
    let mut goals = view.scenario.all_goals();
    goals.find(|&goal| view.scenario[goal].id == id).unwrap()
}

fn orders(view: &View) -> String {
    advice(view, &mut Secret("tests".into()).seed([]).stream("bot")).unwrap_or_default()
}

fn transfer(good: Good, from: Power, to: Power) -> Term {
    Term::Transfer { good, from, to }
}

fn promise(by: Power, pledge: Pledge) -> Term {
    Term::Promise(Promise { by, pledge })
}

/// Adds an offer to those that are open.
fn offer(mut offers: Offers, proposer: Power, terms: &[Term]) -> Offers {
    let parties = terms.iter().map(Term::parties);
    let parties = parties.fold(Powers::NONE, |all, more| all | more).seats();
    (offers.make(1, proposer.seat(), parties, false, terms.into())).unwrap();
    offers
}

/// The first word of the viewer's answer to an offer.
fn reply(view: &View, proposer: Power, terms: &[Term]) -> String {
    let offers = offer(Offers::default(), proposer, terms);
    let orders = orders(&View {
        offers,
        ..view.clone()
    });
    orders.split(' ').next().unwrap().to_owned()
}

fn dutch_with(card: u32) -> View {
    let mut dutch = view(Dutch, Step::Closing);
    dutch.hand = Some(vec![card]);
    europe(&mut dutch).hand_size = 1;
    dutch
}

#[test]
fn austria_keeps_the_goal_that_it_can_meet() {
    let mut austria = view(Austria, Step::Opening);
    europe(&mut austria).goal_chosen = false;
    let drawn = vec![goal(&austria, "solvency"), goal(&austria, "faith")];
    austria.goals = Some(Goals { drawn, kept: None });
    assert_eq!(orders(&austria), "goal faith");

    europe(&mut austria).debt[Austria] = 3;
    europe(&mut austria).tolerance = 6;
    assert_eq!(orders(&austria), "goal solvency");
}

#[test]
fn the_dutch_build_ships_only_while_cards_can_be_placed() {
    let mut dutch = view(Dutch, Step::Ships);
    europe(&mut dutch).units[Dutch] = 10;
    assert_eq!(orders(&dutch), "ships 6");

    let holders = [Austria, Bavaria, Spain, France, Sweden];
    europe(&mut dutch).traded = holders.map(|holder| TradedCard { holder, value: 3 }).into();
    assert_eq!(orders(&dutch), "ships 2");
}

#[test]
fn spare_units_go_to_italy() {
    let mut spain = view(Spain, Step::Italy { amount: 2 });
    europe(&mut spain).units[Spain] = 10;
    assert_eq!(orders(&spain), "italy units");
}

#[test]
fn a_card_is_bought_at_a_fair_price_and_no_more() {
    let spain = view(Spain, Step::Closing);
    let card = transfer(Good::Card(5), Dutch, Spain);
    let at = |debt| [card.clone(), transfer(Good::Debt(debt), Dutch, Spain)];
    assert_eq!(reply(&spain, Dutch, &at(2)), "accept");
    assert_eq!(reply(&spain, Dutch, &at(6)), "decline");
}

#[test]
fn even_a_power_that_is_safe_gives_nothing_away() {
    let mut spain = view(Spain, Step::Closing);
    europe(&mut spain).debt[Spain] = 0;
    europe(&mut spain).units[Spain] = 12;
    for term in [
        transfer(Good::Debt(1), Sweden, Spain),
        transfer(Good::Units(2), Spain, Sweden),
        transfer(Good::Prestige(1), Spain, Sweden),
        promise(Spain, Pledge::NoAttack(France)),
        Term::Swap(Spain, Sweden),
    ] {
        let terms = [term];
        assert_eq!(reply(&spain, Sweden, &terms), "decline", "{terms:?}");
    }
}

#[test]
fn a_ship_costs_more_before_its_voyage_than_after() {
    let price = |step| {
        let mut dutch = view(Dutch, step);
        europe(&mut dutch).ships = 6;
        europe(&mut dutch).debt[Dutch] = 30;
        (1..=30).find(|&debt| {
            let terms = [
                transfer(Good::Ships(4), Dutch, France),
                transfer(Good::Debt(debt), Dutch, France),
            ];
            reply(&dutch, France, &terms) == "accept"
        })
    };
    let (before, after) = (price(Step::Italy { amount: 1 }), price(Step::Closing));
    assert!(
        after > Some(1) && before > after,
        "{before:?} and {after:?}"
    );
}

#[test]
fn free_words_are_neither_given_nor_paid_for() {
    let spain = view(Spain, Step::Closing);
    let words = |by| promise(by, Pledge::Words("eternal friendship".into()));
    let debt = |from, to| transfer(Good::Debt(5), from, to);
    assert_eq!(
        reply(&spain, France, &[debt(Spain, France), words(France)]),
        "accept"
    );
    assert_eq!(
        reply(&spain, France, &[debt(Spain, France), words(Spain)]),
        "decline"
    );
    assert_eq!(
        reply(&spain, France, &[debt(France, Spain), words(France)]),
        "decline"
    );
}

#[test]
fn the_dutch_simply_decline_to_give_a_card_that_they_lack() {
    let ask = [transfer(Good::Card(4), Dutch, Spain)];
    assert_eq!(reply(&dutch_with(4), Spain, &ask), "accept");
    assert_eq!(reply(&dutch_with(5), Spain, &ask), "decline");
}

#[test]
fn france_pays_the_debts_of_an_ally_that_it_needs_but_not_of_an_enemy() {
    let mut france = view(France, Step::Closing);
    europe(&mut france).round = 4;
    europe(&mut france).debt[Sweden] = 24;
    let (holder, value) = (Spain, 6);
    europe(&mut france).traded = vec![TradedCard { holder, value }];
    let relieve = |power| [transfer(Good::Debt(4), power, France)];
    assert_eq!(reply(&france, Sweden, &relieve(Sweden)), "accept");
    assert_eq!(reply(&france, Spain, &relieve(Spain)), "decline");
}

#[test]
fn austria_answers_alike_whatever_its_goal_and_gives_no_tolerance_for_nothing() {
    let (track, by, with) = (Track::Tolerance, 1, Sweden);
    let terms = [
        Term::Track { track, by, with },
        transfer(Good::Debt(5), Austria, Sweden),
    ];
    let holding = |id| {
        let mut austria = view(Austria, Step::Closing);
        europe(&mut austria).round = 4;
        europe(&mut austria).debt[Bavaria] = 0;
        // Sure of winning, it would name no price at all.
        europe(&mut austria).debt[Austria] = 34;
        let (drawn, kept) = (Vec::new(), Some(goal(&austria, id)));
        austria.goals = Some(Goals { drawn, kept });
        austria
    };
    let answer = |goal| {
        orders(&View {
            offers: offer(Offers::default(), Sweden, &terms),
            ..holding(goal)
        })
    };
    assert_eq!(answer("authority"), answer("faith"));
    assert_eq!(reply(&holding("authority"), Sweden, &terms[..1]), "decline");
    let price = |goal| {
        let paid = |debt| {
            [
                terms[0].clone(),
                transfer(Good::Debt(debt), Austria, Sweden),
            ]
        };
        (1..=12).find(|&debt| reply(&holding(goal), Sweden, &paid(debt)) == "accept")
    };
    assert_eq!([price("authority"), price("faith")], [Some(3); 2]);
}

#[test]
fn the_dutch_offer_their_card_but_not_twice_to_the_same_power() {
    let mut dutch = dutch_with(6);
    europe(&mut dutch).round = 4;
    assert!(orders(&dutch).starts_with("offer card 6 dutch to "));

    let declined = |to: Power, times| {
        (0..times).fold(Offers::default(), |offers, _| {
            let mut offers = offer(offers, Dutch, &[transfer(Good::Card(6), Dutch, to)]);
            let handle = Handle::Proposer(Dutch.seat());
            offers.reply(to.seat(), Reply::Decline, &handle).unwrap();
            offers
        })
    };
    let offered_to =
        |view: &View, to: Power| orders(view).contains(&format!("6 dutch to {}", to.id()));
    let first = Power::ALL
        .into_iter()
        .find(|&to| offered_to(&dutch, to))
        .unwrap();
    dutch.offers = declined(first, 1);
    assert!(!offered_to(&dutch, first));

    dutch.offers = declined(first, super::proposal::OFFERS_A_PHASE);
    assert_eq!(orders(&dutch), "ready firm");
}

#[test]
fn france_alone_asks_the_dutch_for_a_card_that_it_cannot_see() {
    let asks = |me, hand_size| {
        let mut view = view(me, Step::Closing);
        (europe(&mut view).round, europe(&mut view).hand_size) = (4, hand_size);
        orders(&view).starts_with("offer card ")
    };
    assert!(asks(France, 2));
    assert!(!asks(France, 0));
    assert!(!asks(Spain, 2));
}

#[test]
fn an_offer_that_has_turned_into_a_loss_is_withdrawn() {
    let spain = view(Spain, Step::Closing);
    let losing = [transfer(Good::Debt(3), France, Spain)];
    assert_eq!(reply(&spain, Spain, &losing), "withdraw");
}

#[test]
fn a_march_and_its_claim_are_one_order_and_keep_promises() {
    let mut sweden = view(Sweden, Step::March { army: Army::Sweden });
    europe(&mut sweden).at[Army::Austria] = None;
    europe(&mut sweden).at[Army::Bavaria] = None;
    let order = orders(&sweden);
    assert!(
        order.starts_with("move ") && order.ends_with("\nclaim austria"),
        "{order}"
    );

    let spare = |victim| Promise {
        by: Sweden,
        pledge: Pledge::NoClaimFrom(victim),
    };
    europe(&mut sweden).promises = vec![spare(Austria), spare(Bavaria)];
    assert_eq!(orders(&sweden), "halt");
}

/// Sweden and Bavaria meet in Franconia late in the war, when units and prestige are dear.
fn meeting(me: Power, step: Step, swedes: u32, bavarians: u32) -> View {
    let mut view = view(me, step);
    let europe = europe(&mut view);
    (europe.units[Sweden], europe.units[Bavaria]) = (swedes, bavarians);
    (europe.round, europe.prestige[Bavaria]) = (3, 2);
    europe.at[Army::Sweden] = Some(area("franconia"));
    view
}

#[test]
fn a_defender_stands_when_strong_and_steps_aside_when_weak() {
    let clash = Clash {
        area: area("franconia"),
        attacker: Army::Sweden,
        defender: Army::Bavaria,
        intercepted: false,
    };
    let answer = |swedes, bavarians| {
        let mut bavaria = meeting(Bavaria, Step::Avoid { clash }, swedes, bavarians);
        europe(&mut bavaria).at[Army::Bavaria] = Some(clash.area);
        orders(&bavaria)
    };
    assert_eq!(answer(4, 8), "fight");
    assert_eq!(answer(8, 3), "avoid bavaria");
}

#[test]
fn an_army_under_attack_leaves_no_plan() {
    let clash = Clash {
        area: area("franconia"),
        attacker: Army::Bavaria,
        defender: Army::Sweden,
        intercepted: false,
    };
    let mut sweden = meeting(Sweden, Step::Avoid { clash }, 8, 2);
    europe(&mut sweden).at[Army::Bavaria] = Some(clash.area);
    europe(&mut sweden).turn_order = [Austria, Spain, France, Bavaria, Sweden, Dutch];
    europe(&mut sweden).turns_begun = 4;
    let mut chance = Secret("tests".into()).seed([]).stream("bot");
    let order = advice_with_foresight(&sweden, &mut chance);
    assert_eq!(order.as_deref(), Some("fight"));
}

#[test]
fn an_allys_claim_is_defended_at_good_odds_and_its_own_at_poor_ones_too() {
    let answer = |victim, swedes, bavarians| {
        let (army, asked) = (Army::Sweden, Powers::one(Bavaria));
        let step = Step::Intercept {
            army,
            victim,
            asked,
        };
        orders(&meeting(Bavaria, step, swedes, bavarians))
    };
    assert_eq!(answer(Austria, 3, 8), "intercept");
    assert_eq!(answer(Austria, 8, 4), "pass");
    // 4.4: the claim fails whoever wins the battle.
    assert_eq!(answer(Bavaria, 8, 4), "intercept");
}
