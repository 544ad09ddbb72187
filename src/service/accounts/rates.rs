//! Rate limits for each player or client network.
//!
//! A write is counted only once it is known to be no repeat. Counts are kept in memory.

use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use governor::clock::Clock as RateClock;
use governor::middleware::NoOpMiddleware;
use governor::nanos::Nanos;
use governor::state::StateStore;
use governor::{Quota, RateLimiter};
use jiff::SignedDuration;
use quick_cache::unsync::Cache;
use strum::{EnumIter, IntoEnumIterator};

use super::network::Network;
use crate::service::clock::Clock;
use crate::service::error::{Error, Result};
use crate::store::PlayerId;

const HOUR: Duration = Duration::from_hours(1);
const DAY: Duration = Duration::from_hours(24);
/// How many counts are kept for each action. Past that, the least used are forgotten.
const MOST_COUNTS: usize = 10_000;

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum LimitedAction {
    Host,
    Sandbox,
    AddToLibrary,
    /// Having bots try a scenario.
    Trial,
    Join,
    /// Taking or asking for a seat without an invitation, or a place on a list or in a league.
    Apply,
    Complain,
    Write,
    /// Having an address mailed that may be someone else's.
    Mail,
    AskToSignIn,
    DrawMap,
    /// Counted in parts of a day's allowance, by their size.
    SendFiles,
}

impl LimitedAction {
    /// How many can be done at once. They come back one by one, over the period.
    pub fn most(self) -> u32 {
        match self {
            Self::Host | Self::Sandbox | Self::AddToLibrary => 100,
            Self::Join => 1000,
            Self::Apply | Self::Write | Self::DrawMap => 300,
            Self::Mail => 500,
            Self::AskToSignIn | Self::Trial => 30,
            Self::Complain => 10,
            Self::SendFiles => 100_000,
        }
    }

    fn period(self) -> Duration {
        match self {
            Self::Mail | Self::SendFiles => DAY,
            _ => HOUR,
        }
    }

    fn excess(self) -> &'static str {
        match self {
            Self::Host => "Your network has tried to create too many games",
            Self::Sandbox => "Your network has made too many sandboxes",
            Self::AddToLibrary => "Your network has added too much to its libraries",
            Self::Trial => "Your network has had bots try too many scenarios",
            Self::Join => "Your network has taken too many seats",
            Self::Apply => "Your network has asked for too many seats",
            Self::Complain => "Your network has sent too many reports",
            Self::Write => "You have sent too many messages",
            Self::Mail => "Your network has had mail sent to too many addresses",
            Self::AskToSignIn => "Your network has asked for too many links to sign in",
            Self::DrawMap => "Your network has asked for too many pictures of maps",
            Self::SendFiles => "You and others on your network have sent too many files today",
        }
    }
}

/// Whom an action is counted against.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum RateKey {
    Network(Network),
    Player(PlayerId),
}

impl From<Network> for RateKey {
    fn from(network: Network) -> Self {
        Self::Network(network)
    }
}

impl From<PlayerId> for RateKey {
    fn from(player: PlayerId) -> Self {
        Self::Player(player)
    }
}

type Limiter = RateLimiter<RateKey, Counts, Clock, NoOpMiddleware<Duration>>;

/// By default it limits nothing.
#[derive(Clone, Default)]
pub struct Rates(Arc<Vec<(LimitedAction, NonZeroU32, Limiter)>>);

impl RateClock for Clock {
    type Instant = Duration;

    fn now(&self) -> Duration {
        Clock::now(self).timestamp().as_duration().unsigned_abs()
    }
}

/// Unlike governor's own stores, it cannot grow without end.
struct Counts(Mutex<Cache<RateKey, Nanos>>);

impl Default for Counts {
    fn default() -> Self {
        Self(Mutex::new(Cache::new(MOST_COUNTS)))
    }
}

impl StateStore for Counts {
    type Key = RateKey;

    fn measure_and_replace<T, F, E>(&self, key: &RateKey, measure: F) -> std::result::Result<T, E>
    where
        F: Fn(Option<Nanos>) -> std::result::Result<(T, Nanos), E>,
    {
        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (outcome, count) = measure(counts.get(key).copied())?;
        counts.insert(*key, count);
        Ok(outcome)
    }
}

impl Rates {
    /// Limits each action to so many in its period.
    pub fn new(most: impl Fn(LimitedAction) -> u32, clock: &Clock) -> Self {
        let limiter = |action: LimitedAction| {
            let most = NonZeroU32::new(most(action))?;
            let quota = Quota::with_period(action.period() / most.get())?.allow_burst(most);
            let limiter = Limiter::new(quota, Counts::default(), clock.clone());
            Some((action, most, limiter))
        };
        let limiters = LimitedAction::iter().flat_map(limiter).collect();
        Self(Arc::new(limiters))
    }

    /// Counts the action, or says how long it must wait. A refusal is not counted.
    pub fn admit(&self, action: LimitedAction, key: impl Into<RateKey>) -> Result<()> {
        self.admit_part(action, key.into(), (0, 1))
    }

    /// Counts an action that takes `part` in `whole` of the allowance, and at least one count.
    pub fn admit_part(
        &self,
        action: LimitedAction,
        key: RateKey,
        (part, whole): (u64, u64),
    ) -> Result<()> {
        let Some((_, most, limiter)) = self.0.iter().find(|(it, ..)| *it == action) else {
            return Ok(());
        };
        let counts = (part.min(whole) * u64::from(most.get())).div_ceil(whole);
        let counts = NonZeroU32::new(counts as u32).unwrap_or(NonZeroU32::MIN);
        let checked = limiter.check_key_n(&key, counts);
        checked
            .expect("a part is no more than the whole")
            .map_err(|refusal| {
                let wait = refusal.wait_time_from(RateClock::now(limiter.clock()));
                let wait = SignedDuration::try_from(wait).unwrap_or_default();
                Error::too_often(action.excess(), wait)
            })
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    #[test]
    fn a_crowd_of_networks_neither_fills_the_memory_nor_frees_one_that_keeps_trying() {
        let quota = Quota::per_hour(NonZeroU32::MIN);
        let limiter = Limiter::new(quota, Counts::default(), Clock::default());
        let key = |n: usize| RateKey::Network(IpAddr::from((n as u32).to_be_bytes()).into());
        for n in 0..3 * MOST_COUNTS {
            assert!(limiter.check_key(&key(n)).is_ok());
            assert!(n % 100 > 0 || limiter.check_key(&key(0)).is_err());
        }
        let counts = limiter.into_state_store();
        assert!(counts.0.lock().is_ok_and(|it| it.len() <= MOST_COUNTS));
    }
}
