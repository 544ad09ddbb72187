//! Runs the real binary.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::Client;

pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chancery"));
    command.env_clear();
    command
}

pub struct CommandOutput {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Runs the binary to its end.
pub fn chancery(args: &[&dyn AsRef<OsStr>]) -> CommandOutput {
    let output = command().args(args).output().unwrap();
    CommandOutput {
        code: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// `chancery serve` in a process of its own. Dropping it kills it without warning.
pub struct Process {
    pub child: Child,
    pub client: Client,
}

impl Process {
    pub fn serve(data: &Path) -> Self {
        Self::serve_by(&mut command(), data)
    }

    /// With the command's own variables and standard error.
    pub fn serve_by(command: &mut Command, data: &Path) -> Self {
        command
            .args(["serve", "--listen", "127.0.0.1:0", "--data"])
            .arg(data);
        let mut child = command
            .current_dir(std::env::temp_dir())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        let client = Client::new(line.split_whitespace().last().unwrap().to_owned());
        Self { child, client }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
