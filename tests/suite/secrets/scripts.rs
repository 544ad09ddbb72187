//! What is done in secret in each game.

use super::ledger::Role::{self, Former, Owner, Partner};

pub struct Script {
    pub game: &'static str,
    pub pack: Option<&'static str>,
    /// The owner's, the partner's, the rival's, and one that is left empty.
    pub seats: [&'static str; 4],
    /// The former player's steps, before the owner takes their seat.
    pub former: &'static [Step],
    /// The owner's steps of which others may learn that they were taken, and no more.
    pub noticed: &'static [Step],
    /// Those that must change nothing for others.
    pub unnoticed: &'static [Step],
    /// Those that need a later phase.
    pub later: &'static [Step],
    pub table_pages: &'static [&'static str],
    /// Outsiders' orders, whose refusals might tell of the owner's secrets.
    pub probes: &'static [&'static str],
    /// Secret figures, which the moderator tries to correct.
    pub figures: &'static [&'static str],
}

pub enum Step {
    /// The moderator moves the game on.
    Advance,
    /// Likewise, until the owner's default begins so.
    AdvanceTo(&'static str),
    /// An order, which must change its giver's view.
    Give(&'static str),
    /// The same, for one of the answers to the question about Austria's goal.
    Goal(usize),
    /// An order; the words that it makes a secret; and who may read them.
    Plant(&'static str, &'static str, &'static [Role]),
}

use Step::{Advance, AdvanceTo, Give, Goal, Plant};

pub static ALL: [&Script; 3] = [&WESTPHALIA, &HRE, &TABLE];

static WESTPHALIA: Script = Script {
    game: "westphalia",
    pack: None,
    seats: ["austria", "dutch", "sweden", "bavaria"],
    former: &[Plant(
        r#"offer promise austria "OldPromise"; with dutch"#,
        "OldPromise",
        &[Partner, Former],
    )],
    noticed: &[Goal(0)],
    unnoticed: &[
        Goal(1),
        Give("standing avoid moravia saxony"),
        Give("plan move bohemia saxony; halt"),
        Plant(
            r#"offer promise austria "NewPromise"; with dutch"#,
            "NewPromise",
            &[Partner, Owner],
        ),
    ],
    later: &[],
    table_pages: &[],
    probes: &["accept austria", "goal faith"],
    figures: &["austria.goal"],
};

static HRE: Script = Script {
    game: "hre",
    pack: None,
    seats: ["spain", "austria", "france", "bavaria"],
    former: &[Advance],
    noticed: &[],
    unnoticed: &[
        Give("bid savoy 8"),
        Give("standing defend 7"),
        Give("stand 75"),
        Give("plan march spinola to luxembourg"),
    ],
    later: &[
        AdvanceTo("ready"),
        Plant(
            r#"offer promise spain "NewPromise"; with austria"#,
            "NewPromise",
            &[Partner, Owner],
        ),
    ],
    table_pages: &["scores", "states", "forces"],
    probes: &["accept spain", "spain: cancel savoy"],
    figures: &[],
};

/// The pack is public, so it spells its card with an escape.
const PACK: &str = r#"format = 1
id = "walk"
seats = ["north", "south", "east", "west"]
phases = [{ id = "march" }, { id = "fight" }]
tracker = [{ id = "gold", scope = "seat", secret = true }]
deck = [{ id = "fate", cards = { "Kr\u0061kenCard" = 3 } }]
"#;

static TABLE: Script = Script {
    game: "table",
    pack: Some(PACK),
    seats: ["north", "south", "east", "west"],
    former: &[
        Give("seal all"),
        Plant(r#"file "OldOrders""#, "OldOrders", &[Former]),
    ],
    noticed: &[
        Plant("draw fate", "KrakenCard", &[Owner]),
        Plant("roll secret d6 + 918273640", "91827364", &[Owner]),
        Plant(r#"roll secret d6 "ForTheAmbush""#, "ForTheAmbush", &[Owner]),
        Plant("set gold 736251409", "736251409", &[Owner]),
        Plant(r#"file "FirstOrders""#, "FirstOrders", &[Owner]),
    ],
    unnoticed: &[Plant(r#"file "SecondOrders""#, "SecondOrders", &[Owner])],
    later: &[],
    table_pages: &[],
    probes: &["show 1", "play kr", "roll d6 + gold@north"],
    figures: &["north.gold", "north.hand.fate"],
};
