//! The question that both commanders of a tactical battle are asked (rule 13.3).

use strum::IntoEnumIterator;

use super::battle::trial_dice;
use super::tactical::{
    self, Artist, Battle, BattlePlan, Formation, Prospect, Square, Tactic, Wing,
};
use super::{Engagement, Force, Side, clash, forts};
use crate::engine::{Answer, Choice, FieldKind, Need, Prompt, count};
use crate::games::hre::prompts::common::Detail;
use crate::games::hre::{Arm, Power, Situation, Troops, View};

/// For each formation's odds. It puts them within about five points.
const TRIALS: u32 = 300;

/// One commander's choices.
struct PlanMenu<'a> {
    now: Situation<'a>,
    engagement: Engagement,
    power: Power,
    side: Side,
    prospect: Prospect,
    sealed: Option<&'a BattlePlan>,
    detail: Detail,
}

/// A player who commands both sides is asked twice. What it still owes comes first.
pub fn prompts(view: &View, engagement: Engagement, detail: Detail) -> Vec<Prompt> {
    let now = view.situation();
    let asked = view
        .own()
        .filter(|(power, _)| now.realm.asked.contains(*power));
    let mut prompts = Vec::from_iter(asked.map(|(power, secrets)| {
        let own = |other| (other == power).then_some(&secrets.preferences);
        PlanMenu {
            now,
            engagement,
            power,
            side: engagement.side_of(now, power),
            prospect: engagement.prospect(now, own),
            sealed: secrets.battle_plan.as_ref(),
            detail,
        }
        .prompt()
    }));
    prompts.sort_by_key(|prompt| prompt.need != Need::Owed);
    prompts
}

impl PlanMenu<'_> {
    fn prompt(&self) -> Prompt {
        let now = self.now;
        let mut answers = Vec::from_iter(Formation::ALL.map(|it| self.ready(it)));
        answers.push(self.own_plan());
        let mut default = BattlePlan::default().text();
        if self.engagement.may_withdraw(now, self.side) {
            let withdraw = Answer::new("Withdraw into the city", "withdraw");
            answers
                .push(withdraw.note("No battle is fought. The enemy must storm or besiege you."));
            let [theirs, ours] = Side::BOTH.map(|side| clash::engaged_strength(now.realm, side));
            if ours < theirs {
                default = "withdraw".to_owned();
            }
        }
        let prefix = now.scenario.seating.prefix(self.power);
        for answer in &mut answers {
            answer.pattern.insert_str(0, &prefix);
        }
        Prompt {
            key: ["attack", "defence"][self.side as usize],
            need: match self.sealed {
                Some(plan) => Need::Given(format!("Your army fights {}.", plan.words())),
                None => Need::Owed,
            },
            text: self.question(),
            help: self.help(),
            rule: tactical::RULE,
            default: prefix + &default,
            answers,
        }
    }

    fn question(&self) -> String {
        let (scenario, engagement) = (self.now.scenario, self.engagement);
        let enemy = scenario.mention(engagement.clash.owner(self.side.other()));
        let place = &scenario[engagement.clash.place].name;
        let walls = (engagement.stormed).map(|fort| forts::fort_name(scenario, fort));
        let what = match (self.side, walls) {
            (Side::Attacker, None) => format!("You attack {enemy} in {place}"),
            (Side::Attacker, Some(walls)) => format!("You storm {walls}, against {enemy}"),
            (Side::Defender, None) => format!("You are attacked by {enemy} in {place}"),
            (Side::Defender, Some(walls)) => format!("You hold {walls} against a storm by {enemy}"),
        };
        let [ours, theirs] = [self.side, self.side.other()].map(|it| self.force(it).strength());
        let whose = self.power.in_sentence();
        let ours = count(ours, "strength point");
        let mut fighters = Side::BOTH
            .into_iter()
            .flat_map(|it| &self.force(it).fighters);
        let garrison = if fighters.any(|it| it.unit.is_none()) {
            " with the garrison counted"
        } else {
            ""
        };
        format!("{what}, {ours} to {theirs}{garrison}. How will {whose} fight?")
    }

    fn help(&self) -> String {
        let enemy = self.force(self.side.other());
        let mut troops = Troops::default();
        enemy.fighters.iter().for_each(|it| troops.add(it.arm, 1));
        let leader = match enemy.rating {
            0 => String::new(),
            rating => format!(", under a leader rated {rating}"),
        };
        let plan = match self.engagement.commander(self.now, self.side.other()) {
            Some(_) => {
                "It seals a plan too, and the odds suppose that it picks a ready formation at random."
            }
            None => "Nobody commands it, so it fights in line.",
        };
        let edge = ["bottom", "top"][self.side as usize];
        format!(
            "The enemy has {troops}{leader}. {plan} Holding beats advancing, advancing beats going \
             round the flank, and going round beats holding. You draw up at the {edge}.{}",
            tactical::ground_words(self.prospect.ground)
        )
    }

    fn force(&self, side: Side) -> &Force {
        &self.prospect.forces[side as usize]
    }

    fn ready(&self, formation: Formation) -> Answer {
        let plan = BattlePlan::from(formation);
        let answer = Answer::new(formation.name(), plan.text());
        if self.detail == Detail::Bare {
            return answer;
        }
        let odds = (self.prospect).odds_with(self.side, formation, TRIALS, &mut trial_dice());
        let mut orders = formation.tactics().words();
        orders[..1].make_ascii_uppercase();
        let answer = answer.note(format!("{orders}. About {odds}% to win."));
        self.drawn(answer.group("Ready formations"), &plan, formation.name())
    }

    /// It opens on the plan that is sealed, or else on the default.
    fn own_plan(&self) -> Answer {
        let plan = self.sealed.cloned().unwrap_or_default();
        let board = self.drawn_up(&plan).board;
        let mut pieces = Vec::from_iter(board.pieces(board.held_by(self.side)));
        pieces.sort_by_key(|(square, piece)| (piece.arm, piece.fighter, *square));

        let mut answer = Answer::new("Fight by this plan", "fight");
        for wing in Wing::ALL {
            let orders = Tactic::iter().map(|it| Choice::new(it.id(), it.words()));
            let (name, (first, last)) = (wing.id(), wing.files());
            answer.pattern += &format!(" {name} {{{name}}}");
            answer = answer
                .field(
                    name,
                    format!("The {name}, {first} to {last}"),
                    FieldKind::choices(orders),
                )
                .current(name, plan.tactics.of(wing).id());
        }
        for alike in pieces.chunk_by(|a, b| a.1.arm == b.1.arm) {
            answer.pattern += &format!(" {}", alike[0].1.arm.id());
            for (number, (square, piece)) in (1..).zip(alike) {
                let name = format!("{}-{number}", piece.arm.id());
                let label = unit_label(piece.arm, number, alike.len(), piece.gun.is_some());
                answer.pattern += &format!(" {{{name}}}");
                answer = (answer.field(name.clone(), label, self.squares())).current(&name, square);
            }
        }
        if self.detail == Detail::Bare {
            return answer;
        }
        let answer = answer
            .note("Each unit needs a box of its own, and takes the order of that box's wing. The drawing shows your own placing once it is sealed.");
        let caption = self
            .sealed
            .map_or(plan.formation.name(), |_| "Your sealed plan");
        self.drawn(answer.group("Place the units yourself"), &plan, caption)
    }

    fn squares(&self) -> FieldKind {
        let choice = |square: Square| Choice::new(square.to_string(), square.to_string());
        FieldKind::choices(tactical::own_squares(self.side).map(choice))
    }

    /// The enemy is in the default formation, and is not shown.
    fn drawn_up(&self, plan: &BattlePlan) -> Battle {
        let unseen = BattlePlan::default();
        let mut plans = [&unseen; 2];
        plans[self.side as usize] = plan;
        self.prospect.drawn_up(plans)
    }

    fn drawn(&self, answer: Answer, plan: &BattlePlan, caption: &str) -> Answer {
        let artist = Artist {
            scenario: self.now.scenario,
            owners: self.engagement.owners(),
            shown: &[self.side],
            opening: &self.drawn_up(plan),
        };
        answer.diagram(artist.opening(caption.to_owned()))
    }
}

fn unit_label(arm: Arm, number: usize, alike: usize, has_gun: bool) -> String {
    let mut label = arm.noun(1).to_owned();
    label[..1].make_ascii_uppercase();
    if alike > 1 {
        label += &format!(" {number}");
    }
    label + if has_gun { ", with a gun" } else { "" }
}
