//! Pins the dice to `docs/dice.md`. Every expected value comes from the Python program there.

use chancery::engine::{Author, Entry, Options, Secret, Seed, Value};
use chancery::games;

fn secret() -> Secret {
    Secret("osnabrück".into())
}

fn seed() -> Seed {
    secret().seed(["pax", "", "optima rerum"])
}

fn numbers_below(bound: u32, place: &str) -> impl Iterator<Item = u32> {
    let mut stream = seed().stream(place);
    std::iter::repeat_with(move || stream.below(bound))
}

fn dice(place: &str) -> impl Iterator<Item = u32> {
    numbers_below(6, place).map(|number| 1 + number)
}

#[test]
fn the_commitment_is_the_hash_of_the_secret() {
    assert_eq!(
        secret().commitment().to_string(),
        "d1511eafc7fb8d3c75b95624c84c8987caa103c3e5e47f201cb57b1b5a06a87f"
    );
}

#[test]
fn dice_follow_from_the_secret_the_words_and_the_place() {
    let first: Vec<_> = dice("diplomacy 1/italy").take(4).collect();
    assert_eq!(first, [3, 5, 2, 2]);
}

#[test]
fn a_stream_runs_on_from_block_to_block() {
    let late: Vec<_> = dice("diplomacy 1/italy").skip(992).take(8).collect();
    assert_eq!(late, [1, 1, 3, 4, 3, 4, 3, 4]);
}

#[test]
fn numbers_that_would_favour_a_result_are_dropped() {
    // The third, fourth and sixth numbers of this stream are above the bound.
    let kept: Vec<_> = numbers_below(3_000_000_000, "deck").take(4).collect();
    assert_eq!(
        kept,
        [1_850_776_707, 2_277_144_732, 2_828_876_917, 993_623_746]
    );
}

#[test]
fn a_games_shuffle_is_the_documented_one() {
    let rules = games::find("westphalia").unwrap().standard(&Options::new());
    let (mut game, _) = rules.unwrap().start(seed());
    // The turn order is drawn at `diplomacy 1/initiative`, once the first talks are over.
    let pause = game.progress().question;
    while game.progress().question == pause {
        let seat = game.progress().awaiting.iter().next().unwrap();
        let text = game.view(Some(seat)).prompts().remove(0).default;
        let by = Author::Default;
        game.apply(&Entry::Orders { seat, by, text }).unwrap();
    }
    let expected = ["spain", "dutch", "bavaria", "france", "austria", "sweden"];
    assert_eq!(
        game.view(None).position()["turn-order"],
        Value::from_iter(expected)
    );
}
