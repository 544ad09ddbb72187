//! What each party to a deal would gain and lose.

use askama::Template;
use askama::filters::HtmlSafe;

use super::Cast;
use crate::engine::Deal;

#[derive(Template)]
#[template(path = "parts/effects.html")]
pub struct Effects<'a> {
    cast: Cast<'a>,
    deal: &'a Deal,
}

impl HtmlSafe for Effects<'_> {}

impl<'a> Cast<'a> {
    pub fn effects(self, deal: &'a Deal) -> Effects<'a> {
        Effects { cast: self, deal }
    }
}
