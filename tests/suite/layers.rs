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
    ("store", &["crate::games", "crate::service", "crate::web"]),
    (
        "service",
        &[
            "crate::web",
            "crate::cli",
            "crate::channels",
            "crate::render",
            "axum",
            "lettre",
            "sqlx",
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
        let mut places = text
            .match_indices(word)
            .map(|(at, _)| (&text[..at], &text[at + word.len()..]));
        places.any(|(before, after)| {
            !before.ends_with(char::is_alphabetic) && !after.starts_with(char::is_alphabetic)
        })
    });
    files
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
