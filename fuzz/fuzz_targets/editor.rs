//! A host's changes to a scenario or a pack, which need not be fit to play.
//!
//! The input is the changes, one to a line, then an empty line and the file. A change is a verb and
//! its arguments, parted by `|`. Forms, rows, columns and places are given by number.

#![no_main]

use chancery::engine::FileText;
use chancery::engine::board::file::At;
use chancery::engine::editor::{Draft, Editor, Record};
use chancery::games;
use chancery_fuzz::{EDGES, chance, mutate_text, put, try_scenario};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

const VERBS: [&str; 10] = [
    "set", "add", "drop", "new", "put", "move", "remove", "join", "corner", "blank",
];

fuzz_target!(|input: &str| {
    edit(input);
});

fn edit(input: &str) -> Option<()> {
    let (changes, file) = input.split_once("\n\n")?;
    let mut text = FileText::decode(file.as_bytes()).ok()?;
    let editor = (games::named_in(&text).ok()?.editor)()?;
    Draft::read(&text).ok()?;
    for line in changes.lines().take(8) {
        let mut draft = Draft::read(&text).expect("an accepted change leaves a readable file");
        if change(&mut draft, editor, &text, line).is_some() {
            text = FileText::decode(draft.to_string().as_bytes()).ok()?;
        }
    }
    let draft = Draft::read(&text).expect("an accepted change leaves a readable file");
    for form in &editor.forms {
        let is_whole = |it: &Record| it.values.len() == form.fields.len();
        assert!(draft.records(form).iter().all(is_whole));
    }
    editor.places.as_ref().map(|places| draft.sketch(places));
    try_scenario(text.as_str().as_bytes(), 3);
    Some(())
}

fn change(draft: &mut Draft, editor: &Editor, before: &FileText, line: &str) -> Option<()> {
    let parts = Vec::from_iter(line.split('|').map(str::to_owned));
    let [verb, one, other, rest @ ..] = &parts[..] else {
        return None;
    };
    let [one, other] = [one.parse::<usize>().ok()?, other.parse().ok()?];
    if let "set" | "add" | "drop" = verb.as_str() {
        let grid = editor.places.iter().flat_map(|it| &it.grid);
        let form = *nth(&Vec::from_iter(editor.forms.iter().chain(grid)), one)?;
        let mut records = draft.records(form);
        let row = other.checked_rem(records.len());
        match (verb.as_str(), rest) {
            ("set", [column, value, ..]) => {
                let column = column.parse::<usize>().ok()? % form.fields.len();
                records[row?].values[column].clone_from(value);
            }
            ("drop", _) => drop(records.remove(row?)),
            _ => records.push(Record {
                name: other.to_string(),
                values: rest.to_vec(),
            }),
        }
        draft.save(form, &records).ok()?;
        return draft.follow_seats(editor, &Draft::read(before).ok()?).ok();
    }
    let of = editor.places.as_ref()?;
    let places = draft.places(of);
    let id = |index| nth(&places, index).map(|place| place.id.as_str());
    let at = At::try_from(Vec::from([one, other].map(|it| (it % 101) as f64 / 100.0))).ok()?;
    match (verb.as_str(), rest) {
        ("new", [name, values @ ..]) => draft.put_place(of, None, (name, at), values),
        ("put", [name, values @ ..]) => draft.put_place(of, id(one), (name, at), values),
        ("move", _) => draft.move_place(of, id(one)?, at),
        ("remove", _) => draft.remove_place(of, id(one)?),
        ("join", _) => draft.join(of, [id(one)?, id(other)?], rest.len() < 3),
        ("corner", _) => draft.move_corner(rest.len(), at),
        ("blank", []) => draft.remove_grid(),
        _ => draft.replace_board(of, None),
    }
    .ok()
}

fn nth<T>(items: &[T], index: usize) -> Option<&T> {
    items.get(index.checked_rem(items.len())?)
}

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut chance = chance(seed);
    if chance.one_in(2) {
        return mutate_text(data, size, max_size, seed);
    }
    let mut parts = Vec::from_iter(chance.pick(&VERBS).map(|verb| verb.to_string()));
    parts.extend([chance.below(101), chance.below(101)].map(|it| it.to_string()));
    let text = String::from_utf8_lossy(&data[..size]).into_owned();
    let words = Vec::from_iter(text.split(['"', '|', '\n']).filter(|it| it.len() < 30));
    for _ in 0..chance.below(7) {
        parts.extend(match chance.below(3) {
            0 => Some(chance.below(9).to_string()),
            1 => chance.pick(&EDGES).map(|it| it.to_string()),
            _ => chance.pick(&words).map(|it| it.to_string()),
        });
    }
    put(
        data,
        max_size,
        format!("{}\n{text}", parts.join("|")).as_bytes(),
    )
});
