//! A game driven as the service drives it, with checks on every order.

use std::sync::Arc;

use chancery::engine::bot::Style;
use chancery::engine::standing::{self, Book, Forms, GameInPlay, IfRefused};
use chancery::engine::{Author, Chance, Entry, Game, Progress, Refusal, Ruleset, Seat, Seed, View};

pub struct Table {
    pub rules: Arc<dyn Ruleset>,
    pub game: Box<dyn Game>,
    seed: Seed,
    books: Vec<Book>,
}

impl Table {
    pub fn new(rules: &Arc<dyn Ruleset>, seed: Seed) -> Self {
        Self {
            rules: Arc::clone(rules),
            game: rules.start(seed).0,
            seed,
            books: vec![Book::default(); rules.seats().len()],
        }
    }

    /// The same game, as it would come back from the store.
    pub fn copy(&self) -> Self {
        let snapshot = self.game.snapshot();
        let game = self.rules.restore(self.seed, &snapshot).unwrap();
        assert_eq!(game.snapshot(), snapshot);
        Self {
            rules: Arc::clone(&self.rules),
            game,
            seed: self.seed,
            books: self.books.clone(),
        }
    }

    /// The first seat that owes an answer, or else the first seat.
    pub fn awaited(&self) -> Seat {
        let mut awaited = self.game.progress().awaiting.iter();
        awaited.next().unwrap_or(Seat(0))
    }

    /// A refused entry changes nothing.
    pub fn enter(&mut self, entry: &Entry) -> Result<(), Refusal> {
        let before = self.game.snapshot();
        self.game.apply(entry).map(drop).inspect_err(|refusal| {
            assert!(!refusal.reason.is_empty());
            assert_eq!(self.game.snapshot(), before, "{refusal}");
        })
    }

    /// Takes a player's text, and then whatever the standing orders answer.
    pub fn send(&mut self, seat: Seat, text: &str) -> Result<(), Refusal> {
        let before = &self.books[seat.index()];
        let mut book = before.clone();
        let rest = book.amend(&*self.game.view(Some(seat)), text);
        assert!(rest.is_ok() || book == *before);
        if let Some(text) = rest?.text {
            let by = Author::Player;
            self.enter(&Entry::Orders { seat, by, text })?;
        }
        self.books[seat.index()] = book;
        standing::answer_all(self);
        Ok(())
    }

    /// An awaited seat always has an answer, and what the game offers it is legal.
    pub fn let_a_bot_play(&mut self, chance: &mut Chance) {
        let awaited: Vec<_> = self.game.progress().awaiting.iter().collect();
        let Some(&seat) = chance.pick(&awaited) else {
            return;
        };
        let view = self.game.view(Some(seat));
        let style = match chance.one_in(2) {
            true => Style::Random,
            false => Style::Sensible,
        };
        let text = style.orders(&*view, seat, self.rules.seats(), chance);
        let text = text.unwrap_or_else(|| view.bare_prompts().remove(0).default);
        if let Err(refusal) = self.give(seat, &text) {
            panic!("“{text}” was offered, and refused: {refusal}");
        }
    }

    /// All that the awaited seat's pages would ask for.
    pub fn look_round(&self) {
        let seat = self.awaited();
        let view = self.game.view(Some(seat));
        look(&*view);
        if let Some(standing) = view.standing() {
            standing.topics(&self.books[seat.index()], Forms::Wanted);
        }
    }

    /// Every seat's standing orders can be read back.
    pub fn read_books(&self) {
        for (seat, book) in (0..).zip(&self.books).filter(|(_, it)| !it.is_empty()) {
            let view = self.game.view(Some(Seat(seat)));
            view.standing().unwrap().topics(book, Forms::Wanted);
        }
    }
}

impl GameInPlay for Table {
    fn progress(&self) -> Option<Progress> {
        Some(self.game.progress())
    }

    fn view(&self, seat: Seat) -> Option<Box<dyn View>> {
        Some(self.game.view(Some(seat)))
    }

    fn book(&mut self, seat: Seat) -> Option<&mut Book> {
        self.books.get_mut(seat.index())
    }

    fn give(&mut self, seat: Seat, order: &str) -> Result<(), Refusal> {
        let (by, text) = (Author::Standing, order.to_owned());
        self.game.apply(&Entry::Orders { seat, by, text }).map(drop)
    }

    fn tell(&mut self, _: Seat, _: IfRefused, _: &str) {}
}

/// Asks a view for all that it can show.
pub fn look(view: &dyn View) {
    view.phase();
    view.awaited();
    view.position();
    view.figures();
    view.prompts();
    view.host_prompts();
    view.articles();
    view.worksheets();
    view.panels();
    view.map();
    view.deals().map(|deals| deals.offers());
    for (id, _) in view.table_pages() {
        assert!(view.table_page(id).is_some());
    }
}
