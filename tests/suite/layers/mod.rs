//! Dependencies point down the table in `docs/architecture.md`, never up, and no two files
//! import each other.
//!
//! Visibility hides each layer's insides, but cannot hide a module from only some of its siblings.

mod imports;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use chancery::games;
use tempfile::TempDir;
use walkdir::WalkDir;

use imports::{Import, imports};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
static IMPORTS: LazyLock<Vec<Import>> = LazyLock::new(|| imports(&Path::new(ROOT).join("src")));

/// Each layer, and the others that it may call.
const LAYERS: &[(&str, &[&str])] = &[
    (
        "cli",
        &["web", "channels", "render", "service", "games", "engine"],
    ),
    ("web", &["channels", "render", "service", "games", "engine"]),
    ("channels", &["render", "service", "engine"]),
    ("render", &["engine"]),
    ("service", &["store", "games", "engine"]),
    ("store", &["engine"]),
    ("games", &["engine"]),
    ("engine", &[]),
];

/// Folders, and what else their code may not use.
const FORBIDDEN: &[(&[&str], &[&str])] = &[
    (
        &[
            "cli", "web", "channels", "render", "service", "games", "engine",
        ],
        &["sqlx"],
    ),
    (
        &["channels", "render", "service", "store", "games", "engine"],
        &["axum"],
    ),
    (&["service", "store"], &["lettre"]),
    (&["service/game", "games", "engine"], &["tokio", "std::fs"]),
    (&["games", "engine"], &["jiff", "std::time"]),
    (
        &["service/game"],
        &[
            "crate::store::Store",
            "crate::store::Tx",
            "crate::service::clock",
            "crate::service::context",
        ],
    ),
];

/// The files under `folder` that use `module`, or anything in it.
fn users<'a>(imports: &'a [Import], folder: &str, module: &str) -> BTreeSet<&'a Path> {
    let is_within = |path: &str| {
        (path.strip_prefix(module)).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
    };
    let found = imports
        .iter()
        .filter(|it| it.file.starts_with(folder) && is_within(&it.path));
    found.map(|it| it.file.as_path()).collect()
}

/// Each pair of files that import each other.
fn mutual(imports: &[Import]) -> Vec<(&Path, &Path)> {
    let edges = imports
        .iter()
        .filter_map(|it| Some((it.file.as_path(), it.defined_in.as_deref()?)));
    let edges = BTreeSet::from_iter(edges);
    let is_mutual = |&(from, to): &(_, _)| from < to && edges.contains(&(to, from));
    edges.iter().copied().filter(is_mutual).collect()
}

#[test]
fn no_layer_calls_one_above_it() {
    for (layer, allowed) in LAYERS {
        for (other, _) in LAYERS.iter().filter(|(other, _)| other != layer) {
            let mut found = users(&IMPORTS, layer, &format!("crate::{other}"));
            // A map's unit test may render it.
            found.retain(|file| !file.ends_with("tests.rs"));
            let is_allowed = allowed.contains(other);
            assert_eq!(
                !found.is_empty(),
                is_allowed,
                "{layer} uses {other} in {found:?}"
            );
        }
    }
}

#[test]
fn no_two_files_import_each_other() {
    assert_eq!(mutual(&IMPORTS), []);
}

#[test]
fn sql_http_io_and_clocks_stay_in_their_layers() {
    for (folders, modules) in FORBIDDEN {
        for module in *modules {
            assert!(
                !users(&IMPORTS, "", module).is_empty(),
                "nothing uses {module}"
            );
            for folder in *folders {
                let found = users(&IMPORTS, folder, module);
                assert!(found.is_empty(), "{found:?} use {module}");
            }
        }
    }
}

/// A crate in which `upper/mod.rs` re-exports what `upper/b.rs` defines, which uses `lower/a.rs`.
fn imports_with(code_of_a: &str) -> Vec<Import> {
    let root = TempDir::new().unwrap();
    for (file, code) in [
        ("lib.rs", "mod lower; mod upper;"),
        (
            "lower/mod.rs",
            "pub mod a; pub use a::A; pub struct Shared;",
        ),
        (
            "lower/a.rs",
            &format!("use super::Shared; pub struct A; {code_of_a}"),
        ),
        ("upper/mod.rs", "mod b; pub use b::B;"),
        ("upper/b.rs", "pub struct B(crate::lower::A);"),
    ] {
        let file = root.path().join(file);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, code).unwrap();
    }
    imports(root.path())
}

#[test]
fn an_import_is_found_however_it_is_spelt() {
    let (a, b) = (Path::new("lower/a.rs"), Path::new("upper/b.rs"));
    for code in [
        "use crate::upper::B;",
        "use crate::{lower, upper::{B as Renamed}};",
        "use super::super::upper::B;",
        "pub use crate::upper::B;",
        "use crate::upper::{self}; fn f(_: upper::B) {}",
        "use crate::upper::*; fn f(_: Vec<B>) {}",
        "fn f() { use crate::upper::B; }",
        "fn f() { assert!(crate::upper::B::new()); }",
        "mod inner { use crate::upper::B; }",
    ] {
        let imports = imports_with(code);
        assert_eq!(
            users(&imports, "lower", "crate::upper"),
            [a].into(),
            "{code}"
        );
        assert_eq!(mutual(&imports), [(a, b)], "{code}");
    }
}

#[test]
fn a_comment_a_string_or_a_parents_re_export_is_no_import() {
    let imports = imports_with("/// [`crate::upper::B`]\nconst C: &str = \"crate::upper::B\";");
    assert!(users(&imports, "lower", "crate::upper").is_empty());
    assert!(mutual(&imports).is_empty());
}

/// The files under `folder` with `word` in them, even in a comment or a string.
fn mentions(folder: &str, word: &str) -> Vec<PathBuf> {
    let entries = WalkDir::new(Path::new(ROOT).join(folder)).into_iter();
    let mut files = Vec::from_iter(entries.map(|entry| entry.unwrap().into_path()));
    files.retain(|file| file.is_file());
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
