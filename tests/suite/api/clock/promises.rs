//! What the clock promises, judged from what players can see before and after one move.

use std::collections::BTreeSet;

use serde_json::Value;

use super::*;

/// The real clock runs on beside the one that the test moves.
const SLACK: SignedDuration = SignedDuration::from_mins(2);

#[derive(Clone, Debug)]
pub enum Move {
    Wait(SignedDuration),
    Outage(SignedDuration),
    /// A seat gives the default answer itself.
    Answer(String),
    Order(String, String),
    TakeBack(String),
    Away(String, Option<Timestamp>),
    Vote(String, bool),
    Replace(String),
    Join(String),
    Advance,
    Act(Value),
}

pub struct Moment {
    pub now: Timestamp,
    pub view: Value,
    lines: Vec<String>,
    /// How many notices have been addressed to players.
    notices: u32,
    /// The deadline as stored, which a pause hides, and when the pause began. A silence has
    /// neither, since it ends with a whole period.
    stopped: Option<(Timestamp, Timestamp)>,
}

impl Moment {
    pub async fn of(server: &Server, table: &Table) -> Self {
        let timer: String = server.database().value("SELECT timer FROM games");
        let timer: Value = serde_json::from_str(&timer).unwrap();
        Self {
            now: now(server),
            view: table.view("stranger").await,
            lines: lines(server, table),
            notices: server
                .count("SELECT coalesce(max(seq), 0) FROM notices WHERE player IS NOT NULL"),
            stopped: (time(&timer["due"]).zip(time(&timer["pause"]["since"])))
                .filter(|_| timer["pause"]["cause"] != "silence"),
        }
    }

    pub fn deadline(&self) -> Option<Timestamp> {
        time(&self.view["deadline"])
    }

    pub fn seats(&self, field: &str) -> Vec<String> {
        serde_json::from_value(self.view[field].clone()).unwrap()
    }

    fn is_playing(&self) -> bool {
        self.view["status"] == "playing"
    }

    fn at_table(&self) -> bool {
        self.view["game"] == "table"
    }

    /// What one deadline covers.
    fn step(&self) -> &Value {
        &self.view[if self.at_table() {
            "report"
        } else {
            "question"
        }]
    }

    fn chairs(&self) -> impl Iterator<Item = &Value> {
        self.view["seats"].as_array().unwrap().iter()
    }

    /// Those who would be given a default if the deadline passed now.
    fn bound(&self) -> impl Iterator<Item = &Value> {
        let among = |list: &Value, id| list.as_array().unwrap().contains(id);
        self.chairs().filter(move |chair| {
            let busy = self.at_table() && !among(&self.view["position"]["done"], &chair["id"]);
            chair["bot"] == false && (busy || among(&self.view["awaiting"], &chair["id"]))
        })
    }

    fn last_return(&self) -> Option<Timestamp> {
        self.bound().filter_map(|it| time(&it["away_until"])).max()
    }

    fn awaits_empty_seat(&self) -> bool {
        self.bound().any(|chair| chair["player"].is_null())
    }
}

pub struct Change<'a> {
    /// Before the move before this one.
    pub earlier: &'a Moment,
    pub before: &'a Moment,
    pub chosen: &'a Move,
    pub accepted: bool,
    pub after: &'a Moment,
}

type Kept = Result<(), String>;
type Met = BTreeSet<&'static str>;

fn promise(kept: bool, promise: &str) -> Kept {
    kept.then_some(()).ok_or_else(|| promise.to_owned())
}

impl Change<'_> {
    pub fn lines(&self) -> &[String] {
        &self.after.lines[self.before.lines.len()..]
    }

    fn says(&self, words: &str) -> bool {
        self.lines().iter().any(|line| line.contains(words))
    }

    fn same_step(&self) -> bool {
        self.before.step() == self.after.step()
    }

    pub fn check(&self, met: &mut Met) -> Kept {
        if !self.accepted {
            return promise(
                self.before.view == self.after.view,
                "a refusal changes nothing",
            );
        }
        if self.after.view["status"] == "finished" {
            return promise(
                self.after.deadline().is_none(),
                "a finished game has no deadline",
            );
        }
        self.always(met)?;
        self.announcements()?;
        self.expiry(met)?;
        self.players_buy_no_time(met)?;
        self.breaks(met)
    }

    fn always(&self, met: &mut Met) -> Kept {
        let (at, due) = (self.after, self.after.deadline());
        let people = at.chairs().filter(|it| it["player"].is_string()).count();
        promise(
            at.seats("votes").len() <= people / 2,
            "a majority takes effect",
        )?;
        promise(
            due.is_none_or(|due| due > at.now - SLACK),
            "no deadline is left to pass unnoticed",
        )?;
        if let Some((due, back)) = due.zip(at.last_return()) {
            met.extend((back > at.now).then_some("absence"));
            promise(due > back, "no deadline falls in an absence")?;
        }
        if at.awaits_empty_seat() {
            met.insert("empty seat");
            return promise(due.is_none(), "an empty seat has no deadline");
        }
        let paced = at.view["pace"]["schedule"]["kind"] != "none";
        let running = at.is_playing() && at.view["overdue"] == false;
        promise(
            due.is_some() || !(paced && running),
            "a pace gives a deadline",
        )
    }

    fn announcements(&self) -> Kept {
        let (old, new) = (self.before.deadline(), self.after.deadline());
        if !self.same_step() {
            return Ok(());
        }
        let dated = |line: &&String| line.contains("deadline") && line.contains("UTC");
        let dates = Vec::from_iter(self.lines().iter().filter(dated));
        let is_true = |line: &&String| new.is_some_and(|due| line.contains(&in_utc(due)));
        promise(
            dates.iter().all(is_true),
            "the date in the report is the deadline",
        )?;
        match new {
            _ if new == old => Ok(()),
            Some(_) => {
                promise(dates.len() == 1, "a new deadline is in the report, once")?;
                promise(
                    self.after.notices > self.before.notices,
                    "players are told of it",
                )
            }
            None => {
                let causes = ["pause", "The game waits for them", "no deadline"];
                promise(
                    causes.iter().any(|it| self.says(it)),
                    "no deadline just vanishes",
                )
            }
        }
    }

    fn expiry(&self, met: &mut Met) -> Kept {
        let (before, after) = (self.before, self.after);
        let (waited, defaulted) = (
            matches!(self.chosen, Move::Wait(_)),
            self.says("gave no answer"),
        );
        let passed = |by| waited && before.deadline().is_some_and(|due| due + by <= after.now);
        if !passed(SignedDuration::ZERO) {
            let moved_on = matches!(self.chosen, Move::Advance);
            promise(!self.says("deadline passes"), "no deadline passes early")?;
            promise(moved_on || !defaulted, "nobody is defaulted early")?;
            return promise(
                !waited || before.deadline() == after.deadline(),
                "waiting moves no deadline",
            );
        }
        let (case, true_to_its_word) = if self.says("is extended once") {
            (
                "extended",
                self.same_step() && !defaulted && after.deadline() > Some(after.now),
            )
        } else if self.says("The game waits for them") {
            ("overdue", !defaulted && after.view["overdue"] == true)
        } else if self.says("pauses itself") {
            ("silence", !defaulted && !after.is_playing())
        } else if self.says("The deadline passes.") {
            ("default", defaulted && !self.same_step())
        } else {
            return promise(!passed(SLACK / 4), "a deadline that passes is acted on");
        };
        met.insert(case);
        promise(
            true_to_its_word,
            "what is said of a missed deadline happens",
        )
    }

    fn players_buy_no_time(&self, met: &mut Met) -> Kept {
        let (from, after) = match self.chosen {
            Move::TakeBack(_) if !self.same_step() => (self.earlier, self.after),
            Move::Answer(_) | Move::Order(..) | Move::TakeBack(_) | Move::Vote(..)
                if self.same_step() =>
            {
                (self.before, self.after)
            }
            _ => return Ok(()),
        };
        let excuses = |at: &Moment| (at.last_return(), at.awaits_empty_seat(), at.is_playing());
        if excuses(from) != excuses(after) || from.deadline().is_none() {
            return Ok(());
        }
        met.extend(self.says("sealed orders").then_some("sealed round"));
        met.extend((!self.same_step()).then_some("taken back"));
        promise(
            from.deadline() == after.deadline(),
            "no order, vote or taking back moves a deadline",
        )
    }

    fn breaks(&self, met: &mut Met) -> Kept {
        let (before, after) = (self.before, self.after);
        let (case, stood) = match self.chosen {
            Move::Outage(_) => ("outage", before.deadline().map(|due| (due, before.now))),
            _ => ("resumed", before.stopped),
        };
        let Some(((old, since), new)) = stood.zip(after.deadline()).filter(|_| self.same_step())
        else {
            return Ok(());
        };
        if after.last_return().is_some() || before.last_return().is_some() {
            return Ok(());
        }
        met.insert(case);
        let (lost, added) = (after.now.duration_since(since), new.duration_since(old));
        let (had, has) = (old.duration_since(since), new.duration_since(after.now));
        promise(
            !self.says("given back") || added >= lost - SLACK,
            "time said to be given back is",
        )?;
        if after.view["pace"]["schedule"]["kind"] != "daily" {
            return promise(
                (added - lost).abs() < SLACK,
                "a break gives back what it took",
            );
        }
        promise(
            has >= had.min(HOUR * 12) - SLACK,
            "a daily deadline leaves a fair time",
        )?;
        promise(
            lost >= HOUR || added <= lost + SLACK,
            "a short break adds no day",
        )
    }
}
