//! Answering offers: yes, no, or yes at a price. It goes by the public position alone.

use super::diplomacy::{is_friend, ransom};
use super::judgement::Bot;
use crate::engine::{Quote, Seat, count};
use crate::games::hre::alliances::{self, Draft, Good, Offer, Term};
use crate::games::hre::{Power, Powers, View, Whereabouts, scoring};

/// In crowns.
const UNIT: f64 = 2.0;
/// In points: what it asks for a card above its worth, and for an elector's vote.
const LAND: f64 = 1.0;
const VOTE: f64 = 2.0;

/// One seat's side of a bargain.
struct Seller<'a> {
    view: &'a View,
    bot: Bot<'a>,
}

/// Answers the first offer that waits for this seat.
pub fn reply(view: &View) -> Option<String> {
    let offer = view
        .offers
        .open()
        .find(|offer| view.seat.is_some_and(|seat| offer.awaits(seat)))?;
    let (seller, code) = (Seller::of(view)?, offer.code);
    let draft = alliances::after_offer(view.situation(), offer).ok();
    if draft.is_some_and(|draft| {
        seller
            .gain(&offer.terms, &draft)
            .is_ok_and(|gain| gain >= 0.0)
    }) {
        return Some(format!("accept {code}"));
    }
    Some(match seller.price(&offer.terms, offer.proposer).terms {
        Some(terms) => format!("decline {code}\noffer {terms}"),
        None => format!("decline {code}"),
    })
}

pub fn objection(view: &View, offer: &Offer) -> Option<String> {
    let Quote { terms, reason } = Seller::of(view)?.price(&offer.terms, offer.proposer);
    let complaint = terms.map_or("", |_| "On those terms I would lose more than I gain. ");
    Some(format!("{complaint}{reason}"))
}

pub fn quote(view: &View, terms: &[Term], asker: Seat) -> Quote {
    Seller::of(view).map_or_else(Quote::impossible, |seller| seller.price(terms, asker))
}

impl<'a> Seller<'a> {
    fn of(view: &'a View) -> Option<Self> {
        let bot = Bot::new(view.situation(), view.own().next()?.0);
        Some(Self { view, bot })
    }

    /// In points, or else why no price would do.
    fn gain(&self, terms: &[Term], draft: &Draft) -> Result<f64, String> {
        let (bot, now, mine) = (&self.bot, self.bot.now, self.view.mine);
        for power in mine.iter() {
            let allies = draft.realm.side(power) - now.realm.side(power);
            if let Some(other) = allies.iter().find(|&other| !is_friend(bot, power, other)) {
                let why = if bot.lead(other) > 0.0 {
                    "is ahead already"
                } else {
                    "is no natural friend of mine"
                };
                return Err(format!(
                    "{} {why}, so I will not be its ally.",
                    other.as_subject()
                ));
            }
        }
        for term in terms {
            let reason = match *term {
                Term::Peace if (scoring::front_runners(draft.situation()) & mine).is_empty() => {
                    "Peace would end the game before I have won it."
                }
                // It could not remember one.
                Term::Promise(power, _) if mine.contains(power) => {
                    "I make no promise that the referee does not enforce."
                }
                Term::Transfer {
                    good: Good::Card(card),
                    from,
                    ..
                } if mine.contains(from) && now.scenario[card].home_of() == Some(from) => {
                    "My own homeland is not for sale."
                }
                _ => continue,
            };
            return Err(reason.to_owned());
        }
        let besides: f64 = terms.iter().map(|term| self.besides_points(term)).sum();
        Ok(bot.prefers(&draft.realm, Power::ALL) + besides)
    }

    fn besides_points(&self, term: &Term) -> f64 {
        let (bot, now, mine) = (&self.bot, self.bot.now, self.view.mine);
        let ours = |power: Power| f64::from(mine.contains(power));
        match *term {
            Term::Transfer { good, from, to } => {
                let (worth, kept) = match good {
                    Good::Crowns(crowns) => (bot.crown() * f64::from(crowns), 0.0),
                    Good::Units(units, ..) | Good::Mercenaries(units, ..) => {
                        (UNIT * bot.crown() * f64::from(units), 0.0)
                    }
                    Good::Card(card) => (VOTE * f64::from(now.scenario[card].elector), LAND),
                };
                worth * (ours(to) - ours(from)) - kept * ours(from) * (1.0 - ours(to))
            }
            Term::Release(leader) => {
                let held = matches!(now.realm.leaders[leader], Whereabouts::Captive(captor) if mine.contains(captor));
                2.0 * bot.crown()
                    * f64::from(ransom(now, leader))
                    * (alliances::homeward(now, leader).map_or(0.0, ours) - f64::from(held) / 2.0)
            }
            _ => 0.0,
        }
    }

    /// The same terms with the fewest crowns from `buyer`, or the most for it, that leave the seller no worse off.
    fn price(&self, terms: &[Term], buyer: Seat) -> Quote {
        let now = self.bot.now;
        let theirs = now.scenario.powers_of([buyer]);
        let goods = self.goods(terms, theirs);
        let Ok(draft) = alliances::after(now, &goods) else {
            return Quote::impossible();
        };
        let gain = match self.gain(&goods, &draft) {
            Ok(gain) => gain,
            Err(reason) => return Quote::no_price(reason),
        };
        if !goods
            .iter()
            .any(|term| matches!(term, Term::Transfer { .. } | Term::Release(_)))
        {
            return match gain >= 0.0 && !goods.is_empty() {
                true => self.offer(&goods, &goods, theirs, "I ask nothing for that.".to_owned()),
                false => Quote::no_price("There is nothing in that for me."),
            };
        }
        let named = |powers: Powers| (draft.parties & powers).iter().chain(powers.iter()).next();
        let Some((me, them)) = named(self.view.mine).zip(named(theirs)) else {
            return Quote::impossible();
        };
        // It keeps half of any gain, and adds a crown to any loss.
        let crowns = gain / self.bot.crown();
        let (amount, from, to) = match crowns < 0.0 {
            true => (1 + (-crowns) as u32, them, me),
            false => (((crowns / 2.0) as u32).min(now.realm.crowns[me]), me, them),
        };
        let sentence = match amount {
            0 => "I will do it if no crowns change hands.".to_owned(),
            _ if to == me => format!("My price is {}.", count(amount, "crown")),
            _ => format!("I will pay {}, and no more.", count(amount, "crown")),
        };
        let payment = (amount > 0).then_some(Term::Transfer {
            good: Good::Crowns(amount),
            from,
            to,
        });
        let priced = Vec::from_iter(goods.iter().cloned().chain(payment));
        self.offer(&priced, &goods, theirs, sentence)
    }

    /// Makes a quote of terms that it can offer now.
    fn offer(&self, priced: &[Term], goods: &[Term], theirs: Powers, sentence: String) -> Quote {
        let (now, seat) = (
            self.bot.now,
            self.bot.now.scenario.seating.seat(self.bot.me),
        );
        let parties = match alliances::after(now, priced) {
            Ok(draft) => draft.parties,
            Err(error) => {
                return Quote::no_price(format!(
                    "{sentence} But that cannot be done. {}.",
                    error.refusal(now.scenario).reason
                ));
            }
        };
        let made = self.view.offers.made_by(seat);
        let quoted = made
            .filter(|it| self.goods(&it.terms, theirs) == goods)
            .count();
        if quoted >= Quote::MOST
            || (parties & theirs).is_empty()
            || !self.view.offers.has_room(seat, priced.len())
        {
            return Quote::no_price(format!("I will haggle no more. {sentence}"));
        }
        let texts = Vec::from_iter(priced.iter().map(|term| term.text(now.scenario)));
        Quote {
            terms: Some(texts.join("; ")),
            reason: sentence,
        }
    }

    /// The terms without any crowns that pass between the two players.
    fn goods(&self, terms: &[Term], theirs: Powers) -> Vec<Term> {
        let both = self.view.mine | theirs;
        let is_payment = |term: &Term| matches!(*term, Term::Transfer { good: Good::Crowns(_), from, to } if both.contains(from) && both.contains(to));
        terms
            .iter()
            .filter(|term| !is_payment(term))
            .cloned()
            .collect()
    }
}
