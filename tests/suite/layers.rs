//! Dependencies point down the table in `docs/architecture.md`, never up.

use std::path::{Path, PathBuf};

use chancery::games;

/// Each folder, and what its code may not mention.
const FORBIDDEN: &[(&str, &[&str])] = &[
    (
        "engine",
        &[
            "crate::games",
            "crate::store",
            "crate::service",
            "crate::render",
            "crate::web",
            "tokio",
            "std::fs",
        ],
    ),
    (
        "games",
        &[
            "crate::store",
            "crate::service",
            "crate::web",
            "tokio",
            "jiff",
            "std::fs",
            "std::time",
        ],
    ),
    ("service/store", &["crate::games", "crate::web"]),
    (
        "service",
        &[
            "crate::web",
            "crate::cli",
            "crate::channels",
            "crate::render",
            "axum",
            "lettre",
        ],
    ),
    (
        "render",
        &[
            "crate::service",
            "crate::channels",
            "crate::store",
            "crate::web",
        ],
    ),
    (
        "channels",
        &["crate::store", "crate::web", "crate::cli", "axum", "sqlx"],
    ),
    ("web", &["crate::store", "crate::cli", "sqlx"]),
    ("cli", &["crate::store", "sqlx"]),
];

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                files(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

fn mentions(folder: &str, word: &str) -> Vec<PathBuf> {
    let mut files = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    assert!(!files.is_empty());
    files.retain(|file| {
        let text = String::from_utf8_lossy(&std::fs::read(file).unwrap()).to_lowercase();
        let text = ungrouped(&text);
        let mut places = text
            .match_indices(word)
            .map(|(at, _)| (&text[..at], &text[at + word.len()..]));
        places.any(|(before, after)| {
            !before.ends_with(char::is_alphabetic) && !after.starts_with(char::is_alphabetic)
        })
    });
    files
}

/// Spells `crate::{a::X, b}` out as `crate::a crate::b`, so that a group hides no module.
fn ungrouped(text: &str) -> String {
    let mut spelt = text.to_owned();
    for group in text.split("crate::{").skip(1) {
        let group = group.split(';').next().unwrap();
        let mut depth = 0;
        let items = group.split(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            c == ',' && depth == 0
        });
        spelt.extend(items.map(|item| format!(" crate::{}", item.trim())));
    }
    spelt
}

#[test]
fn a_group_of_imports_hides_no_module() {
    let spelt = ungrouped("use crate::{prose, service::{Error, web}, store};");
    assert!(spelt.contains("crate::service") && spelt.contains("crate::store"));
    assert!(!spelt.contains("crate::web"));
}

#[test]
fn no_layer_calls_one_above_it() {
    for (folder, words) in FORBIDDEN {
        for word in *words {
            let found = mentions(&format!("src/{folder}"), word);
            assert!(found.is_empty(), "{found:?} mention {word}");
        }
    }
}

#[test]
fn only_a_games_own_folders_and_the_registry_know_it() {
    for id in games::ALL.iter().map(|kind| kind.about.id) {
        // "table" is also an everyday word, so only its module and its id in quotes count.
        let words = match id {
            "table" => vec!["games::table", "== \"table\"", "game=table"],
            _ => vec![id],
        };
        let folders = ["src", "templates", "static/css", "static/js"];
        let searches = words
            .iter()
            .flat_map(|word| folders.map(|folder| mentions(folder, word)));
        let mut found: Vec<_> = searches.flatten().collect();
        found.retain(|file| !file.iter().any(|part| part == id) && !file.ends_with("games/mod.rs"));
        assert!(found.is_empty(), "{found:?} mention {id}");
    }
}

#[test]
fn no_code_knows_a_pack() {
    for word in ["1812", "eia", "ahd", "empires in arms", "house divided"] {
        let found = ["src", "templates", "static/js"].map(|folder| mentions(folder, word));
        assert!(found.concat().is_empty(), "{found:?} mention {word}");
    }
}
