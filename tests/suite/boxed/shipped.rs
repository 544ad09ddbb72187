//! The packs that ship.

use chancery::engine::Options;
use chancery::engine::bot::any_filling;
use chancery::games::{self, table::shipped};

use super::{Order, Table, told};

fn ids() -> Vec<String> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/table")).unwrap();
    let ids = files.map(|file| {
        file.unwrap()
            .path()
            .file_stem()
            .unwrap()
            .to_str()
            .unwrap()
            .to_owned()
    });
    ids.collect()
}

#[test]
fn each_is_offered_under_its_id_and_says_that_it_judges_no_moves() {
    let choices = shipped::choices();
    assert_eq!(choices.len(), ids().len(), "a pack does not load");
    for choice in choices {
        let options = Options::from([("pack".into(), choice.value.as_str().into())]);
        let rules = games::find("table").unwrap().standard(&options).unwrap();
        assert_eq!(rules.options()[0].value, choice.value);
        assert!(
            choice.note.unwrap().contains("judges no moves"),
            "{}",
            choice.value
        );
    }
}

#[test]
fn no_action_that_a_form_offers_ends_in_a_fault() {
    let mut taken = 0;
    for (id, seed) in ids().iter().flat_map(|id| [(id, 1), (id, 2)]) {
        let options = serde_json::json!({"pack": id, "first_turn": 101, "last_turn": 103});
        let rules = games::find("table")
            .unwrap()
            .standard(&serde_json::from_value(options).unwrap());
        let mut table = Table::new(&rules.unwrap(), seed);
        while let Some(seat) = table.game.progress().awaiting.iter().next() {
            let prompts = table.game.view(Some(seat)).prompts();
            let actions = prompts
                .iter()
                .filter(|it| it.key == "action")
                .flat_map(|it| &it.answers);
            for answer in actions {
                let order = Order::new(seat, any_filling(answer, &mut table.chance));
                let said = match table.try_to(&order) {
                    Ok(applied) => told(&applied, Some(seat)),
                    Err(refusal) => refusal.to_string(),
                };
                let faults = [
                    "cannot be worked out",
                    "Nothing changes.",
                    "The pack requires",
                    "It is written",
                ];
                assert!(
                    !faults.iter().any(|it| said.contains(it)),
                    "{order:?}: {said}"
                );
                taken += 1;
            }
            // One table has every option, and the other none.
            let all = prompts[0].answers[0].fill(|_| "yes".to_owned());
            table.send(seat, if seed == 1 { &all } else { &prompts[0].default });
        }
    }
    assert!(taken > 500, "{taken}");
}
