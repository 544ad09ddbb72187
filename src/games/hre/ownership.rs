//! How a card changes hands.

use super::{Card, Party, Realm, Scenario, Situation, Status, Tenure};

/// The one way in which a card changes hands. Says what it became.
pub fn set_card(realm: &mut Realm, scenario: &Scenario, card: Card, status: Status) -> Status {
    let status = match (status, scenario[card].owner) {
        // 4.7: a hereditary card back with its owner, by any means, is controlled at once.
        (
            Status::Conquered(power) | Status::Influenced(power),
            Some((Party::Power(owner), Tenure::Hereditary)),
        ) if power == owner => Status::Controlled(power),
        // Section 8: no Catholic power controls Halberstadt.
        (Status::Controlled(power), _)
            if card == scenario.landmarks.halberstadt
                && Situation::new(scenario, realm).belongs(power, Party::Catholics) =>
        {
            Status::Influenced(power)
        }
        _ => status,
    };
    if status != scenario.opening.cards[card] {
        realm.interrupted.insert(card);
    }
    realm.cards[card] = status;
    status
}
