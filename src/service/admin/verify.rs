//! Checking a game from its export alone, by playing it again.

use super::export::{Export, Opened};
use crate::engine::Digest;
use crate::service::discrepancy::Discrepancy;
use crate::service::game::loaded::load_rules;
use crate::service::game::replay::{Genesis, Replay, dice_shown};
use crate::store::Status;

/// What a replay confirmed.
#[derive(Debug)]
pub struct Verified {
    pub entries: usize,
    pub dice: usize,
    /// Of the secrets that restores brought.
    pub later_commitments: Vec<Digest>,
    /// `None` if the game is still in play.
    pub winners: Option<Vec<String>>,
}

impl Export {
    pub fn verify(mut self) -> Result<Verified, Discrepancy> {
        let (opened, replay) = self.replay()?;
        let rolls = opened.journal.iter().flat_map(|link| &link.rolls);
        Ok(Verified {
            entries: opened.journal.len(),
            dice: rolls.map(|roll| roll.dice.len()).sum(),
            later_commitments: replay.game.later_commitments(),
            winners: Some(opened.winners).filter(|_| self.status == Status::Finished),
        })
    }

    /// Checks all that can be checked, and takes out what was opened.
    pub(in crate::service) fn replay(&mut self) -> Result<(Opened, Replay), Discrepancy> {
        Discrepancy::Format(self.format).unless(self.format == Self::FORMAT)?;
        let intact = self.seal() == self.checksum;
        let opened = self.opened.take().ok_or(Discrepancy::Unfinished)?;
        let rules = load_rules(
            &self.game,
            self.rules_version,
            &self.scenario,
            &self.options,
        );
        let rules = rules.map_err(Discrepancy::Rules)?;
        let seats = rules.seats().iter().map(|info| &info.id);
        let same_seats = seats.eq(self.seats.iter().map(|seat| &seat.id));
        Discrepancy::Seats.unless(same_seats && opened.words.len() == self.seats.len())?;
        Discrepancy::Commitment.unless(opened.secret.commitment() == self.commitment)?;

        let seed = opened.secret.seed(opened.words.iter().map(String::as_str));
        let replay = Replay::of(
            rules.as_ref(),
            self.rules_version,
            seed,
            self.genesis(&opened),
            &opened.journal,
        )?;
        let reported = self.reports.iter().flat_map(|report| &report.events);
        Discrepancy::Reports.unless(dice_shown(reported.clone()) == dice_shown(&replay.events))?;
        for commitment in replay.game.later_commitments() {
            let hash = commitment.to_string();
            let announced = reported
                .clone()
                .any(|it| it.prose.to_string().contains(&hash));
            Discrepancy::Commitment.unless(announced)?;
        }
        Discrepancy::Result.unless(self.ends_as(&opened, &replay))?;
        Discrepancy::Checksum.unless(intact)?;
        Ok((opened, replay))
    }

    fn genesis(&self, opened: &Opened) -> Digest {
        Digest::of_json(&Genesis {
            id: &self.id,
            game: &self.game,
            rules_version: self.rules_version,
            scenario: Digest::of(&self.scenario),
            options: &self.options,
            commitment: self.commitment,
            words: opened.words.iter().map(String::as_str).collect(),
        })
    }

    fn ends_as(&self, opened: &Opened, Replay { game, .. }: &Replay) -> bool {
        let winners = game.progress().winners;
        let named = winners.unwrap_or_default().iter();
        let named = named.map(|seat| &self.seats[seat.index()].id);
        winners.is_some() == (self.status == Status::Finished)
            && named.eq(&opened.winners)
            && game.view(None).position() == self.position
    }
}
