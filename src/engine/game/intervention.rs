//! The entries in the journal that are no player's: a moderator's, and the server's own.

use super::{Applied, Game, TypedGame};
use crate::engine::dice::Source;
use crate::engine::{Audience, Context, Refusal, Rules, Secret, Span, Tone, list};
use crate::prose;

/// How many of the places whose dice have been seen a taking back names.
const PLACES_NAMED: usize = 20;
/// More than a game can have been asked since its backup.
const LOST_QUESTIONS: u32 = 100_000;

impl<R: Rules> TypedGame<R> {
    /// Carries out an act that everyone learns of and nobody can take back.
    pub(super) fn intervene(
        &mut self,
        act: impl FnOnce(&R, &mut R::State, &mut Context<R::State, R::Event>) -> Result<(), Refusal>,
    ) -> Result<Applied, Refusal> {
        let mut source = Source::Seeded(self.seed());
        let mut cx = self.context(&mut source);
        let mut state = self.now.state.clone();
        act(&self.rules, &mut state, &mut cx)?;
        self.replace_state(state);
        self.now.undo = None;
        Ok(Applied {
            noticed: Some(Audience::Public),
            ..self.publish(cx)
        })
    }

    /// The report under way is fixed as it stands, and the phase begins again in a new one.
    pub(super) fn rewind(&mut self, report: u32) -> Result<Applied, Refusal> {
        let history = self
            .history
            .as_ref()
            .ok_or_else(|| Refusal::new("The game must be replayed first"))?;
        let opening = history.opening(report)?;
        let seen = dice_seen(&history.rolled_since(opening));
        let restored_since = history.restored_since(opening);
        let (mut state, reached_under) = (opening.state.clone(), opening.rules_version);
        let mut source = Source::Seeded(self.seed());
        let cx = self.context(&mut source);
        if let Some(table) = self.rules.table() {
            table.carry_back(&mut state, &self.now.state, &cx);
        }
        let standing_answers = self.list_standing_answers();
        let ending = self.ending(self.now.state.clone());
        self.now.state = state;
        self.next_question();
        self.now.report += 1;
        let news = prose![
            "The game stands again as report ",
            report,
            " began. ",
            seen,
            " Any card, sealed answer or offer that was shown since is still known to those who saw it."
        ];
        let news = self.event(Audience::Public, Tone::Headline, news);
        let mut applied = self.mend(reached_under)?;
        applied
            .events
            .splice(..0, standing_answers.into_iter().chain([news]));
        if restored_since {
            // The order of its decks is from before the restore, and may have been seen.
            applied.rolls.append(&mut self.reopen()?.rolls);
        }
        applied.endings.insert(0, ending);
        Ok(applied)
    }

    /// Takes the corrections up to `version`, and lists them in the report.
    pub(super) fn upgrade(&mut self, version: u32) -> Result<Applied, Refusal> {
        let before = self.now.rules_version;
        if version <= before || version > R::ABOUT.version() {
            return Err(Refusal::new(format!(
                "This program knows no way from version {before} of the rules to version {version}"
            )));
        }
        let mut news = prose![Span::Strong("The rules are corrected from here on.".into())];
        for correction in R::ABOUT.corrections_between(before, version) {
            news.push(prose![" ", correction.sentence]);
        }
        let news = self.event(Audience::Public, Tone::Aside, news);
        self.now.rules_version = version;
        let mut applied = self.mend(before)?;
        applied.events.insert(0, news);
        Ok(applied)
    }

    /// Play that was lost with a restore may have shown dice, cards and sealed answers.
    pub(super) fn restore(&mut self, secret: &Secret) -> Result<Applied, Refusal> {
        let commitment = secret.commitment();
        self.now.later_secrets.push(secret.clone());
        // One backup can be restored twice, so each restore skips a number of its own.
        let extra = u16::from_le_bytes([commitment.0[0], commitment.0[1]]);
        self.now.lost_questions = Some(LOST_QUESTIONS + u32::from(extra));
        if let Some(history) = &mut self.history {
            history.note_restore();
        }
        let news = prose![
            "The game is back where a backup left it, and what was done since must be done again. \
             From here the dice are new, and any cards that lie face down are shuffled again. \
             Whoever had given a sealed answer is asked again, and can change it. \
             The new secret’s SHA-256 hash is ",
            commitment.to_string(),
            "."
        ];
        let news = self.event(Audience::Public, Tone::Headline, news);
        let mut applied = self.reopen()?;
        applied.events.insert(0, news);
        Ok(applied)
    }

    fn reopen(&mut self) -> Result<Applied, Refusal> {
        let number = self.now.later_secrets.len();
        self.intervene(|rules, state, cx| {
            rules.reopen(state, number, cx);
            Ok(())
        })
    }

    fn mend(&mut self, reached_under: u32) -> Result<Applied, Refusal> {
        let outdated = reached_under < self.now.rules_version;
        self.intervene(|rules, state, cx| {
            if outdated {
                rules.mend(state, R::ABOUT.in_force(reached_under), cx);
            }
            Ok(())
        })
    }
}

fn dice_seen(places: &[&str]) -> String {
    if places.is_empty() {
        return "No die has been rolled since.".to_owned();
    }
    let (named, rest) = places.split_at(places.len().min(PLACES_NAMED));
    let more = (!rest.is_empty()).then(|| format!("{} more", rest.len()));
    let places = list(named.iter().copied().chain(more.as_deref()), "and");
    format!("These dice have been seen, and will fall the same way: {places}.")
}
