//! The questions of a military phase.

use super::{Odds, Side, battle, interception, movement, retreat};
use crate::engine::{Answer, Choice, FieldKind, Prompt, count, list};
use crate::games::westphalia::prompts::common::{area_choice, owed};
use crate::games::westphalia::{Area, Army, Clash, Power, Situation};

pub fn activate(now: Situation) -> Prompt {
    let answers = Army::all_of(Power::France).map(|army| {
        let (theatre, station) = (army.theatre(), &now.scenario[now.station(army)]);
        Answer::new(
            format!("The army of the {}", theatre.name()),
            format!("activate {}", theatre.id()),
        )
        .note(format!(
            "{} in {}.",
            count(now.size(army), "unit"),
            station.name
        ))
    });
    let help = "Each of your two armies gets its turn, one after the other.";
    owed(
        now.europe.step,
        "activate",
        "Which French army starts?",
        help,
        "activate empire",
        answers.collect(),
    )
}

pub fn march(now: Situation, army: Army) -> Prompt {
    let area = now.station(army);
    let mut answers = Vec::new();
    if let Some(routes) =
        movement::routes_of(now, army).filter(|routes| !routes.destinations().is_empty())
    {
        let moves = routes
            .destinations()
            .iter()
            .map(|to| destination(now, army, to, &routes.to(to)));
        answers.push(Answer::new("Move", "move {route}").field(
            "route",
            "To",
            FieldKind::choices(moves),
        ));
    }
    answers.extend(claims(
        now,
        army,
        &interception::interceptors(now, army, area),
    ));
    answers.push(Answer::new("Halt", "halt").note("Ends this army's turn."));
    let text = format!(
        "Your army of {} stands in {}. What will it do?",
        count(now.size(army), "unit"),
        now.scenario[area].name
    );
    let help = "Move and claim as often as you like, then halt. To claim is to take one of a hostile power's territories \
                where you stand; an enemy may intercept to stop you. Entering a hostile army's area attacks it, and ends your turn.";
    owed(now.europe.step, "march", text, help, "halt", answers)
}

fn destination(now: Situation, army: Army, to: Area, route: &[Area]) -> Choice {
    let ids: Vec<&str> = route
        .iter()
        .map(|&area| now.scenario[area].id.as_str())
        .collect();
    let via: Vec<&str> = route
        .iter()
        .filter(|&&area| area != to)
        .map(|&area| now.scenario[area].name.as_str())
        .collect();
    let mut note = if via.is_empty() {
        "adjacent".to_owned()
    } else {
        format!("via {}", via.join(", "))
    };
    if let Some(defender) = movement::defender(now, army, to) {
        let chance = battle::odds(now, army, defender).percent(Side::Attacker);
        note += &format!(
            "; attacks the {} of {}, {chance}% to win",
            defender.name(),
            now.size(defender)
        );
    }
    Choice {
        value: ids.join(" "),
        ..area_choice(now.scenario, to)
    }
    .note(note)
}

fn claims(now: Situation, army: Army, interceptors: &[Army]) -> Vec<Answer> {
    let area = now.station(army);
    let claim = |victim: Power| {
        let mut note = format!(
            "Costs {}.",
            count(now.scenario.figures.military.claim_cost, "unit")
        );
        let threats = interceptors.iter().map(|&other| {
            format!(
                "{} ({}% to beat you)",
                other.power().in_sentence(),
                battle::odds(now, other, army).percent(Side::Attacker)
            )
        });
        if !interceptors.is_empty() {
            note += &format!(" May be intercepted by {}.", list(threats, "or"));
        }
        Answer::new(
            format!("Claim from {}", victim.in_sentence()),
            format!("claim {}", victim.id()),
        )
        .note(note)
        .place(&now.scenario[area].id)
    };
    movement::victims(now, army, area)
        .iter()
        .map(claim)
        .collect()
}

/// What a battle would mean for one side.
fn prospects(now: Situation, attacker: Army, defender: Army, side: Side) -> String {
    let odds = battle::odds(now, attacker, defender);
    let (mine, theirs, losses) = match side {
        Side::Attacker => (attacker, defender, odds.attacker_losses),
        Side::Defender => (defender, attacker, odds.defender_losses),
    };
    format!(
        "{}% to win, with {} against {}. On average you lose {:.1} units.",
        odds.percent(side),
        now.size(mine),
        now.size(theirs),
        f64::from(losses) / f64::from(Odds::ROLLS),
    )
}

pub fn intercept(now: Situation, me: Power, claimer: Army, victim: Power) -> Option<Prompt> {
    let army = Army::of(me, claimer.theatre())?;
    let area = &now.scenario[now.station(claimer)];
    let owner = if victim == me {
        "you"
    } else {
        victim.in_sentence()
    };
    let text = format!(
        "The {} is about to take a territory in {} from {owner}. Will you intercept?",
        claimer.name(),
        area.name
    );
    let help = "If you intercept, your army moves there and attacks. The claim fails and that army's turn ends, whoever \
                wins. Answers are secret until all are in; of those willing, the territory's owner goes, or else the earliest in turn order.";
    let answers = vec![
        Answer::new("Intercept", "intercept")
            .note(prospects(now, army, claimer, Side::Attacker))
            .place(&area.id),
        Answer::new("Pass", "pass"),
    ];
    Some(owed(
        now.europe.step,
        "intercept",
        text,
        help,
        "pass",
        answers,
    ))
}

pub fn avoid(now: Situation, clash: Clash) -> Prompt {
    let refuges = retreat::refuges(now, clash.defender, clash.area)
        .iter()
        .map(|area| area_choice(now.scenario, area));
    let answers = vec![
        Answer::new("Fight", "fight").note(prospects(
            now,
            clash.attacker,
            clash.defender,
            Side::Defender,
        )),
        Answer::new("Avoid battle", "avoid {area}").field(
            "area",
            "To",
            FieldKind::choices(refuges),
        ),
    ];
    let text = format!(
        "The {} attacks you in {}. Will you fight?",
        clash.attacker.name(),
        now.scenario[clash.area].name
    );
    let cost = if clash.intercepted {
        "your turn ends either way"
    } else {
        "the attacker may then take a territory here"
    };
    let help = format!(
        "In battle you count {} for each unit; the attacker counts its units plus two dice, and loses on a tie or on \
         doubles. The loser gives up prestige and retreats. Avoiding costs no units, but {cost}.",
        now.scenario.figures.military.defence_factor
    );
    owed(now.europe.step, "avoid", text, help, "fight", answers)
}

pub fn retreat(now: Situation, clash: Clash, army: Army) -> Option<Prompt> {
    let retreats = retreat::retreats_of(now, army, clash.area)?;
    let default = format!(
        "retreat {}",
        now.scenario[retreat::nearest_home(now.scenario, army, retreats.areas)?].id
    );
    let areas = retreats
        .areas
        .iter()
        .map(|area| area_choice(now.scenario, area));
    let toll = match retreats.toll {
        0 => "The way is friendly, so it costs nothing.".to_owned(),
        toll => format!(
            "The way crosses unfriendly land, and costs {}.",
            count(toll, "unit")
        ),
    };
    let answer = Answer::new("Retreat", "retreat {area}")
        .field("area", "To", FieldKind::choices(areas))
        .note(toll);
    let text = format!(
        "The battle of {} is lost. Where will your army retreat?",
        now.scenario[clash.area].name
    );
    let help =
        "It goes to an area where your camp has a claim or a home, and only by the cheapest way.";
    Some(owed(
        now.europe.step,
        "retreat",
        text,
        help,
        &default,
        vec![answer],
    ))
}

pub fn spoils(now: Situation, army: Army) -> Prompt {
    let mut answers = claims(now, army, &[]);
    answers.push(Answer::new("Pass", "pass"));
    let text = format!(
        "You hold the field in {}. Will you take a territory?",
        now.scenario[now.station(army)].name
    );
    let help = "You may take one hostile territory here, and nobody can intercept. This army's turn ends either way.";
    owed(now.europe.step, "spoils", text, help, "pass", answers)
}
