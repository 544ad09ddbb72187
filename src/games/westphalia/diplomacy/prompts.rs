//! The questions of a diplomacy phase.

use crate::engine::{Answer, Choice, FieldKind, Need, Prompt, Rule, count};
use crate::games::westphalia::military::TwoDice;
use crate::games::westphalia::news::common::ceilings;
use crate::games::westphalia::prompts::common::{given, owed};
use crate::games::westphalia::{Goal, Power, ROUNDS, Situation, Step, Track, UnrestCard, View};

pub fn goal(view: &View) -> Option<Prompt> {
    let goals = view
        .goals
        .as_ref()
        .filter(|goals| view.europe.is_first_talks() && goals.drawn.len() > 1)?;
    let order = |goal: Goal| format!("goal {}", view.scenario[goal].id);
    let answer = |&goal: &Goal| {
        let card = &view.scenario[goal];
        Answer::new(format!("Keep {}", card.name), order(goal))
            .note(format!("End with {}.", ceilings(card)))
    };
    let help = "You win only if Bavaria and Spain both win and all four limits of your goal hold at the end. Ceded \
                territories are those of the Empire that are not yours. Nobody else sees your goal until the game is over.";
    let answers = goals.drawn.iter().map(answer).collect();
    let prompt = owed(
        Step::Opening,
        "goal",
        "Which secret goal will Austria pursue?",
        help,
        &order(goals.drawn[0]),
        answers,
    );
    let prompt = Prompt {
        rule: Rule("1.7"),
        ..prompt
    };
    Some(match goals.kept {
        Some(kept) => given(prompt, &order(kept)),
        None => prompt,
    })
}

pub fn ready(now: Situation, me: Power) -> Prompt {
    let (text, help) = match now.europe.step {
        Step::Opening => (
            "Are you ready to begin this round?",
            "Write letters and make deals first if you wish. When all six are ready, the turn order is drawn, debts grow \
             and recruits arrive. You can go on bargaining after that.",
        ),
        _ if now.europe.round == ROUNDS => (
            "Are you ready to end the game?",
            "This is the last chance to deal. When all six are ready, debts are resolved and the winners are named.",
        ),
        _ => (
            "Are you ready for the armies to march?",
            "This is the last chance to deal before the military phase, in which offers and private letters are closed.",
        ),
    };
    let mut answers = vec![Answer::new("Ready", "ready")];
    if now.europe.step == Step::Closing {
        answers[0].note = Some("You are asked again if any deal is struck.".into());
        answers.push(
            Answer::new("Ready, whatever is agreed", "ready firm")
                .note("You stay ready even if a deal is struck."),
        );
    }
    let prompt = owed(now.europe.step, "ready", text, help, "ready", answers);
    if !now.europe.answered.contains(me) {
        return prompt;
    }
    let mut prompt = given(
        prompt,
        if now.europe.firm.contains(me) {
            "ready firm"
        } else {
            "ready"
        },
    );
    prompt
        .answers
        .retain(|answer| answer.pattern != prompt.default);
    prompt
        .answers
        .push(Answer::new("Not ready after all", "unready"));
    prompt
}

pub fn armies(view: &View, me: Power) -> Option<Prompt> {
    let now = view.situation();
    if me != Power::France
        || now.europe.step != Step::Closing
        || now.french_empire_sizes().count() < 2
    {
        return None;
    }
    let splits = now.french_empire_sizes().map(|empire| {
        let netherlands = now.french_total() - empire;
        Choice::new(
            format!("{empire} {netherlands}"),
            format!("{empire} in the Empire, {netherlands} in the Netherlands"),
        )
    });
    let [empire, netherlands] = now.french_split();
    let help = format!(
        "As things stand, {empire} go to the Empire and {netherlands} to the Netherlands. Divide them before you say that \
         you are ready. If a deal changes your units, they are split evenly again."
    );
    let answer = Answer::new("Divide the armies", "armies {sizes}").field(
        "sizes",
        "Units",
        FieldKind::choices(splits),
    );
    let default = format!("armies {empire} {netherlands}");
    let prompt = owed(
        now.europe.step,
        "armies",
        "How will France divide its units?",
        help,
        &default,
        vec![answer.replacing(&default)],
    );
    Some(Prompt {
        need: Need::Optional,
        ..prompt
    })
}

pub fn ships(now: Situation) -> Prompt {
    let totals = now.fleet_sizes().map(|total| {
        let left = now.europe.units[Power::Dutch] + now.europe.ships - total;
        let chance = (100 * total.min(TwoDice::SIDES) + TwoDice::SIDES / 2) / TwoDice::SIDES;
        Choice::new(total.to_string(), count(total, "ship")).note(format!(
            "{chance}% to draw a card; leaves {}",
            count(left, "unit")
        ))
    });
    let help = "Each new ship costs one unit of your army, for good. You draw commerce cards if a die is no higher than \
                your ships, and you win by trading those cards to others. Ships also threaten Spain's gold. Some are lost each round.";
    let answer = Answer::new("Set the fleet", "ships {total}").field(
        "total",
        "Ships in all",
        FieldKind::choices(totals),
    );
    owed(
        now.europe.step,
        "ships",
        "How many ships will the Dutch have?",
        help,
        &format!("ships {}", now.europe.ships),
        vec![answer],
    )
}

pub fn italy(now: Situation, me: Power, amount: u32) -> Prompt {
    let (units, debt) = (now.europe.units[me], now.europe.debt[me]);
    let answers = vec![
        Answer::new(format!("Lose {}", count(amount, "unit")), "italy units").note(format!(
            "Your units fall from {units} to {}.",
            units - amount
        )),
        Answer::new(format!("Take {amount} debt"), "italy debt")
            .note(format!("Your debt rises from {debt} to {}.", debt + amount)),
    ];
    let help = format!(
        "Spain and France each choose, in secret until both have. You can keep at most {} when this phase ends.",
        count(now.muster_limit(me), "unit")
    );
    owed(
        now.europe.step,
        "italy",
        "How will you pay for the war in Italy?",
        help,
        "italy debt",
        answers,
    )
}

pub fn unrest(now: Situation, mine: Option<u32>, (other, theirs): (Power, Option<u32>)) -> Prompt {
    let answers = (0..=now.most_unrest()).map(|cards| {
        let label = if cards == 0 {
            "No unrest".to_owned()
        } else {
            format!("Flip {}", count(cards, "card"))
        };
        Answer::new(label, format!("unrest {cards}"))
    });
    let named = theirs
        .map(|cards| format!(" {} has named {cards}.", other.as_subject()))
        .unwrap_or_default();
    let help = format!(
        "Cards are flipped only if you and {} name the same number. Each costs you both {}, and lets one of you take on \
         debt to raise Tolerance or Liberties, which help Sweden, the Dutch and Bavaria and hinder Austria.",
        other.in_sentence(),
        count(now.scenario.figures.diplomacy.unrest_units, "unit"),
    );
    let text = format!("How much unrest will you stir in the Empire?{named}");
    let prompt = owed(
        now.europe.step,
        "unrest",
        text,
        help,
        "unrest 0",
        answers.collect(),
    );
    match mine {
        Some(cards) => given(prompt, &format!("unrest {cards}")),
        None => prompt,
    }
}

pub fn pay(now: Situation, me: Power, card: UnrestCard) -> Prompt {
    let (at, step) = (
        now.europe.track(card.track),
        now.scenario.figures.diplomacy.unrest_step,
    );
    let (verb, to, rest) = if me == Power::Austria {
        (
            "lower",
            at.saturating_sub(step),
            "Sweden and France have both passed.",
        )
    } else {
        let to = (at + step).min(now.scenario.figures.tracks.top);
        (
            "raise",
            to,
            "Answers are secret until both are in. If both would pay, the earlier in turn order does; if neither, Austria may pay to lower it.",
        )
    };
    let helps = match card.track {
        Track::Tolerance => "Sweden and the Dutch",
        Track::Liberties => "Sweden and Bavaria",
    };
    let track = card.track.name();
    let effect = if to == at {
        format!("stays at {at}, the end of its track")
    } else {
        format!("goes from {at} to {to}")
    };
    let answers = vec![
        Answer::new(format!("Pay {} debt", card.debt), "pay").note(format!("{track} {effect}.")),
        Answer::new("Pass", "pass"),
    ];
    let text = format!("Will you take {} debt to {verb} {track}?", card.debt);
    let help = format!(
        "{track} pays off debt for {helps} at the end, and Austria's goal sets a limit on it. {rest}"
    );
    owed(now.europe.step, "pay", text, help, "pass", answers)
}
