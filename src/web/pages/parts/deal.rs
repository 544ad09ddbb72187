//! What each party to a deal would gain and lose.

use askama::Template;
use askama::filters::HtmlSafe;

use super::Roster;
use crate::engine::Deal;

#[derive(Template)]
#[template(path = "parts/effects.html")]
pub struct DealEffects<'a> {
    roster: Roster<'a>,
    deal: &'a Deal,
}

impl HtmlSafe for DealEffects<'_> {}

impl<'a> Roster<'a> {
    pub fn effects(self, deal: &'a Deal) -> DealEffects<'a> {
        DealEffects { roster: self, deal }
    }
}
