use super::Form;
use crate::engine::{FileText, Options};
use crate::games::hre::Power::Sweden;
use crate::games::hre::finances::{Line, account};
use crate::games::hre::prompts::common::Detail;
use crate::games::hre::{Owner, Scenario, Situation, Status};

#[test]
fn a_state_is_not_offered_to_a_leader_while_its_fleet_is_repaired_abroad() {
    let text = FileText::decode(Scenario::STANDARD.as_bytes()).unwrap();
    let scenario = Scenario::load(&text, &Options::new()).unwrap();
    let (mut realm, hansa) = (scenario.opening.clone(), scenario.landmarks.hansa);
    let stockholm = realm.units.iter().find(|it| it.owner == Sweden.into());
    let port = stockholm.unwrap().place;
    realm.cards[hansa] = Status::Controlled(Sweden);
    let mut units = realm.units.iter_mut();
    let fleet = units.find(|it| it.owner == Owner::Minor(hansa)).unwrap();
    (fleet.place, fleet.strength) = (port, 1);

    let now = Situation::new(&scenario, &realm);
    let is_spare = |lines: &[Line]| {
        let account = account::draw_up(now, Sweden, lines, &[]);
        assert!(account.entries.iter().all(|entry| entry.cost.is_ok()));
        let form = Form {
            now,
            after: Situation::new(&scenario, &account.after),
            account: &account,
            power: Sweden,
            prefix: String::new(),
            detail: Detail::Bare,
        };
        form.spare_cards().contains(hansa)
    };
    assert!(is_spare(&[]));
    assert!(!is_spare(&[Line::Rebuild(port)]));
}
