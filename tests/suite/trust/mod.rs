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

use std::ffi::OsStr;
use std::path::Path;

use crate::harness::{Ran, chancery};

/// Runs one of the operator's commands on a data folder.
fn operate(data: &Path, args: &[&dyn AsRef<OsStr>]) -> Ran {
    chancery(&[args, &[&"--data", &data]].concat())
}

impl Ran {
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
