//! One power's judgement of one position, which every decision starts from.

use crate::games::westphalia::forecast::{Knowledge, Outlook};
use crate::games::westphalia::{Area, Areas, Army, Europe, Power, Situation, View, military};

/// One power's judgement of one position.
pub struct Bot<'a> {
    pub me: Power,
    pub view: &'a View,
    pub now: Situation<'a>,
    pub knowledge: Knowledge,
    pub outlook: Outlook<'a>,
}

impl<'a> Bot<'a> {
    pub fn new(view: &'a View, me: Power) -> Self {
        Self::knowing(view, me, Knowledge::of(view))
    }

    /// It sets Austria's goal aside, so that nobody can read that from its answers.
    pub fn discreet(view: &'a View, me: Power) -> Self {
        Self::knowing(view, me, Knowledge::new(view.situation(), None))
    }

    fn knowing(view: &'a View, me: Power, knowledge: Knowledge) -> Self {
        Self {
            me,
            view,
            now: view.situation(),
            outlook: Outlook::new(&view.scenario, &view.europe, knowledge),
            knowledge,
        }
    }

    /// 4.6 and 4.8: it falls back toward home.
    pub fn refuge(&self, army: Army, areas: Areas) -> Option<&str> {
        Some(self.id(military::nearest_home(self.now.scenario, army, areas)?))
    }

    pub fn id(&self, area: Area) -> &str {
        &self.now.scenario[area].id
    }

    /// How much better off the bot would be after `change`.
    pub fn gain(&self, change: impl FnOnce(&mut Europe)) -> f64 {
        let mut europe = self.now.europe.clone();
        change(&mut europe);
        let after = Outlook::new(self.now.scenario, &europe, self.knowledge);
        after.worth(self.me) - self.outlook.worth(self.me)
    }
}

/// The option with the greatest gain, and that gain.
pub fn best<T>(options: impl IntoIterator<Item = (T, f64)>) -> Option<(T, f64)> {
    let options = options.into_iter();
    options.max_by(|(_, one), (_, other)| one.total_cmp(other))
}
