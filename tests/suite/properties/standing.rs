//! Standing orders: whatever a form offers is taken, and whatever they answer is legal.

use chancery::engine::bot::Style::Sensible;
use chancery::engine::bot::any_filling;
use chancery::engine::simulate::StandingOrders;
use chancery::engine::standing::{self, Book, Forms, GameInPlay, IfRefused};
use chancery::engine::{Answer, Author, Entry, Progress, Refusal, Seat, View};

use super::setups::on_every_setup;
use super::table::{Order, Table};
use super::{Met, Setup};

const MOST_FORMS: usize = 3;

struct Kept<'a> {
    table: Table,
    books: Vec<Book>,
    met: &'a mut Met,
}

impl GameInPlay for Kept<'_> {
    fn progress(&self) -> Option<Progress> {
        Some(self.table.game.progress())
    }

    fn view(&self, seat: Seat) -> Option<Box<dyn View>> {
        Some(self.table.game.view(Some(seat)))
    }

    fn book(&mut self, seat: Seat) -> Option<&mut Book> {
        self.books.get_mut(seat.index())
    }

    fn give(&mut self, seat: Seat, order: &str) -> Result<(), Refusal> {
        let (by, text) = (Author::Standing, order.to_owned());
        self.table.game.apply(&Entry::Orders { seat, by, text })?;
        self.met.note("answered");
        Ok(())
    }

    fn tell(&mut self, _: Seat, _: IfRefused, news: &str) {
        assert!(
            news.starts_with("Your plan") || news.contains("finances leaves this question to you"),
            "only a plan can stop: {news}"
        );
        self.met.note("stopped");
    }
}

impl Kept<'_> {
    /// Tries a few forms of one topic, and keeps what one of them sets.
    fn fill_in_a_form(&mut self, seat: Seat) -> Option<()> {
        let view = self.table.game.view(Some(seat));
        let book = &mut self.books[seat.index()];
        book.tidy(&*view);
        let mut topics = view.standing()?.topics(book, Forms::Unwanted);
        let index = self.table.chance.below(topics.len() as u32) as usize;
        if topics.get(index)?.is_plan || topics[index].answers.is_empty() {
            topics = view.standing()?.topics(book, Forms::Wanted);
        }
        let topic = &topics[index];
        let mut outcomes = Vec::new();
        // A plan can have scores of next steps.
        let skipped = self.table.chance.below(topic.answers.len().max(1) as u32);
        let answers = topic.answers.iter().cycle().skip(skipped as usize);
        for answer in answers.take(topic.answers.len().min(MOST_FORMS)) {
            let text = any_filling(answer, &mut self.table.chance);
            let (mut fork, mut book) = (None, book.clone());
            let mut is_set_by = |text: &str, book: &mut Book| {
                let rest = book
                    .amend(&*view, text)
                    .unwrap_or_else(|why| panic!("{text}: {why}"));
                // A game may keep a setting itself, and take it as an ordinary order.
                let changed = rest.text.map(|text| {
                    let table = fork.get_or_insert_with(|| self.table.fork());
                    table.give(&Order::new(seat, text));
                    table.game.view(Some(seat))
                });
                let view = changed.as_ref().unwrap_or(&view);
                let topics = view.standing().unwrap().topics(book, Forms::Unwanted);
                topics
                    .iter()
                    .any(|it| it.key == topic.key && !it.set.is_empty())
            };
            assert!(is_set_by(&text, &mut book), "{text}");
            outcomes.push(book.clone());
            assert!(!is_set_by(&topic.clear, &mut book), "{}", topic.clear);
        }
        *book = self.table.chance.pick(&outcomes)?.clone();
        Some(())
    }

    /// Ticking "from now on" must set something that gives the same answer to the same question.
    fn tick_each_box(&mut self, seat: Seat) {
        let view = self.table.game.view(Some(seat));
        for answer in view.prompts().into_iter().flat_map(|it| it.answers) {
            let Some(habit) = &answer.from_now_on else {
                continue;
            };
            // The same draws fill in both.
            let fill = |pattern: &str| {
                let form = Answer {
                    pattern: pattern.to_owned(),
                    ..answer.clone()
                };
                any_filling(&form, &mut self.table.seed.stream(&answer.label))
            };
            let text = format!("{}\n{}", fill(&answer.pattern), fill(&habit.pattern));
            let mut book = Book::default();
            let rest = book
                .amend(&*view, &text)
                .unwrap_or_else(|why| panic!("{text}: {why}"));
            if let Some(reply) = view.standing().unwrap().consult(&mut book) {
                assert_eq!(Some(reply.order), rest.text, "{text}");
                self.met.note("habit");
            }
        }
    }
}

on_every_setup!(
    whatever_a_standing_form_offers_is_accepted_and_answers_legally,
    with_deals
);
fn whatever_a_standing_form_offers_is_accepted_and_answers_legally(setup: &Setup) {
    let wanted = [(20, "answered"), (20, "habit")];
    setup.play(4, &wanted, |table, met| {
        let mut kept = Kept {
            books: vec![Book::default(); table.seats().len()],
            table,
            met,
        };
        while let Some(order) = kept.table.next_order() {
            kept.tick_each_box(order.seat);
            kept.table.give(&order);
            let seat = kept.table.any_seat();
            kept.fill_in_a_form(seat);
            standing::answer_all(&mut kept);
        }
    });
}

on_every_setup!(
    standing_orders_spare_sensible_bots_two_waits_in_five,
    with_deals
);
fn standing_orders_spare_sensible_bots_two_waits_in_five(setup: &Setup) {
    setup.play(2, &[], |table, _| {
        let waits = |standing| {
            table
                .ruleset
                .simulate(table.seed, &[Sensible], standing)
                .unwrap()
                .waits
        };
        let (with, without) = (waits(StandingOrders::Used), waits(StandingOrders::Unused));
        assert!(with * 5 <= without * 3, "{with} against {without}");
    });
}
