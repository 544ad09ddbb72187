//! The release binary, serving a data folder on the same disk as the build.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use chancery::service::DATABASE;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, SqliteConnection};
use tempfile::TempDir;

use crate::client::Client;

/// Not the system's temporary folder, which may be in memory.
pub const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

const FIRST_RELEASE: &str = "1b94493";

#[derive(Clone, Copy)]
pub enum Release {
    This,
    First,
}

impl Release {
    /// The first is built from the repository's history, unless `CHANCERY_RIVAL` names a binary.
    fn binary(self) -> Result<PathBuf> {
        let source = Path::new(SCRATCH).join("first-release");
        let built = source.join("target/release/chancery");
        match (self, std::env::var_os("CHANCERY_RIVAL")) {
            (Self::This, _) => return Ok(env!("CARGO_BIN_EXE_chancery").into()),
            (Self::First, Some(rival)) => return Ok(rival.into()),
            (Self::First, None) if built.exists() => return Ok(built),
            (Self::First, None) => std::fs::create_dir_all(&source)?,
        }
        run(Command::new("git")
            .args(["archive", FIRST_RELEASE, "--output"])
            .arg(source.join("source.tar")))?;
        run(Command::new("tar")
            .args(["xf", "source.tar"])
            .current_dir(&source))?;
        run(Command::new("cargo")
            .args(["build", "--release", "--locked", "--target-dir", "target"])
            .current_dir(&source))?;
        Ok(built)
    }
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.stdout(Stdio::null()).status();
    ensure!(
        status
            .with_context(|| format!("cannot run {command:?}"))?
            .success(),
        "{command:?} failed"
    );
    Ok(())
}

pub struct Server {
    pub address: SocketAddr,
    binary: PathBuf,
    process: Child,
    folder: TempDir,
}

impl Server {
    pub fn start() -> Result<Self> {
        Self::of(Release::This)
    }

    pub fn of(release: Release) -> Result<Self> {
        let (binary, folder) = (release.binary()?, TempDir::new_in(SCRATCH)?);
        let (process, address) = serve(&binary, folder.path())?;
        Ok(Self {
            address,
            binary,
            process,
            folder,
        })
    }

    pub fn restart(&mut self) -> Result<()> {
        self.stop()?;
        (self.process, self.address) = serve(&self.binary, self.folder())?;
        Ok(())
    }

    fn stop(&mut self) -> std::io::Result<()> {
        self.process.kill()?;
        self.process.wait().map(drop)
    }

    pub async fn client(&self) -> Result<Client> {
        Client::connect(self.address).await
    }

    /// Runs one of the operator's commands on its data folder.
    pub async fn operate(&self, args: &[&str]) -> Result<()> {
        let mut command = Command::new(&self.binary);
        command.args(args).arg("--data").arg(self.folder());
        tokio::task::spawn_blocking(move || run(&mut command)).await?
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub async fn database(&self) -> Result<SqliteConnection> {
        let options = SqliteConnectOptions::new().filename(self.folder().join(DATABASE));
        Ok(options.connect().await?)
    }

    /// In MB, from Linux: `VmRSS` is the resident memory now, and `VmHWM` the most so far.
    pub fn memory(&self, figure: &str) -> Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let line = status.lines().find(|line| line.starts_with(figure));
        let kib = line.and_then(|line| line.split_whitespace().nth(1));
        Ok(kib.context("no such figure")?.parse::<f64>()? * 1024.0 / 1e6)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop().unwrap_or_default();
    }
}

fn serve(binary: &Path, folder: &Path) -> Result<(Child, SocketAddr)> {
    let mut process = Command::new(binary)
        .args(["serve", "--listen", "127.0.0.1:0", "--data"])
        .arg(folder)
        .env("CHANCERY_RATE_LIMIT", "off")
        .stdout(Stdio::piped())
        .spawn()?;
    let mut line = String::new();
    BufReader::new(process.stdout.as_mut().context("no output")?).read_line(&mut line)?;
    let (_, address) = line.split_once("http://").context("no address")?;
    Ok((process, address.trim().parse()?))
}
