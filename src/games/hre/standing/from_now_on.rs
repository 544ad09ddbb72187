//! "Do this from now on": the standing form of an answer.

use super::Policy;
use crate::engine::FromNowOn;
use crate::games::hre::Situation;
use crate::games::hre::war::{self, Formation, Question, Side};

/// For the answer with this `pattern` to the open question.
pub fn from_now_on(now: Situation, pattern: &str) -> Option<FromNowOn> {
    let [theirs, ours] = Side::BOTH.map(|side| war::engaged_strength(now.realm, side));
    let share = ours * 100 / theirs.max(1);
    let words: Vec<_> = pattern.split(' ').collect();
    let policy = match words[..] {
        ["ready"] => Policy::Ready,
        ["fight"] => Policy::Fight(share.min(Policy::MAX_PERCENT)),
        [.., "fight", formation] => Policy::Formation(Formation::lexicon().read(formation).ok()?),
        [.., "withdraw"]
            if matches!(
                now.realm.campaign.question,
                Question::Meet(_) | Question::Plan(_)
            ) =>
        {
            Policy::Fight((share + 1).min(Policy::MAX_PERCENT))
        }
        ["retreat", "city"] => Policy::Retreat(Vec::new()),
        ["retreat", place] => Policy::Retreat(vec![now.scenario.names.provinces.read(place).ok()?]),
        [.., "vote", "yes"] => Policy::Diet(true),
        [.., "vote", "no"] => Policy::Diet(false),
        [.., "vote", power] => Policy::Vote(now.scenario.names.powers.read(power).ok()?),
        _ => return None,
    };
    Some(FromNowOn {
        label: format!("From now on, {}", policy.words(now.scenario)),
        pattern: format!("standing {}", policy.text(now.scenario)),
    })
}
