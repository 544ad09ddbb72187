//! What a pack's board, counters, calendar and gathered phases may be.

use chancery::engine::{FileError, FileText, Options};
use chancery::games;
use serde_json::json;

use super::says;
use crate::harness::{Server, Table};

/// The colours of its seats.
fn load(text: &str) -> Result<Vec<&'static str>, FileError> {
    let (table, text) = (
        games::find("table").unwrap(),
        FileText::decode(text.as_bytes()).unwrap(),
    );
    Ok(table
        .load(&text, &Options::new())?
        .seats()
        .iter()
        .map(|it| it.colour)
        .collect())
}

#[test]
fn each_fault_is_refused_on_its_line() {
    let kinds = |count, copies| {
        String::from_iter(
            (0..count).map(|it| format!("[[counter]]\ncopies = {copies}\nlabel = 'k{it}k'\n")),
        )
    };
    let places = String::from_iter((0..501).map(|it| format!("place.p{it}.at = [0, 0]\n")));
    for (rest, cause) in [
        (
            "[place.ulm]\nat = [0, 0]\nadjacent = ['linz']",
            "Ulm is joined to nowhere",
        ),
        (
            "[place.a]\nat = [0, 0]\n[place.b]\nat = [1, 1]\nname = 'A!'",
            "another place",
        ),
        (
            "board.grid = { cells = 'square', columns = 3, rows = 3, names = 'C4' }\nplace.b2 = { at = [0, 0] }",
            "name of a cell",
        ),
        ("board.size = [1, 11]", "at most 10 times"),
        ("board.picture = 'board.jpg'", "hash of a picture"),
        ("counter = [{ label = 'All' }]", "cannot be called"),
        (
            "counter = [{ label = 'A', side = 'east' }]",
            "“east” is unknown",
        ),
        (
            "counter = [{ label = 'A', copies = 100 }]",
            "1 to 99 copies",
        ),
        (
            "counter = [{ label = 'A', copies = 2 }, { label = 'a2' }]",
            "could not tell",
        ),
        (
            "counter = [{ label = 'A', side = 'north' }, { label = 'A' }]",
            "could not tell",
        ),
        (&kinds(11, 99), "at most 1000 counters"),
        (&kinds(601, 1), "at most 600 kinds"),
        (
            "calendar = { month = 2, year = 1, months = [1, 3] }",
            "include that of turn 1",
        ),
        (
            "phases = [{ id = 'a', gather = 'X' }, { id = 'b', gather = 'X', seats = ['north'] }]",
            "same seats",
        ),
        (
            "action = [{ id = 'a', volley = ['range'] }]",
            "“range” is unknown",
        ),
        (
            "action = [{ id = 'a', volley = [], secret = true }]",
            "cannot be a volley",
        ),
        (&places, "at most 500 named places"),
    ] {
        let text = format!(
            "format = 1\nid = 'test'\nseats = ['north', 'south']\n{}",
            rest.trim_end()
        );
        let fault = load(&text).unwrap_err();
        says(&fault.cause, cause);
        assert_eq!(fault.line, Some(text.lines().count()), "{cause}");
    }
}

#[test]
fn a_seat_that_is_named_after_a_colour_has_it() {
    let colours = |seats| load(&format!("format = 1\nid = 'x'\nseats = {seats}")).unwrap();
    let [blue, red, green] = colours(r#"["a", "b", "c"]"#)[..] else {
        panic!("three seats")
    };
    assert_eq!(colours(r#"["Red", "Blue"]"#), [red, blue]);
    assert_eq!(colours(r#"["Red", "b"]"#), [red, green]);
}

#[tokio::test]
async fn counters_with_one_label_are_told_apart_by_their_side_and_figures() {
    let counter = |side, figures, copies| {
        format!(
            "[[counter]]\nlabel = 'Foot'\nside = '{side}'\nfigures = '{figures}'\ncopies = {copies}\nat = 'Ulm'\n"
        )
    };
    let pack = "format = 1\nid = 'x'\nseats = ['north', 'south']\n".to_owned()
        + &counter("north", "4-3", 2)
        + &counter("north", "3-3", 1)
        + &counter("south", "4-3", 1);
    let server = Server::start().await;
    let table = Table::started_with(&server, json!({"game": "table", "scenario": pack})).await;
    table.order("north", "move foot to Linz").await.expect(422);
    for order in ["move foot 3-3 to Linz", "move north foot 4-3 1 to Linz"] {
        table.order("north", order).await.ok();
    }
    table.order("south", "move foot to Linz").await.ok();
    says(
        &table.report(1).await,
        "South Foot (4-3), North Foot 4-3 1 and North Foot 3-3",
    );
}
