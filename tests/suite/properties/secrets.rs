//! Two games that differ only in some seats' secrets look the same to everyone else.

use chancery::engine::bot::any_filling;
use chancery::engine::{Applied, Need, Position, Prompt, Seat};

use super::garbage::mutated;
use super::setups::on_every_setup;
use super::sight::{News, Sight};
use super::table::{Order, Table};
use super::{Setup, boxed, hre, westphalia};

/// What a game's rulebook says is secret. The rules cannot be asked, since they are on trial.
pub struct Secrets {
    pub game: &'static str,
    /// The keys of the prompts whose answers are sealed.
    pub sealed: &'static [&'static str],
    /// The verbs that end a sealed order of several lines. That it has been ended is public.
    pub closing: &'static [&'static str],
    /// Whether the public position has just one sealed question open, as the property needs.
    pub one_at_a_time: fn(&Position) -> bool,
    pub hidden: &'static [Hidden],
}

/// A part of the state that is secret, such as a hand or the order of a deck.
pub struct Hidden {
    pub name: &'static str,
    /// Whether a game has it, by its first public position.
    pub exists: fn(&Position) -> bool,
    pub known_to: Option<Seat>,
    /// Makes it different in a snapshot's state, or leaves a state alone in which it cannot be.
    pub alter: fn(&mut serde_json::Value),
    /// Orders by which a seat, whose id replaces `{me}`, might try to find it out.
    pub probes: &'static [&'static str],
    /// The verbs by which its holder may show it, with no change in the position.
    pub shown_by: &'static [&'static str],
    /// Whether the public position shows that play may have brought it to light.
    pub shown: fn(before: &Position, now: &Position) -> bool,
}

impl Secrets {
    pub fn of(setup: &Setup) -> &'static Self {
        let game = setup.kind.about.id;
        let found = [&westphalia::SECRETS, &hre::SECRETS, &boxed::SECRETS]
            .into_iter()
            .find(|it| it.game == game);
        found.unwrap_or_else(|| panic!("list the secrets of {game} here"))
    }

    /// Whether `order` answers a sealed question.
    pub fn seals(&self, table: &Table, order: &Order) -> bool {
        let verb = order.text.split(' ').next();
        let answers = self.question(table, order.seat).map(|it| it.answers);
        (answers.iter().flatten()).any(|answer| answer.pattern.split(' ').next() == verb)
    }

    fn question(&self, table: &Table, seat: Seat) -> Option<Prompt> {
        let mut prompts = table.game.view(Some(seat)).bare_prompts().into_iter();
        let mut prompt = prompts.find(|prompt| self.sealed.contains(&prompt.key))?;
        let closes = |text: &str| text.split_whitespace().any(|it| self.closing.contains(&it));
        prompt.answers.retain(|answer| !closes(&answer.pattern));
        (!prompt.answers.is_empty()).then_some(prompt)
    }
}

/// Two games, and the readers who must not be able to tell them apart.
struct Twins {
    one: Table,
    other: Table,
    outsiders: Vec<Option<Seat>>,
}

impl Twins {
    fn new(one: Table, other: Table, knows: impl Fn(Seat) -> bool) -> Self {
        let mut outsiders = one.readers();
        outsiders.retain(|reader| !reader.is_some_and(&knows));
        Self {
            one,
            other,
            outsiders,
        }
    }

    /// Compares all that the public sees, and all that one outsider does.
    fn assert_same_sights(&mut self) {
        let Self { one, other, .. } = self;
        assert_eq!(one.game.progress(), other.game.progress());
        for &seat in self.outsiders.iter().flatten() {
            assert_eq!(one.game.undoable(seat), other.game.undoable(seat));
        }
        for reader in [
            None,
            *one.chance.pick(&self.outsiders[1..]).unwrap_or(&None),
        ] {
            assert_eq!(Sight::of(one, reader), Sight::of(other, reader));
        }
    }

    fn assert_same_news(&self, one: &Applied, other: &Applied) {
        for &reader in &self.outsiders {
            assert_eq!(News::of(one, reader), News::of(other, reader));
        }
    }

    /// Sends `order` to both games, and says whether the secret is still kept after it.
    fn send(&mut self, order: &Order, shown: &impl Fn(&Table) -> bool) -> bool {
        let (one, other) = (self.one.try_to(order), self.other.try_to(order));
        let outsider = self.outsiders.contains(&Some(order.seat));
        if outsider {
            assert_eq!(one.as_ref().err(), other.as_ref().err(), "{order:?}");
        }
        match (one, other) {
            _ if shown(&self.one) || shown(&self.other) => return false,
            (Ok(one), Ok(other)) => self.assert_same_news(&one, &other),
            (Err(_), Err(_)) => {}
            // Those in the know may give their secret away by what they do.
            _ => return false,
        }
        true
    }

    /// Plays on alike in both games, with bad orders among the good, until the secret is `shown`.
    fn play_on(mut self, probes: &[&str], shown_by: &[&str], shown: impl Fn(&Table) -> bool) {
        self.assert_same_sights();
        let outsiders: Vec<Seat> = self.outsiders.iter().flatten().copied().collect();
        if let Some(&seat) = self.one.chance.pick(&outsiders) {
            let me = self.one.ruleset.seats()[seat.index()].id.clone();
            for probe in probes {
                let probe = Order::new(seat, probe.replace("{me}", &me));
                assert!(self.send(&probe, &shown), "{probe:?}");
            }
        }
        for _ in 0..12 {
            let Some(mut order) = self.one.next_order() else {
                return;
            };
            if self.one.chance.one_in(4) {
                order.text = mutated(&order.text, &order.text, &mut self.one.chance);
            }
            let shows = !outsiders.contains(&order.seat)
                && shown_by.iter().any(|verb| order.text.starts_with(verb));
            if shows || !self.send(&order, &shown) {
                return;
            }
        }
        self.assert_same_sights();
    }
}

on_every_setup!(a_sealed_answer_is_hidden_until_its_question_is_settled);
fn a_sealed_answer_is_hidden_until_its_question_is_settled(setup: &Setup) {
    let secrets = Secrets::of(setup);
    let wanted = Vec::from_iter(secrets.sealed.iter().map(|&key| (5, key)));
    setup.play(3, &wanted, |mut table, met| {
        table.play(|table, &Order { seat, .. }| {
            let Some(prompt) = secrets.question(table, seat) else {
                return;
            };
            // Each kind of question is tried always while it is new, and now and then after.
            let tried = met.count(prompt.key);
            if tried >= 5 && !table.chance.one_in(tried) {
                return;
            }
            let mut answer = || {
                let answer = table.chance.pick(&prompt.answers).unwrap();
                Order::new(seat, any_filling(answer, &mut table.chance))
            };
            let first = answer();
            let second = std::iter::repeat_with(answer)
                .take(20)
                .find(|it| it.text != first.text);
            let progress = table.game.progress();
            let last = prompt.need == Need::Owed && progress.awaiting.len() == 1;
            let alone = || (secrets.one_at_a_time)(&table.game.view(None).position());
            let Some(second) = second.filter(|_| !last && alone()) else {
                return;
            };
            let mut twins = Twins::new(table.fork(), table.fork(), |it| it == seat);
            let (one, other) = (twins.one.give(&first), twins.other.give(&second));
            twins.assert_same_news(&one, &other);
            twins.play_on(&[], &[], |now| {
                now.game.progress().question != progress.question
            });
            met.note(prompt.key);
        });
    });
}

on_every_setup!(a_private_offer_leaves_no_trace_for_others, with_deals);
fn a_private_offer_leaves_no_trace_for_others(setup: &Setup) {
    let wanted = [(10, "an offer")];
    setup.play(2, &wanted, |mut table, met| {
        table.play(|table, _| {
            let proposer = table.any_seat();
            if (table.chance.one_in(25) || met.count("an offer") < 10)
                && let Some(offer) = table.private_offer(proposer)
            {
                let mut busy = table.fork();
                let applied = busy.give(&offer);
                let view = busy.game.view(Some(proposer));
                let made = view.deals().unwrap().offers().pop().unwrap();
                let twins = Twins::new(table.fork(), busy, |it| made.deal.parties.contains(it));
                twins.assert_same_news(&Applied::default(), &applied);
                let probe = format!("accept {}", made.code);
                // A later offer can get this code in the other game, and a party that accepts it strikes this one.
                twins.play_on(&[&probe], &[&probe], |_| false);
                met.note("an offer");
            }
        });
    });
}

on_every_setup!(hands_decks_and_goals_are_hidden);
fn hands_decks_and_goals_are_hidden(setup: &Setup) {
    let start = Table::new(&setup.rules(), 0).game.view(None).position();
    let hidden = Secrets::of(setup).hidden.iter();
    let hidden = Vec::from_iter(hidden.filter(|it| (it.exists)(&start)));
    assert!(!hidden.is_empty());
    let wanted = Vec::from_iter(hidden.iter().map(|it| (6, it.name)));
    setup.play(2, &wanted, |mut table, met| {
        table.play(|table, _| {
            for hidden in &hidden {
                let seldom = 30 * (1 + met.count(hidden.name) / 6);
                if table.chance.one_in(seldom) && hides(table, hidden) {
                    met.note(hidden.name);
                }
            }
        });
    });
}

/// Tries the game against a twin in which `hidden` differs, if there can be one.
fn hides(table: &Table, hidden: &Hidden) -> bool {
    let mut snapshot: serde_json::Value = serde_json::from_str(&table.game.snapshot()).unwrap();
    let original = snapshot.clone();
    (hidden.alter)(&mut snapshot["state"]);
    if snapshot == original {
        return false;
    }
    let knows = |seat| hidden.known_to == Some(seat);
    let before = table.game.view(None).position();
    let twins = Twins::new(table.fork(), table.restore(&snapshot.to_string()), knows);
    twins.play_on(hidden.probes, hidden.shown_by, |now| {
        now.game.progress().winners.is_some()
            || (hidden.shown)(&before, &now.game.view(None).position())
    });
    true
}
