//! A moderator's entries in the journal.

use super::{Applied, Play, Snapshot};
use crate::engine::dice::Source;
use crate::engine::proxies::Proxies;
use crate::engine::{Audience, Context, Refusal, Rules, Tone, list};
use crate::prose;

impl<R: Rules> Play<R> {
    /// Carries out a moderator's act, which everyone learns of and nobody can take back.
    pub(super) fn intervene(
        &mut self,
        act: impl FnOnce(&R, &mut R::State, &mut Context<R>) -> Result<(), Refusal>,
    ) -> Result<Applied, Refusal> {
        let mut source = Source::Seeded(self.seed);
        let mut cx = Context::new(&mut source);
        let mut state = self.now.state.clone();
        act(&self.rules, &mut state, &mut cx)?;
        self.replace_state(state);
        self.now.slips = None;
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
        let state = history.opening(report)?.clone();
        let seen = match &history.rolled_since(report)[..] {
            [] => "No die has been rolled since.".to_owned(),
            places => format!(
                "These dice have been seen, and will fall the same way: {}.",
                list(places, "and")
            ),
        };
        let proxies = self.list_proxies();
        let ending = self.ending(self.now.state.clone());
        self.now = Snapshot {
            state,
            question: self.now.question + 1,
            report: self.now.report + 1,
            proxies: Proxies::default(),
            slips: None,
        };
        let news = prose![
            "The game stands again as report ",
            report,
            " began. ",
            seen,
            " Any card, sealed answer or offer that was shown since is still known to those who saw it."
        ];
        let news = self.event(Audience::Public, Tone::Headline, news);
        Ok(Applied {
            events: proxies.into_iter().chain([news]).collect(),
            endings: vec![ending],
            noticed: Some(Audience::Public),
            ..Applied::default()
        })
    }
}
