use chancery::games;
use serde_json::Value;

use super::file;
use crate::harness::chancery;

fn simulate(bots: &str, seed: &str) -> Value {
    let ran = chancery(&[
        &"simulate",
        &"--game=westphalia",
        &"--games=6",
        &"--json",
        &"--bots",
        &bots,
        &"--seed",
        &seed,
    ]);
    assert_eq!(ran.code, 0, "{}", ran.err);
    let mut summary: Value = serde_json::from_str(&ran.out).unwrap();
    assert!(summary["seconds"].take().is_number());
    summary
}

#[test]
fn bots_finish_their_games_and_a_seed_repeats_them() {
    for bots in ["random", "sensible"] {
        let summary = simulate(bots, "1");
        assert_eq!(summary["finished"], 6);
        assert_eq!(summary["win_rate"].as_object().unwrap().len(), 6);
        assert_eq!(simulate(bots, "1"), summary);
        assert_ne!(simulate(bots, "2"), summary);
    }
}

#[test]
fn arguments_that_fit_no_game_exit_2_with_what_would() {
    let scenario = file(games::find("hre").unwrap().about.scenario);
    let scenario = format!("--scenario={}", scenario.path().display());
    for (game, argument, cause) in [
        ("chess", "--json", "westphalia"),
        ("westphalia", "--option=dragons=3", "only scenario"),
        ("westphalia", "--option=dragons", "NAME=VALUE"),
        ("hre", "--option=players=7", "from 2 to 6"),
        ("table", "--option=pack=chess", "the pack must be plain"),
        ("westphalia", "--bots=random,aloof", "each of the 6 seats"),
        ("westphalia", "--bots=clever", "random, sensible or aloof"),
        ("westphalia", &scenario, "is for Holy Roman Empire"),
    ] {
        let ran = chancery(&[&"simulate", &"--games=1", &"--game", &game, &argument]);
        assert_eq!((ran.code, &*ran.out), (2, ""), "{argument}: {}", ran.err);
        assert!(ran.err.contains(cause), "{argument}: {}", ran.err);
    }
}
