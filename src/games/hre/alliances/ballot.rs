//! The sealed votes (rule 5.2).

use super::congress::VOTING;
use super::order::Vote;
use super::{AllianceError, Ballot, Decree, Motion, News};
use crate::games::hre::error::OrderError;
use crate::games::hre::referee::Referee;
use crate::games::hre::sequence::{Chapter, go_on_after};
use crate::games::hre::{Power, Powers, Status, Step};

impl Referee<'_, '_> {
    /// Puts the next motion to the electors. With none left, the armies move.
    pub(super) fn next_motion(&mut self) {
        self.realm.congress.voting = !self.realm.congress.motions.is_empty();
        if self.realm.congress.voting {
            self.ask(Step::Alliances, self.now().voters());
            self.count_votes();
        } else {
            for secrets in self.secrets.values_mut() {
                secrets.ballot = Ballot::default();
            }
            go_on_after(self, Chapter::Alliances);
        }
    }

    /// A vote on a decree may be cast while the election before it is still open.
    pub(super) fn vote(&mut self, power: Power, all: Powers, vote: Vote) -> Result<(), OrderError> {
        if self.now().is_pause() {
            return Err(AllianceError::VoteInPause.into());
        }
        self.check_asked(power, VOTING)?;
        let motions = &self.realm.congress.motions;
        let election = motions.contains(&Motion::Election);
        let diet = motions.iter().any(|&motion| motion != Motion::Election);
        for voter in (all & self.realm.asked).iter() {
            let ballot = &mut self.secrets[voter].ballot;
            match vote {
                Vote::Candidate(candidate) if election => ballot.candidate = Some(candidate),
                Vote::Assent(assent) if diet => ballot.assent = Some(assent),
                Vote::Candidate(_) => return Err(AllianceError::VoteIsOnDecree.into()),
                Vote::Assent(_) => return Err(AllianceError::VoteIsElection.into()),
            }
        }
        self.count_votes();
        Ok(())
    }

    fn count_votes(&mut self) {
        let Some(motion) = self.now().motion() else {
            return;
        };
        self.realm.answered = self.secrets.select(|it| it.ballot.answers(motion));
        if !self.realm.awaiting().is_empty() {
            return;
        }
        self.cx.reveal();
        self.announce(News::Opening(motion));
        match motion {
            Motion::Election => self.elect(),
            Motion::Diet(decree) => self.enact(decree),
        }
        self.realm.congress.motions.remove(0);
        self.next_motion();
    }

    /// Reads out the ballots that say `vote`, and counts their votes.
    fn tally(&mut self, vote: Vote) -> u32 {
        let voters = self.secrets.select(|secrets| match vote {
            Vote::Candidate(power) => secrets.ballot.candidate == Some(power),
            Vote::Assent(assent) => secrets.ballot.assent == Some(assent),
        });
        let cast = |(card, holder): (_, Option<Power>)| Some((card, holder?));
        let electors = self.now().electors().filter_map(cast);
        let electors: Vec<_> = electors.filter(|it| voters.contains(it.1)).collect();
        let votes = electors.len() as u32;
        if votes > 0 {
            self.announce(News::Tally(vote, electors));
        }
        votes
    }

    fn elect(&mut self) {
        let tally = Power::each(|power| self.tally(Vote::Candidate(power)));
        let (majority, reigning) = (self.scenario.alliances.majority, self.now().emperor());
        let chosen = tally.select(|&votes| votes >= majority).iter();
        match chosen.max_by_key(|&power| (tally[power], Some(power) == reigning)) {
            Some(power) if Some(power) != reigning => {
                self.set_card(self.scenario.landmarks.hre, Status::Controlled(power));
                self.announce(News::Crowned(power));
            }
            chosen => self.announce(News::CrownKept {
                emperor: reigning,
                confirmed: chosen.is_some(),
            }),
        }
    }

    fn enact(&mut self, decree: Decree) {
        let [ayes, _] = [true, false].map(|assent| self.tally(Vote::Assent(assent)));
        let passed = ayes >= self.scenario.alliances.majority;
        if passed {
            self.realm.congress.decree = Some((decree, self.realm.turn));
        }
        self.announce(News::Decided { decree, passed });
    }
}
