//! What must be true of the fitted forecast, whatever its weights.

use super::Estimate;
use crate::engine::{Kind, Options};
use crate::games::hre::{HolyRomanEmpire, Power, Scenario, Situation, Status};

fn scenario(name: &str, players: u32) -> Scenario {
    let options = Options::from([
        ("scenario".into(), name.into()),
        ("players".into(), players.into()),
    ]);
    let text = Kind::of::<HolyRomanEmpire>()
        .standard_scenario(&options)
        .unwrap();
    Scenario::load(&text, &options).unwrap()
}

#[test]
fn the_chances_add_up_and_a_card_raises_its_takers() {
    for name in ["balanced", "swedish", "standard"] {
        for players in 2..=6 {
            let scenario = scenario(name, players);
            let mut realm = scenario.opening.clone();
            let before = Estimate::of(Situation::new(&scenario, &scenario.opening));
            assert!((before.chances().iter().sum::<f64>() - 1.0).abs() < 1e-9);

            let free = realm.cards.select(|status| *status == Status::Independent);
            for card in free.iter().take(3) {
                realm.cards[card] = Status::Controlled(Power::Austria);
            }
            let after = Estimate::of(Situation::new(&scenario, &realm));
            let seat = scenario.seating.seat(Power::Austria);
            assert!(
                after.heading(seat) > before.heading(seat),
                "{name}, {players}"
            );
            assert!(
                after.chances()[seat.index()] > before.chances()[seat.index()],
                "{name}, {players}"
            );
        }
    }
}
