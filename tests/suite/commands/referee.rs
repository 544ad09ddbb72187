use super::file;
use crate::harness::{CommandOutput, chancery};

const CASE: &str = r#"game = "westphalia"
start = "initiative"
dice = [3, 5]
orders = [
  "!dutch: ships 7",
  "dutch: ships 4",
]

[set]
"spain.debt" = 5

[expect]
"dutch.ships" = 4
"#;

fn referee_with(from: &str, to: &str) -> CommandOutput {
    chancery(&[&"referee", &file(&CASE.replace(from, to)).path()])
}

#[test]
fn every_case_file_passes() {
    let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap();
    let files = folders.flat_map(|folder| std::fs::read_dir(folder.unwrap().path()).unwrap());
    let runs: Vec<CommandOutput> = files
        .map(|file| chancery(&[&"referee", &file.unwrap().path()]))
        .collect();
    let complaints: String = runs.iter().map(|ran| ran.err.as_str()).collect();
    assert!(
        runs.len() > 40 && runs.iter().all(|ran| ran.code == 0),
        "{complaints}"
    );
}

#[test]
fn a_case_of_a_correction_does_not_hold_under_the_rules_before_it() {
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/hre")).unwrap();
    let mut corrected = Vec::from_iter(folder.map(|file| file.unwrap().path()));
    corrected.retain(|path| {
        path.file_name()
            .unwrap()
            .to_string_lossy()
            .starts_with("corrected-")
    });
    assert!(corrected.len() > 30);
    for path in corrected {
        let case = std::fs::read_to_string(&path).unwrap();
        let ran = chancery(&[
            &"referee",
            &file(&format!("rules_version = 1\n{case}")).path(),
        ]);
        assert_eq!(ran.code, 1, "{}: {}", path.display(), ran.err);
    }
    let ran = referee_with("start", "rules_version = 3\nstart");
    assert!(
        ran.code == 2
            && ran
                .err
                .contains("line 2: rules_version: must be from 1 to 2")
    );
}

#[test]
fn the_position_is_printed_as_toml() {
    let ran = chancery(&[&"referee", &file(CASE).path()]);
    let position: toml::Table = ran.out.parse().unwrap();
    assert_eq!(
        (ran.code, position["spain.debt"].as_integer()),
        (0, Some(5))
    );
    assert!(ran.out.contains("\"awaiting\" = [\"france\", \"spain\"]\n"));
}

#[test]
fn the_report_is_printed_on_request() {
    let ran = chancery(&[&"referee", &"--report", &file(CASE).path()]);
    assert!(
        ran.code == 0 && ran.out.contains("Italy") && !ran.out.contains("\"awaiting\""),
        "{}",
        ran.out
    );
}

#[test]
fn a_case_that_does_not_hold_exits_1_and_names_the_key_or_the_order() {
    for (from, to, named) in [
        (
            "ships\" = 4",
            "ships\" = 3",
            "line 13: \"dutch.ships\" is 4, not 3",
        ),
        ("dutch.ships", "dutch.boats", "dutch.boats"),
        ("!dutch", "dutch", "line 5: “dutch: ships 7” was refused"),
        ("ships 7", "ships 6", "must be refused"),
        ("[3, 5]", "[3]", "run short"),
        ("[3, 5]", "[3, 5, 1]", "left over"),
    ] {
        let ran = referee_with(from, to);
        assert!(
            ran.code == 1 && ran.err.contains(named),
            "{to}: {}",
            ran.err
        );
    }
}

#[test]
fn a_case_that_cannot_be_read_exits_2_and_names_the_line() {
    for (from, to, line) in [
        ("westphalia", "chess", 1),
        ("initiative", "noon", 2),
        ("dice", "dise", 3),
        ("[3, 5]", "[3, -5]", 3),
        ("\"dutch: ships 4", "\"prussia: ships 4", 6),
        ("\"dutch: ships 4", "\"ships 4", 6),
        ("spain.debt", "spain.doubt", 10),
        ("= 5", "= -5", 10),
        ("= 5", "= = 5", 10),
    ] {
        let ran = referee_with(from, to);
        assert!(
            ran.code == 2 && ran.err.contains(&format!("line {line}:")),
            "{to}: {}",
            ran.err
        );
    }
    assert_eq!(chancery(&[&"referee", &"no-such-file.toml"]).code, 2);
}
