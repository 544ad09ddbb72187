//! Every command that reads a file exits 2 if it cannot, and says which file and why.

use std::fs;
use std::path::Path;

use chancery::service::DATABASE;
use tempfile::TempDir;

use crate::harness::{Database, command};

const TOML_READERS: [&[&str]; 3] = [
    &["check"],
    &["referee"],
    &["simulate", "--game=westphalia", "--games=1", "--scenario"],
];
const EXPORT_READERS: [&[&str]; 2] = [&["verify"], &["import"]];
const RESTORE: &[&str] = &["restore"];
const NO_DATABASE: &str = "not a Chancery database";

#[track_caller]
fn assert_refused(arguments: &[&str], file: &Path, cause: &str) {
    let data = TempDir::new().unwrap();
    let mut command = command();
    command.env("CHANCERY_DATA", data.path());
    let ran = command.args(arguments).arg(file).output().unwrap();
    let said = String::from_utf8(ran.stderr).unwrap();
    assert_eq!(ran.status.code(), Some(2), "{arguments:?}: {said}");
    let named = said.contains(file.to_str().unwrap());
    assert!(named && said.contains(cause), "{arguments:?}: {said}");
    assert!(ran.stdout.is_empty() && !data.path().join(DATABASE).exists());
}

/// With the cause that each kind of reader gives.
#[track_caller]
fn assert_refused_by_all(file: &Path, [as_toml, as_export, as_backup]: [&str; 3]) {
    for arguments in TOML_READERS {
        assert_refused(arguments, file, as_toml);
    }
    for arguments in EXPORT_READERS {
        assert_refused(arguments, file, as_export);
    }
    assert_refused(RESTORE, file, as_backup);
}

#[test]
fn a_missing_file_or_a_folder_exits_2() {
    let folder = TempDir::new().unwrap();
    assert_refused_by_all(&folder.path().join("missing"), ["No such file"; 3]);
    let causes = ["Is a directory", "Is a directory", NO_DATABASE];
    assert_refused_by_all(folder.path(), causes);
}

#[test]
fn a_file_of_the_wrong_form_exits_2() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("bad");
    let no_export = "not a game's export";
    for (bytes, as_toml, as_export) in [
        (&b""[..], "game", no_export),
        (b"\n# M\xfcnster\n", "not UTF-8", "not UTF-8"),
        (b"\ngame = = 1\n", "line 2", no_export),
        (b"game = \"chess\"\n", "westphalia", no_export),
        (
            b"game = \"westphalia\"\ndragons = 3\n",
            "dragons",
            no_export,
        ),
        (b"{\"format\": 1}", "line 1", no_export),
        (&[b'#'; 300_000], "larger than 256 KiB", no_export),
    ] {
        fs::write(&file, bytes).unwrap();
        assert_refused_by_all(&file, [as_toml, as_export, NO_DATABASE]);
    }
}

#[test]
fn a_backup_that_is_cut_short_or_too_new_exits_2() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("backup.db");
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/0.1.0");
    let whole = fs::read(fixtures.join(DATABASE)).unwrap();
    fs::write(&file, &whole[..whole.len() / 2]).unwrap();
    assert_refused(RESTORE, &file, "damaged");
    fs::write(&file, whole).unwrap();
    Database::open(&file).run("PRAGMA user_version = 999");
    assert_refused(RESTORE, &file, "newer Chancery");
}
