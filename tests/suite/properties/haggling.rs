//! A bot's price is an offer that it can make.

use super::Setup;
use super::setups::on_every_setup;
use super::table::Order;

on_every_setup!(a_bot_can_offer_any_price_that_it_names, with_deals);
fn a_bot_can_offer_any_price_that_it_names(setup: &Setup) {
    setup.play(1, &[(3, "a price"), (3, "no price")], |mut table, met| {
        table.play(|table, _| {
            let asker = table.any_seat();
            let is_due = table.chance.one_in(2 + met.count("a price").min(30));
            let Some(offer) = is_due.then(|| table.private_offer(asker)).flatten() else {
                return;
            };
            let terms = offer.text.trim_start_matches("offer ");
            let deal = table
                .game
                .view(Some(asker))
                .deals()
                .unwrap()
                .preview(terms)
                .unwrap();
            for seat in deal.parties.without(asker).iter() {
                let quote = table
                    .game
                    .view(Some(seat))
                    .deals()
                    .unwrap()
                    .quote(terms, asker);
                assert!(quote.reason.ends_with('.'), "{quote:?}");
                match quote.terms {
                    Some(price) => {
                        table
                            .fork()
                            .give(&Order::new(seat, format!("offer {price}")));
                        met.note("a price");
                    }
                    None => met.note("no price"),
                }
            }
        });
    });
}
