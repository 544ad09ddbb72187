//! A pack that could go wrong in play is refused at load, with the line and the cause.

use super::{EVERYTHING, load, pack};

/// A pack with these trackers on line 4, and one action whose keys begin on line 7.
fn action(keys: &str) -> String {
    let trackers =
        r#"{ id = "price" }, { id = "grain", scope = "seat" }, { id = "toll", keyed = true }"#;
    let secret = r#"{ id = "gold", scope = "seat", secret = true }"#;
    pack(&format!(
        "tracker = [{trackers}, {secret}]\n[[action]]\nid = \"a\"\n{keys}"
    ))
}

/// Actions of which each runs the next, `times` over.
fn chain(runs: usize, times: usize) -> String {
    let link = |at: usize| {
        let steps = vec![format!("\"run a{}\"", at + 1); times].join(", ");
        format!("[[action]]\nid = \"a{at}\"\nsteps = [{steps}]\n")
    };
    pack(&format!(
        "{}[[action]]\nid = \"a{runs}\"\n",
        (0..runs).map(link).collect::<String>()
    ))
}

fn steps(count: usize, step: &str) -> String {
    action(&format!("steps = [{}]", vec![step; count].join(",")))
}

#[track_caller]
fn assert_refused(cases: &[(String, usize, &str)]) {
    for (pack, line, cause) in cases {
        let fault = load(pack, "{}")
            .err()
            .unwrap_or_else(|| panic!("this loaded:\n{pack}"));
        assert!(fault.cause.contains(cause), "{fault}\n{pack}");
        assert_eq!(fault.line, Some(*line), "{fault}");
    }
}

#[test]
fn an_unknown_name_is_refused() {
    assert_refused(&[
        (
            action("steps = [\n\"x = 1\",\n\"y = graim\"]"),
            9,
            "“graim” is unknown: did you mean “grain”?",
        ),
        (
            action("steps = [\"x = y\", \"y = 1\"]"),
            7,
            "“y” is unknown",
        ),
        (
            action("when = \"on(storms)\""),
            7,
            "option “storms” is unknown",
        ),
        (
            action("require = [\"is(west)\"]"),
            7,
            "seat “west” is unknown",
        ),
        (
            action("steps = [\"grain@west = 1\"]"),
            7,
            "seat “west” is unknown",
        ),
        (action("phases = [\"move\"]"), 7, "phase “move” is unknown"),
        (action("steps = [\"run b\"]"), 7, "action “b” is unknown"),
        (action("says = \"It is {x}.\""), 7, "“x” is unknown"),
        (action("labels = { x = \"X\" }"), 7, "“x” is unknown"),
        (action("colour = 1"), 7, "unknown field `colour`"),
        (
            pack("rule = [{ id = \"a\", kind = \"option\", text = \"A\", requires = [\"b\"] }]"),
            4,
            "“b” is unknown",
        ),
    ]);
}

#[test]
fn a_name_that_is_misused_is_refused() {
    assert_refused(&[
        (action("steps = [\"x = price@north\"]"), 7, "is global"),
        (action("steps = [\"x = toll\"]"), 7, "is keyed"),
        (
            action("inputs = { p = \"label\" }\nkey = \"p + 1\""),
            8,
            "is a label",
        ),
        (
            action("inputs = { n = [0, 1] }\nsteps = [\"n = 2\"]"),
            8,
            "cannot set it",
        ),
        (action("steps = [\"turn = 2\"]"), 7, "could not use “turn”"),
        (action("steps = [\"x + 1\"]"), 7, "a step is written"),
        (
            action("inputs = { d6 = \"flag\" }"),
            7,
            "could not use “d6”",
        ),
        (action("inputs = { n = [3, 1] }"), 7, "[least, most]"),
        (action("require = [\"d6 > 3\"]"), 7, "cannot roll dice"),
        (action("[[action]]\nid = \"A\""), 8, "another action"),
        (
            pack(
                "tracker = [{ id = \"g\", scope = \"seat\" }]\nphases = [{ id = \"p\", when = \"g\" }]",
            ),
            5,
            "nobody acts",
        ),
        (
            pack("tracker = [{ id = \"g\", min = 2, max = 1 }]"),
            4,
            "min is above",
        ),
        (pack("").replace("= 1", "= 2\nnovelty = 1"), 1, "format = 1"),
        (pack("").replace("south", "North"), 3, "could not tell"),
    ]);
}

#[test]
fn no_formula_can_read_another_seats_secret() {
    let run_by_open = "steps = [\"run b\"]\n[[action]]\nid = \"b\"\nsecret = true";
    assert_refused(&[
        (action("steps = [\"x = gold\"]"), 7, "secret = true"),
        (action("when = \"gold\""), 7, "secret = true"),
        (action("says = \"{gold}\""), 7, "secret = true"),
        (
            action("secret = true\nkey = \"gold@south\""),
            8,
            "only its own seat",
        ),
        (
            action("secret = true\nrequire = [\"if(0, gold@north, 1)\"]"),
            8,
            "only its own seat",
        ),
        (
            action("secret = true\nsteps = [\"gold@south = 0\"]"),
            8,
            "only its own seat",
        ),
        (action(run_by_open), 7, "only a secret action can run it"),
        (
            action("[[phases]]\nid = \"p\"\nstart = [\"price = gold\"]"),
            9,
            "secret = true",
        ),
        (
            pack("tracker = [{ id = \"g\", secret = true }]"),
            4,
            "can be secret",
        ),
    ]);
}

#[test]
fn a_cycle_is_refused() {
    let option = |id, other| {
        format!("{{ id = \"{id}\", kind = \"option\", text = \"T\", requires = \"{other}\" }}")
    };
    assert_refused(&[
        (action("steps = [\"run a\"]"), 7, "cycle"),
        (
            action(
                "steps = [\"run b\"]\n[[action]]\nid = \"b\"\nkey = 1\nrows = [{ do = [\"run a\"] }]",
            ),
            11,
            "“a” and “b” makes a cycle",
        ),
        (
            pack("tracker = [{ id = \"a\", start = \"b\" }, { id = \"b\", start = \"a\" }]"),
            4,
            "cycle",
        ),
        (
            pack(&format!(
                "rule = [{}, {}]",
                option("a", "b"),
                option("b", "a")
            )),
            4,
            "cycle",
        ),
    ]);
}

#[test]
fn rows_that_overlap_are_refused() {
    let rows = |rows: &str| action(&format!("key = \"d6\"\nrows = [\n{rows}]"));
    assert!(load(&rows("{ from = 4 },\n{ to = 3 }"), "{}").is_ok());
    assert_refused(&[
        (rows("{ to = 3 },\n{ from = 3 }"), 10, "both match 3"),
        (
            rows("{ at = 5 },\n{ at = 9 },\n{ from = 1, to = 6 }"),
            11,
            "both match 5",
        ),
        (rows("{ from = 4, to = 3 }"), 9, "from is above"),
    ]);
}

#[test]
fn a_pack_loads_at_each_limit_and_not_past_it() {
    for within in [
        chain(4, 1),
        steps(200, "\"x = 1\""),
        steps(2, "\"x = 50d6\""),
    ] {
        assert!(load(&within, "{}").is_ok(), "{within}");
    }
    assert_refused(&[
        (chain(5, 1), 6, "at most 4 deep"),
        (chain(4, 4), 6, "at most 200 steps"),
        (steps(201, "\"x = 1\""), 7, "at most 200 steps"),
        (steps(2, "\"x = 51d6\""), 7, "at most 100 dice"),
        (action("key = \"d1001\""), 7, "2 to 1000 sides"),
        (
            pack("deck = [{ id = \"d\", cards = { A = 4000000000, B = 4000000000 } }]"),
            4,
            "1 to 1000 cards",
        ),
    ]);
    let large = pack(&"# padding\n".repeat(27_000));
    assert!(load(&large, "{}").err().unwrap().cause.contains("256 KiB"));
}

#[test]
fn a_host_names_the_seats_only_where_the_pack_allows() {
    let plain = chancery::games::find("table").unwrap().about.scenario;
    let rules = load(plain, r#"{"seats": "Österreich-Ungarn, Player 2 ,<b>"}"#).unwrap();
    let ids: Vec<_> = rules.seats().iter().map(|it| it.id.as_str()).collect();
    assert_eq!(ids, ["osterreich-ungarn", "player-2", "b"]);
    for (pack, options, cause) in [
        (EVERYTHING, r#"{"seats": ["a"]}"#, "names its own seats"),
        (plain, r#"{"seats": "a, A"}"#, "could not tell"),
        (plain, r#"{"seats": " , "}"#, "must be names"),
        (
            plain,
            r#"{"seats": "a,b,c,d,e,f,g,h,i,j,k,l,m"}"#,
            "at most 12 seats",
        ),
        (plain, r#"{"first_turn": 0}"#, "from 1 to 9999"),
        (EVERYTHING, r#"{"first_turn": 31}"#, "after the last"),
    ] {
        let fault = load(pack, options).err().unwrap();
        assert!(fault.cause.contains(cause), "{options}: {fault}");
    }
}

#[test]
fn two_spellings_of_the_phases_are_blamed_on_the_later() {
    let both = pack("[[phases]]\nid = \"a\"\n\n[[phase]]\nid = \"b\"");
    let fault = load(&both, "{}").err().unwrap();
    assert_eq!(fault.line, Some(7));
    assert!(fault.cause.contains("both [[phase]] and [[phases]]"));
    assert!(load(&both.replace("phases", "phase"), "{}").is_ok());
}

#[test]
fn a_tracker_cannot_start_outside_its_bounds() {
    let tracker = |start| {
        pack(&format!(
            "[[tracker]]\nid = \"a\"\nmin = 1\nmax = 3\nstart = {start}"
        ))
    };
    for (start, cause) in [
        ("9", "line 8: it starts at 9, which is above its max of 3"),
        (
            "\"2 * 2\"",
            "line 8: it starts at 4, which is above its max of 3",
        ),
        ("0", "line 8: it starts at 0, which is below its min of 1"),
    ] {
        assert_eq!(
            load(&tracker(start), "{}").err().unwrap().to_string(),
            cause
        );
    }
    for start in ["1", "3", "\"d6\""] {
        assert!(load(&tracker(start), "{}").is_ok());
    }
}
