//! Games without their types, so that the rest of the server can hold any of them.

use std::sync::Arc;

use super::case::{self, Case};
use super::drawing::BaseMap;
use super::editor::Editor;
use super::game::TypedGame;
use super::simulate::{self, Failure, StandingOrders, Tally};
use super::{
    About, Applied, Article, Edition, FileError, FileText, Game, Guide, HostOption, InForce,
    Options, Refusal, Rules, SealedText, SeatInfo, Seed, Words, bot,
};

type Loaded = Result<Arc<dyn Ruleset>, FileError>;

/// A line of the registry: one game that the server can referee.
pub struct Kind {
    pub about: &'static About,
    pub base_map: fn() -> Option<&'static BaseMap>,
    pub editor: fn() -> Option<&'static Editor>,

    shipped: fn(&Options) -> Result<&'static str, FileError>,
    load: fn(&FileText, &Options) -> Loaded,
}

impl Kind {
    pub const fn of<R: Rules>() -> Self {
        Self {
            about: R::ABOUT,
            base_map: R::base_map,
            editor: R::editor,
            shipped: R::shipped,
            load: |scenario, options| Ok(Arc::new(Erased(Arc::new(R::load(scenario, options)?)))),
        }
    }

    pub fn load(&self, scenario: &FileText, options: &Options) -> Loaded {
        (self.load)(scenario, options)
    }

    /// The scenario that ships for a game with these options.
    pub fn standard_scenario(&self, options: &Options) -> Result<FileText, FileError> {
        FileText::decode((self.shipped)(options)?.as_bytes())
    }

    /// The rules that case files are written for, whichever scenario a new game would have.
    pub fn for_cases(&self) -> Loaded {
        let scenario = FileText::decode(self.about.scenario.as_bytes())?;
        self.load(&scenario, &Options::new())
    }

    /// The same, with those of a host's options on that the case lists.
    pub fn for_case(&self, case: &Case) -> Loaded {
        let rules = self.for_cases()?;
        let listed = rules
            .options()
            .into_iter()
            .filter(|it| case.lists_option(&it.field.name));
        let options =
            Options::from_iter(listed.map(|it| (it.field.name.into_owned(), true.into())));
        if options.is_empty() {
            return Ok(rules);
        }
        let scenario = FileText::decode(self.about.scenario.as_bytes())?;
        self.load(&scenario, &options)
    }

    /// The rules with the scenario that ships for these options.
    pub fn standard(&self, options: &Options) -> Loaded {
        self.load(&self.standard_scenario(options)?, options)
    }
}

/// A game's rules with one scenario.
pub trait Ruleset: Send + Sync {
    fn about(&self) -> &'static About;

    fn guide(&self) -> &'static Guide;

    fn options(&self) -> Vec<HostOption>;

    fn edition(&self) -> Option<&Edition>;

    fn passage(&self, name: &str) -> Option<String>;

    /// The whole of the scenario's own rulebook, for reading before play.
    fn articles(&self) -> Vec<Article>;

    fn seats(&self) -> &[SeatInfo];

    /// The words that open an order, in full.
    fn verbs(&self) -> Vec<&'static str>;

    /// Whether `line` is well formed as an order. No position is consulted, so no secret is.
    fn proofread(&self, line: &str) -> Result<(), Refusal>;

    fn seals_text(&self) -> bool;

    /// The player's own words that `line` seals, as this version of the rules reads it.
    fn sealed_text(&self, line: &str, version: u32) -> Option<SealedText>;

    /// A new game, and what its first entry brought about.
    fn start(&self, seed: Seed) -> (Box<dyn Game>, Applied) {
        self.start_under(self.about().version(), seed)
    }

    /// The same for a game that was created with this version of the rules.
    fn start_under(&self, version: u32, seed: Seed) -> (Box<dyn Game>, Applied);

    fn restore(&self, seed: Seed, snapshot: &str) -> Result<Box<dyn Game>, serde_json::Error>;

    /// Plays a case file.
    fn referee(&self, case: &Case) -> Result<case::Outcome, FileError>;

    /// Has bots play one whole game, checking the invariants after each order.
    fn simulate(
        &self,
        seed: Seed,
        bots: &[bot::Style],
        standing: StandingOrders,
    ) -> Result<Tally, Failure>;
}

struct Erased<R>(Arc<R>);

impl<R: Rules> Ruleset for Erased<R> {
    fn about(&self) -> &'static About {
        R::ABOUT
    }

    fn guide(&self) -> &'static Guide {
        R::guide()
    }

    fn options(&self) -> Vec<HostOption> {
        self.0.options()
    }

    fn passage(&self, name: &str) -> Option<String> {
        self.0.passage(name)
    }

    fn edition(&self) -> Option<&Edition> {
        Some(self.0.table()?.edition())
    }

    fn articles(&self) -> Vec<Article> {
        self.0
            .table()
            .map_or_else(Vec::new, |table| table.articles())
    }

    fn seats(&self) -> &[SeatInfo] {
        self.0.seats()
    }

    fn verbs(&self) -> Vec<&'static str> {
        self.0.verbs()
    }

    fn proofread(&self, line: &str) -> Result<(), Refusal> {
        self.0.proofread(Words::order(line, InForce::default())?)
    }

    fn seals_text(&self) -> bool {
        self.0.table().is_some()
    }

    fn sealed_text(&self, line: &str, version: u32) -> Option<SealedText> {
        let words = Words::order(line, R::ABOUT.in_force(version));
        self.0.table()?.sealed_text(words.ok()?)
    }

    fn start_under(&self, version: u32, seed: Seed) -> (Box<dyn Game>, Applied) {
        let (game, applied) = TypedGame::start(Arc::clone(&self.0), version, seed);
        (Box::new(game), applied)
    }

    fn restore(&self, seed: Seed, snapshot: &str) -> Result<Box<dyn Game>, serde_json::Error> {
        Ok(Box::new(TypedGame {
            rules: Arc::clone(&self.0),
            first_seed: seed,
            now: serde_json::from_str(snapshot)?,
            history: None,
            told: None,
        }))
    }

    fn referee(&self, case: &Case) -> Result<case::Outcome, FileError> {
        case.play(&*self.0)
    }

    fn simulate(
        &self,
        seed: Seed,
        bots: &[bot::Style],
        standing: StandingOrders,
    ) -> Result<Tally, Failure> {
        simulate::play(&*self.0, seed, bots, standing)
    }
}
