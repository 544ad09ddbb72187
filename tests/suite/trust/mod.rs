//! Nothing is lost: crashes, full disks, backups, upgrades and moves. And what is erased is gone.

mod backups;
mod crashes;
#[cfg(target_os = "linux")]
mod disk;
mod erasure;
mod fixtures;
mod folder;
mod health;
mod imports;
mod lost;
mod purge;
mod withdrawn;

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::time::Duration;

use crate::harness::{CommandOutput, chancery};

/// Runs one of the operator's commands on a data folder.
fn operate(data: &Path, args: &[&dyn AsRef<OsStr>]) -> CommandOutput {
    chancery(&[args, &[&"--data", &data]].concat())
}

fn is_on_the_disk(data: &Path, text: &str) -> bool {
    // Another process reads them, since closing a file here would drop SQLite's locks.
    let files = fs::read_dir(data).unwrap().map(|it| it.unwrap().path());
    let bytes = std::process::Command::new("cat")
        .args(files)
        .output()
        .unwrap()
        .stdout;
    String::from_utf8_lossy(&bytes).contains(text)
}

async fn until(mut holds: impl AsyncFnMut() -> bool) {
    let waiting = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    let in_time = tokio::time::timeout(Duration::from_mins(1), waiting);
    in_time.await.unwrap();
}

impl CommandOutput {
    /// What it printed.
    #[track_caller]
    fn succeeded(self) -> String {
        assert_eq!(self.code, 0, "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    fn refused(self, words: &str) {
        assert!(
            self.code != 0 && self.err.contains(words),
            "{}{}",
            self.out,
            self.err
        );
    }
}
