//! The whole position: what is public, and the secrets.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{PerPower, Power, Preferences, Realm, Scenario, alliances, bidding, finances, war};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// Shared with every view made of it.
    pub(super) realm: Arc<Realm>,
    pub(super) secrets: PerPower<Secrets>,
    pub(super) offers: alliances::Offers,
}

/// What one power alone knows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secrets {
    #[serde(rename = "habits")]
    pub preferences: Preferences,
    pub budget: finances::Budget,
    pub bids: bidding::Bids,
    pub ballot: alliances::Ballot,
    /// 13.3
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub battle_plan: Option<war::BattlePlan>,
}

impl State {
    pub(super) fn new(scenario: &Scenario) -> Self {
        Self {
            realm: Arc::new(scenario.opening.clone()),
            secrets: Power::each(|_| Secrets::default()),
            offers: alliances::Offers::default(),
        }
    }
}
