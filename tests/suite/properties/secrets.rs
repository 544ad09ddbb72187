//! Two games that differ only in some seats' secrets look the same to everyone else.

use chancery::engine::bot::any_filling;
use chancery::engine::{Applied, Need, Position, Prompt, Seat};

use super::garbage::mutated;
use super::sight::{News, Sight};
use super::table::{Order, Table};
use super::{boxed, for_every_game, hre, westphalia};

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
    /// The ids of the seats that know it.
    pub known_to: &'static [&'static str],
    /// Makes it different in a snapshot's state, or leaves a state alone in which it cannot be.
    pub alter: fn(&mut serde_json::Value),
    /// Orders by which a seat, whose id replaces `{me}`, might try to find it out.
    pub probes: &'static [&'static str],
    /// Whether the public position shows that play may have brought it to light.
    pub shown: fn(before: &Position, now: &Position) -> bool,
}

impl Secrets {
    pub fn of(game: &str) -> &'static Self {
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
            assert_eq!(one.game.slip(seat), other.game.slip(seat));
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
    fn play_on(mut self, probes: &[&str], shown: impl Fn(&Table) -> bool) {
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
            if !self.send(&order, &shown) {
                return;
            }
        }
        self.assert_same_sights();
    }
}

#[test]
fn a_sealed_answer_is_hidden_until_its_question_is_settled() {
    const ENOUGH: u32 = 5;
    let games = for_every_game(8, |mut table, met| {
        let secrets = Secrets::of(met.game);
        if secrets.sealed.iter().all(|key| met.count(key) >= ENOUGH) {
            return;
        }
        table.play(|table, &Order { seat, .. }| {
            let Some(prompt) = secrets.question(table, seat) else {
                return;
            };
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
            let Some(second) =
                second.filter(|_| !last && met.count(prompt.key) < ENOUGH && alone())
            else {
                return;
            };
            let mut twins = Twins::new(table.fork(), table.fork(), |it| it == seat);
            let (one, other) = (twins.one.give(&first), twins.other.give(&second));
            twins.assert_same_news(&one, &other);
            twins.play_on(&[], |now| now.game.progress().question != progress.question);
            met.note(prompt.key);
        });
    });
    for met in games {
        for key in Secrets::of(met.game).sealed {
            met.at_least(2, key);
        }
    }
}

#[test]
fn a_private_offer_leaves_no_trace_for_others() {
    let games = for_every_game(2, |mut table, met| {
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
                twins.play_on(&[&probe], |_| false);
                met.note("an offer");
            }
        });
    });
    for met in games {
        met.with_deals_at_least(10, "an offer");
    }
}

#[test]
fn hands_decks_and_goals_are_hidden() {
    for_every_game(1, |table, met| {
        for hidden in Secrets::of(met.game).hidden {
            let mut numbers = table.seed.stream(hidden.name);
            for _ in 0..20 {
                let mut table = Table::new(&table.ruleset, numbers.below(u32::MAX).into());
                while met.count(hidden.name) < 6
                    && let Some(order) = table.next_order()
                {
                    if table.chance.one_in(30) && hides(&table, hidden) {
                        met.note(hidden.name);
                    }
                    table.give(&order);
                }
            }
            met.at_least(6, hidden.name);
        }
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
    let seats = table.ruleset.seats();
    let knows = |seat: Seat| hidden.known_to.contains(&seats[seat.index()].id.as_str());
    let before = table.game.view(None).position();
    let twins = Twins::new(table.fork(), table.restore(&snapshot.to_string()), knows);
    twins.play_on(hidden.probes, |now| {
        now.game.progress().winners.is_some()
            || (hidden.shown)(&before, &now.game.view(None).position())
    });
    true
}
