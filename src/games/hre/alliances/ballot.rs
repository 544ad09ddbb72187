//! The sealed votes (rule 5.2).

use super::congress::VOTING;
use super::electors;
use super::order::Vote;
use super::{AllianceError, Ballot, Decree, Motion, News};
use crate::games::hre::error::OrderError;
use crate::games::hre::referee::Referee;
use crate::games::hre::{Power, Powers, Status, Step};

/// Puts the next motion to the electors. With none left, the armies move.
pub(super) fn next_motion(referee: &mut Referee) {
    referee.realm.congress.voting = !referee.realm.congress.motions.is_empty();
    if referee.realm.congress.voting {
        referee.ask(Step::Alliances, electors::voters(referee.now()));
        count_votes(referee);
    } else {
        referee.realm.congress.traded_electors.clear();
        for secrets in referee.secrets.values_mut() {
            secrets.ballot = Ballot::default();
        }
    }
}

/// A vote on a decree may be cast while the election before it is still open.
pub(super) fn vote(
    referee: &mut Referee,
    power: Power,
    all: Powers,
    vote: Vote,
) -> Result<(), OrderError> {
    if referee.realm.is_talks() {
        return Err(AllianceError::VoteInTalks.into());
    }
    referee.check_asked(power, VOTING)?;
    let motions = &referee.realm.congress.motions;
    let election = motions.contains(&Motion::Election);
    let diet = motions.iter().any(|&motion| motion != Motion::Election);
    for voter in (all & referee.realm.asked).iter() {
        let ballot = &mut referee.secrets[voter].ballot;
        match vote {
            Vote::Candidate(candidate) if election => ballot.candidate = Some(candidate),
            Vote::Assent(assent) if diet => ballot.assent = Some(assent),
            Vote::Candidate(_) => return Err(AllianceError::VoteIsOnDecree.into()),
            Vote::Assent(_) => return Err(AllianceError::VoteIsElection.into()),
        }
    }
    count_votes(referee);
    Ok(())
}

fn count_votes(referee: &mut Referee) {
    let Some(motion) = referee.realm.motion() else {
        return;
    };
    referee.realm.answered = referee.secrets.select(|it| it.ballot.answers(motion));
    if !referee.realm.awaiting().is_empty() {
        return;
    }
    referee.cx.reveal();
    referee.announce(News::Opening(motion));
    match motion {
        Motion::Election => elect(referee),
        Motion::Diet(decree) => enact(referee, decree),
    }
    referee.realm.congress.motions.remove(0);
    next_motion(referee);
}

/// Reads out the ballots that say `vote`, and counts their votes.
fn tally(referee: &mut Referee, vote: Vote) -> u32 {
    let voters = referee.secrets.select(|secrets| match vote {
        Vote::Candidate(power) => secrets.ballot.candidate == Some(power),
        Vote::Assent(assent) => secrets.ballot.assent == Some(assent),
    });
    let cast = |(card, holder): (_, Option<Power>)| Some((card, holder?));
    let electors = electors::each_elector(referee.now()).filter_map(cast);
    let electors: Vec<_> = electors.filter(|it| voters.contains(it.1)).collect();
    let votes = electors.len() as u32;
    if votes > 0 {
        referee.announce(News::Tally(vote, electors));
    }
    votes
}

fn elect(referee: &mut Referee) {
    let tally = Power::each(|power| tally(referee, Vote::Candidate(power)));
    let (majority, reigning) = (referee.scenario.alliances.majority, referee.now().emperor());
    let chosen = tally.select(|&votes| votes >= majority).iter();
    match chosen.max_by_key(|&power| (tally[power], Some(power) == reigning)) {
        Some(power) if Some(power) != reigning => {
            referee.set_card(referee.scenario.landmarks.hre, Status::Controlled(power));
            referee.announce(News::Crowned(power));
        }
        chosen => referee.announce(News::CrownKept {
            emperor: reigning,
            confirmed: chosen.is_some(),
        }),
    }
}

fn enact(referee: &mut Referee, decree: Decree) {
    let [ayes, _] = [true, false].map(|assent| tally(referee, Vote::Assent(assent)));
    let passed = ayes >= referee.scenario.alliances.majority;
    if passed {
        referee.realm.congress.decree = Some((decree, referee.realm.turn));
    }
    referee.announce(News::Decided { decree, passed });
}
