//! Battles taken from games between sensible bots. Playing those takes minutes, so they are kept in
//! a file, one to a line: `GROUND | ATTACKER | DEFENDER`.
//!
//! The ground is `clear`, `river`, `slope` or `wall`, and then any forests. A side is its rating, its
//! `stand` or 0 if it never breaks, and a letter for each unit as in a drawing, with `2` for 2 SP.

use crate::engine::drawing::diagram::ObstacleKind::{self, River, Slope, Wall};
use crate::engine::{Author, Entry, Game, Kind, Options, Secret};
use crate::games::hre::war::battle::Fighter;
use crate::games::hre::war::tactical::picture::letter;
use crate::games::hre::war::tactical::{Battlefield, Formation, Prospect, Square};
use crate::games::hre::war::{Field, Force, Question};
use crate::games::hre::{Arm, HolyRomanEmpire, Scenario, Situation, State};

pub const BATTLES: usize = 2000;
const FILE: &str = include_str!("battles.txt");
const OBSTACLES: [(&str, Option<ObstacleKind>); 4] = [
    ("clear", None),
    ("river", Some(River)),
    ("slope", Some(Slope)),
    ("wall", Some(Wall)),
];

pub fn scenario(options: &Options) -> Scenario {
    let text = Kind::of::<HolyRomanEmpire>().standard_scenario(options);
    Scenario::load(&text.unwrap(), options).unwrap()
}

/// Each battle, with its ground as 6.6 would see it.
pub fn read(scenario: &Scenario) -> Vec<(Prospect, Field)> {
    let battle = |line: &str| {
        let [ground, attacker, defender] = Vec::from_iter(line.split(" | "))[..] else {
            panic!("{line}");
        };
        let obstacle = OBSTACLES.iter().find(|it| ground.starts_with(it.0));
        let ground = Battlefield {
            obstacle: obstacle.unwrap().1,
            forests: ground.split(' ').filter_map(Square::named).collect(),
        };
        let field = Field {
            forest: !ground.forests.is_empty(),
            crossing: ground.obstacle == Some(River),
            mountain: ground.obstacle == Some(Slope),
            storm: ground.obstacle == Some(Wall),
            guns_fire_twice: true,
        };
        let prospect = Prospect {
            ground,
            forces: [attacker, defender].map(|side| read_force(scenario, side)),
            rounds: scenario.tactical.rounds,
            formations: [&Formation::ALL; 2],
        };
        (prospect, field)
    };
    FILE.lines().map(battle).collect()
}

fn read_force(scenario: &Scenario, text: &str) -> Force {
    let [rating, stand, units] = Vec::from_iter(text.split(' '))[..] else {
        panic!("{text}");
    };
    let fighters = units.char_indices().filter_map(|(index, sign)| {
        let arm = Arm::ALL.into_iter().find(|&arm| letter(arm) == sign)?;
        Some(Fighter {
            arm,
            value: scenario.arms[arm].value,
            strength: 1 + u32::from(units[index + 1..].starts_with('2')),
            unit: None,
        })
    });
    Force {
        fighters: fighters.collect(),
        rating: rating.parse().unwrap(),
        stand: Some(stand.parse().unwrap()).filter(|&percent| percent > 0),
        ..Force::default()
    }
}

fn line(Prospect { ground, forces, .. }: &Prospect) -> String {
    let obstacle = OBSTACLES.iter().find(|it| it.1 == ground.obstacle);
    let forests = String::from_iter(ground.forests.iter().map(|it| format!(" {it}")));
    let [attacker, defender] = forces.each_ref().map(|force| {
        let unit = |it: &Fighter| {
            format!(
                "{}{}",
                letter(it.arm),
                if it.strength > 1 { "2" } else { "" }
            )
        };
        let units = String::from_iter(force.fighters.iter().map(unit));
        format!("{} {} {units}", force.rating, force.stand.unwrap_or(0))
    });
    format!(
        "{}{forests} | {attacker} | {defender}\n",
        obstacle.unwrap().0
    )
}

/// The battle that the game waits to have planned.
fn waiting(scenario: &Scenario, game: &dyn Game) -> Option<Prospect> {
    let mut snapshot: serde_json::Value = serde_json::from_str(&game.snapshot()).unwrap();
    let state: State = serde_json::from_value(snapshot["state"].take()).unwrap();
    let now = Situation::new(scenario, &state.realm);
    let Question::Plan(engagement) = now.realm.campaign.question else {
        return None;
    };
    Some(engagement.prospect(now, |power| Some(&state.secrets[power].preferences)))
}

#[test]
fn the_file_is_read_as_it_was_written() {
    let battles = read(&scenario(&Options::new()));
    let text = String::from_iter(battles.iter().map(|(battle, _)| line(battle)));
    assert!(text == FILE);
}

#[test]
#[ignore = "it plays thousands of whole games"]
fn print_a_new_sample() {
    let options = Options::from([("tactical-battles".into(), true.into())]);
    let rules = Kind::of::<HolyRomanEmpire>().standard(&options).unwrap();
    let (scenario, mut lines) = (scenario(&options), Vec::new());
    let mut seeds = (1..).map(|number| Secret(format!("battles/{number}")).seed([]));
    while lines.len() < BATTLES {
        let seed = seeds.next().unwrap();
        let ((mut game, _), mut chance) = (rules.start(seed), seed.stream("bots"));
        let mut seats = rules.seats().iter().map(|info| info.seat).cycle();
        while let Some(seat) = seats.next().filter(|_| game.progress().winners.is_none()) {
            let Some(text) = game.view(Some(seat)).advice(&mut chance) else {
                continue;
            };
            // The last plan to come in, so that a battle counts once and a withdrawal not at all.
            if game.progress().awaiting.len() == 1 && text.contains("fight ") {
                lines.extend(waiting(&scenario, &*game).as_ref().map(line));
            }
            let by = Author::Bot;
            game.apply(&Entry::Orders { seat, by, text }).unwrap();
        }
    }
    println!("\n{}", lines[..BATTLES].concat());
}
