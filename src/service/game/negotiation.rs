//! Keeps each offer in its parties' conversation, with its note and its fate, and has bots name prices.

use std::mem::take;

use super::notices::{notify_of_deal, notify_of_message};
use super::update::Update;
use crate::engine::bot::Style;
use crate::engine::{Audience, Author, Deals, Entry, Fate, OfferRecord, Refusal, Seat};
use crate::prose;
use crate::service::error::{Error, Result};
use crate::service::keys::{ID_CHARS, draw_code};
use crate::store::{Message, OfferMessage};

const BOT: &str = "A bot";

/// Files what has become of offers since the last call.
pub fn file_offers(update: &mut Update) {
    for record in counters_linked(take(&mut update.offers)) {
        file(update, record, None);
    }
}

/// The same for one seat's orders, whose note goes with the one thing that they did.
pub fn file_offers_with_note(update: &mut Update, seat: Seat, note: &str) -> Result<()> {
    let records = counters_linked(take(&mut update.offers));
    let is_act = |it: &OfferRecord| {
        it.parties.len() > 1 && !matches!(it.fate, Fate::Lapsed | Fate::Countered(_))
    };
    let acts = Vec::from_iter((0..records.len()).filter(|&index| is_act(&records[index])));
    let [noted] = acts[..] else {
        let refusal = Refusal::new("A note goes with one offer, or with the answer to one");
        return Err(refusal
            .hint("Send each with a note of its own, or write a letter.")
            .into());
    };
    for (index, record) in records.into_iter().enumerate() {
        file(update, record, (index == noted).then_some((seat, note)));
    }
    Ok(())
}

/// A bot says why it has declined a person's offer. `deals` are as it saw them before.
pub fn file_bots_offers(update: &mut Update, seat: Seat, deals: Option<&dyn Deals>) {
    let people = update.loaded.people();
    let declined = update
        .offers
        .iter()
        .find(|it| it.fate == Fate::Declined(seat) && people.contains(it.proposer));
    let sensible = update.loaded.seats[seat.index()].bot == Some(Style::Sensible);
    let said = declined
        .filter(|_| sensible)
        .and_then(|it| Some((it.proposer, deals?.objection(&it.code)?)));
    match said {
        Some((hearer, reason)) => say(update, seat, hearer, &reason),
        None => file_offers(update),
    }
}

/// Asks the other parties what terms would cost. It binds nobody.
pub fn ask_price(update: &mut Update, seat: Seat, draft: &str, note: Option<&str>) -> Result<()> {
    let view = update.loaded.in_play()?.view(Some(seat));
    let deals = view
        .deals()
        .ok_or_else(|| Error::refused("This game has no deals"))?;
    deals.open()?;
    let deal = deals.preview(draft)?;
    if deal.terms.is_empty() || deal.parties.len() < 2 {
        return Err(Error::refused(
            "To ask a price, name something that another player must agree to",
        ));
    }
    let record = OfferRecord {
        code: String::new(),
        proposer: seat,
        parties: deal.parties,
        public: false,
        terms: deal.terms,
        replaces: Vec::new(),
        fate: Fate::Asked,
    };
    file(
        update,
        record.clone(),
        Some((seat, note.unwrap_or("What would this cost?"))),
    );
    let is_bot = |other: &Seat| update.loaded.seats[other.index()].bot == Some(Style::Sensible);
    match deal.parties.iter().find(is_bot) {
        Some(bot) => name_price(update, bot, draft, record),
        None => Ok(()),
    }
}

fn name_price(update: &mut Update, seat: Seat, draft: &str, enquiry: OfferRecord) -> Result<()> {
    let (view, asker) = (update.loaded.in_play()?.view(Some(seat)), enquiry.proposer);
    let Some(quote) = view.deals().map(|deals| deals.quote(draft, asker)) else {
        return Ok(());
    };
    let by = Author::Bot;
    let order = quote.terms.map(|terms| Entry::Orders {
        seat,
        by,
        text: format!("offer {terms}"),
    });
    if order.is_some_and(|order| update.enter(order).is_ok()) {
        update
            .offers
            .iter_mut()
            .for_each(|offer| offer.replaces.clone_from(&enquiry.terms));
    } else {
        update.offers.push(OfferRecord {
            fate: Fate::Declined(seat),
            ..enquiry
        });
    }
    say(update, seat, asker, &quote.reason);
    Ok(())
}

/// A bot's words go with the last thing that it did, and into its hearer's news, which mail carries too.
fn say(update: &mut Update, seat: Seat, hearer: Seat, words: &str) {
    let mut records = counters_linked(take(&mut update.offers))
        .into_iter()
        .peekable();
    while let Some(record) = records.next() {
        file(
            update,
            record,
            records.peek().is_none().then_some((seat, words)),
        );
    }
    let news = prose![update.loaded.mention(seat), " says: “", words, "”"];
    update.tell_privately(hearer, news.capitalised());
}

/// An offer counters the one that its proposer has just declined or withdrawn, if it goes back to the same table.
fn counters_linked(mut records: Vec<OfferRecord>) -> Vec<OfferRecord> {
    for index in 1..records.len() {
        let [old, new] = &mut records[index - 1..=index] else {
            continue;
        };
        let answers =
            old.fate == Fate::Declined(new.proposer) && new.parties.contains(old.proposer);
        let revises = old.fate == Fate::Withdrawn
            && (old.proposer, old.parties) == (new.proposer, new.parties);
        if new.fate == Fate::Open && (answers || revises) {
            old.fate = Fate::Countered(new.proposer);
            new.replaces.clone_from(&old.terms);
        }
    }
    records
}

fn file(update: &mut Update, record: OfferRecord, note: Option<(Seat, &str)>) {
    if record.fate == Fate::Struck && record.parties.len() > 1 {
        notify_of_deal(update, &record);
    }
    // Bots keep no letters, and whoever takes over a seat is shown none of its past.
    let has_reader = record
        .parties
        .iter()
        .map(|seat| &update.loaded.seats[seat.index()])
        .any(|seat| seat.player.is_some() && !(update.loaded.is_sandbox() && seat.bot.is_some()));
    if record.parties.len() < 2 || !has_reader {
        return;
    }
    let is_answer = !matches!(record.fate, Fate::Open | Fate::Asked);
    if is_answer && !matches!(record.fate, Fate::Accepted(_)) {
        update.changes.close_offer(&record.code, record.fate);
    }
    if is_answer && note.is_none() {
        return;
    }
    let (seat, body) = note.unwrap_or((record.proposer, ""));
    let holder = &update.loaded.seats[seat.index()];
    let (writer, author) = match (note, holder.bot) {
        (None, _) => (None, String::new()),
        (Some(_), Some(_)) => (None, BOT.to_owned()),
        (Some(_), None) => (holder.player, holder.name.clone()),
    };
    // An offer has a notice of its own, which brings its note.
    let is_letter = writer.is_some() && record.fate != Fate::Open;
    let message = Message {
        id: draw_code(&mut update.random, ID_CHARS),
        audience: Audience::Only(record.parties),
        seat: Some(seat),
        author,
        body: body.to_owned(),
        attachment: None,
        offer: Some(OfferMessage { record, is_answer }),
        sent_at: update.now,
        hidden: false,
    };
    update.mark_changed(message.audience);
    if is_letter {
        notify_of_message(update, &message);
    }
    update.changes.messages.push((writer, message));
}
