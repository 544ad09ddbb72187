//! A deal that is being put together. It is stored nowhere: it travels in the builder's forms.

use super::parts::{FormFields, Roster};
use crate::engine::offers::{MAX_NOTE_CHARS, with_amount};
use crate::engine::{Answer, FieldKind, Offer, OfferRecord, Seat};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DealDraft {
    /// Each as order text.
    pub terms: Vec<String>,
    /// The two seats whose possible terms are listed.
    pub pair: Option<(Seat, Seat)>,
    /// The code of the offer that this one answers.
    pub counter: Option<String>,
    pub public: bool,
    pub note: String,
}

impl DealDraft {
    pub fn read(roster: Roster, form: &FormFields) -> Self {
        let pair = form.text("pair").split_once(' ');
        let pair = pair.and_then(|(one, other)| roster.find(one).zip(roster.find(other)));
        Self {
            terms: form.all("term").map(str::to_owned).collect(),
            pair: pair.filter(|(one, other)| one != other),
            counter: form.get("counter").map(str::to_owned),
            public: form.has("public", "true"),
            note: form.text("note").to_owned(),
        }
    }

    /// The same with the numbers that stand beside its terms in a form.
    pub fn with_amounts(&self, form: &FormFields) -> Self {
        let edited = |(index, term): (usize, &String)| match form
            .text(&format!("amount.{index}"))
            .trim()
            .parse()
        {
            Ok(amount) => with_amount(term, amount),
            Err(_) => term.clone(),
        };
        Self {
            terms: self.terms.iter().enumerate().map(edited).collect(),
            ..self.clone()
        }
    }

    /// A counter-offer starts from the terms that it answers.
    pub fn countering(offer: &Offer, me: Seat) -> Self {
        Self {
            terms: offer.deal.terms.iter().map(|it| it.text.clone()).collect(),
            pair: Some((me, offer.proposer)),
            counter: Some(offer.code.clone()),
            public: offer.public,
            note: String::new(),
        }
    }

    /// A new offer of the terms that an earlier one had.
    pub fn repeating(offer: &OfferRecord, me: Seat) -> Self {
        let other = offer.parties.without(me).iter().next();
        Self {
            terms: offer.terms.iter().map(|it| it.text.clone()).collect(),
            pair: other.map(|other| (me, other)),
            public: offer.public,
            ..Self::default()
        }
    }

    /// The hidden fields that [`DealDraft::read`] reads.
    pub fn fields(&self, roster: Roster) -> Vec<(&'static str, String)> {
        let pair = self.pair.map(|(one, other)| pair_value(roster, one, other));
        let terms = self.terms.iter().map(|term| ("term", term.clone()));
        terms
            .chain(pair.map(|pair| ("pair", pair)))
            .chain(self.counter.clone().map(|code| ("counter", code)))
            .chain(self.public.then(|| ("public", "true".to_owned())))
            .chain((!self.note.is_empty()).then(|| ("note", self.note.clone())))
            .collect()
    }

    pub fn text(&self) -> String {
        self.terms.join("; ")
    }

    /// The orders that make the offer, and decline any that it answers.
    pub fn orders(&self) -> String {
        let decline = self.counter.iter().map(|code| format!("decline {code}\n"));
        let public = if self.public { " public" } else { "" };
        let offer = format!("offer{public} {}", self.text());
        decline.chain([offer, self.note_line()]).collect()
    }

    /// The order that asks what the terms would cost.
    pub fn enquiry(&self) -> String {
        format!("ask {}{}", self.text(), self.note_line())
    }

    fn note_line(&self) -> String {
        let note = Answer::new("", "\nnote {note}").field(
            "note",
            "",
            FieldKind::Text {
                max_chars: MAX_NOTE_CHARS,
            },
        );
        if self.note.trim().is_empty() {
            String::new()
        } else {
            note.fill(|_| self.note.clone())
        }
    }
}

pub fn pair_value(roster: Roster, one: Seat, other: Seat) -> String {
    format!("{} {}", roster.id(one), roster.id(other))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_offer_declines_and_offers_in_one_order() {
        let draft = DealDraft {
            note: "Soon & well".to_owned(),
            terms: vec!["peace".into(), "with north".into()],
            counter: Some("k7".into()),
            public: true,
            pair: None,
        };
        assert_eq!(
            draft.orders(),
            "decline k7\noffer public peace; with north\nnote \"Soon & well\""
        );
    }
}
