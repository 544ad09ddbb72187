//! Tactical battles: the facts, and the words and the drawings for them.

use super::combat::{dice_of, tell_opening, tell_outcome, tell_volleys};
use super::news;
use crate::engine::{Prose, Span, Tone, count};
use crate::games::hre::news::common::Told;
use crate::games::hre::referee::Referee;
use crate::games::hre::war::battle::Shot;
use crate::games::hre::war::tactical::{
    self, Account, Advantage, Artist, Battle, BattlePlan, Phase, Tactic, Turning,
};
use crate::games::hre::war::{Engagement, Field, Outcome, Side};
use crate::games::hre::{Owner, Scenario};
use crate::prose;

#[derive(Clone, Debug)]
pub struct TacticalNews {
    /// The attacker and the defender.
    owners: [Owner; 2],
    fact: Fact,
}

#[derive(Clone, Debug)]
enum Fact {
    Plans([BattlePlan; 2], tactical::Battlefield),
    /// In a round, counted from 1.
    Fire(usize, Phase),
    Fought(Box<Account>),
}

impl TacticalNews {
    pub fn ends_a_battle(&self) -> bool {
        matches!(self.fact, Fact::Fought(_))
    }

    pub fn narrate(&self, scenario: &Scenario) -> Told {
        let owners = self.owners;
        let teller = Teller { scenario, owners };
        match &self.fact {
            Fact::Plans(plans, ground) => {
                let [attack, defence] = Side::BOTH.map(|side| {
                    let verb = if owners[side as usize] == Owner::Marauders {
                        " fight "
                    } else {
                        " fights "
                    };
                    prose![
                        scenario.subject(owners[side as usize]),
                        verb,
                        plans[side as usize].words(),
                        "."
                    ]
                });
                news(prose![
                    attack,
                    " ",
                    defence,
                    tactical::ground_words(*ground)
                ])
            }
            Fact::Fire(round, phase) => (Tone::Item, teller.fire(*round, phase)),
            Fact::Fought(account) => news(teller.turning(account).then(teller.diagrams(account))),
        }
    }
}

struct Teller<'a> {
    scenario: &'a Scenario,
    owners: [Owner; 2],
}

impl Teller<'_> {
    fn name(&self, side: Side) -> Prose {
        self.scenario.mention(self.owners[side as usize])
    }

    fn fire(&self, round: usize, phase: &Phase) -> Prose {
        let whose = ["attacker", "defender"][phase.phasing as usize];
        let opening = prose!["Round ", round, ", the ", whose, "'s phase."];
        let volleys = phase.shots.chunk_by(|a, b| a.side == b.side);
        volleys.fold(opening, |prose, volley| {
            let shots = Vec::from_iter(volley.iter().map(|it| Shot {
                arm: it.aim.arm,
                needs: it.aim.needs,
                die: it.die,
            }));
            prose![
                prose,
                " ",
                self.name(volley[0].side).capitalised(),
                ": ",
                dice_of(&shots)
            ]
        })
    }

    fn turning(&self, account: &Account) -> Prose {
        let side = account.winner();
        let (winner, loser) = (self.name(side), self.name(side.other()));
        let [ours, theirs] = [side, side.other()].map(|it| account.opening.before[it as usize]);
        let cause = match account.turning() {
            Turning::Unopposed => prose!["nobody would fight for ", loser],
            Turning::Night => prose!["night fell before ", loser, " could carry the field"],
            Turning::BothSpent => {
                prose!["both armies were spent, and that leaves the field to the defender"]
            }
            Turning::Numbers => prose!["the numbers of ", winner, ", ", ours, " against ", theirs],
            Turning::Fire => prose![
                "the fire of ",
                winner,
                ", which ",
                loser,
                " could not stand"
            ],
            Turning::Advantage(advantage, with) => {
                let how = match advantage {
                    Advantage::Flank => " took the enemy in the flank",
                    Advantage::Tactic(Tactic::Hold) => " met an advance with steady ranks",
                    Advantage::Tactic(Tactic::Advance) => " caught the enemy on its way round",
                    Advantage::Tactic(Tactic::Flank) => " went round an enemy that held its ground",
                    Advantage::Cover => " fought from cover",
                    Advantage::Range => " cannonaded the enemy from afar",
                };
                let hits = count(account.hits(side).count() as u32, "hit");
                prose![winner, how, ", for ", with, " of ", hits]
            }
        };
        prose![Span::Strong("What turned the day:".into()), " ", cause, "."]
    }

    fn diagrams(&self, account: &Account) -> Prose {
        let artist = Artist {
            scenario: self.scenario,
            owners: self.owners,
            shown: &Side::BOTH,
            opening: &account.opening,
        };
        let caption = format!("Drawn up.{}", self.reserves(&account.opening));
        let mut diagrams = vec![artist.opening(caption)];
        let mut before = &account.opening;
        for (round, (phases, after)) in (1..).zip(&account.rounds) {
            let lost = Side::BOTH.map(|side| after.lost(side) - before.lost(side));
            let what = match lost {
                [0, 0] if phases.iter().all(|it| it.shots.is_empty()) => "No shot is fired".into(),
                [0, 0] => "Every shot misses".into(),
                _ => format!("Lost: {}", self.each(lost)),
            };
            let caption = format!("After round {round}. {what}.{}", self.reserves(after));
            diagrams.push(artist.draw(after, phases[0].fallen | phases[1].fallen, caption));
            before = after;
        }
        Prose(Vec::from_iter(
            diagrams.into_iter().map(|it| Span::Diagram(it.into())),
        ))
    }

    fn reserves(&self, battle: &Battle) -> String {
        match battle.board.reserves.each_ref().map(|it| it.len() as u32) {
            [0, 0] => String::new(),
            waiting => format!(" Yet to come up: {}.", self.each(waiting)),
        }
    }

    /// Such as "Austria 2, Sweden 1".
    fn each(&self, numbers: [u32; 2]) -> String {
        let sides = Side::BOTH.into_iter().zip(numbers).filter(|it| it.1 > 0);
        Vec::from_iter(sides.map(|(side, number)| format!("{} {number}", self.name(side))))
            .join(", ")
    }
}

pub fn tell_tactical_battle(
    referee: &mut Referee,
    engagement: Engagement,
    field: Field,
    plans: [BattlePlan; 2],
    account: Account,
    outcome: &Outcome,
) {
    let (clash, fort) = (&engagement.clash, engagement.fort());
    tell_opening(referee, clash, fort, field, outcome, true);
    let owners = engagement.owners();
    let mut tell = |fact| referee.announce(TacticalNews { owners, fact });
    tell(Fact::Plans(plans, account.opening.board.ground));
    for (round, (phases, _)) in (1..).zip(&account.rounds) {
        let fired = phases.iter().filter(|phase| !phase.shots.is_empty());
        fired.for_each(|phase| tell(Fact::Fire(round, phase.clone())));
    }
    tell_volleys(referee, clash, outcome);
    let fact = Fact::Fought(account.into());
    referee.announce(TacticalNews { owners, fact });
    tell_outcome(referee, clash, fort, field, outcome);
}
