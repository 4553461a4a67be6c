//! One target's libFuzzer binary and its folders.
//!
//! cargo-fuzz builds the binaries. They are then run directly, since `cargo fuzz run` would queue
//! for cargo's lock.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fmt, fs};

use anyhow::{Context, Result};
use xshell::cmd;

use super::Options;
use super::corpus::{self, MAX_BYTES};
use super::log::Log;
use crate::project::Project;

/// A case that takes this long has hung.
const HANG_SECONDS: u32 = 30;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Sanitizer {
    /// Catch bad memory accesses too; needs a nightly toolchain
    Address,
    /// Works on stable Rust, and is faster
    #[default]
    None,
}

/// How long one turn lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    Seconds(u32),
    Runs(u32),
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seconds(seconds) => write!(f, "{seconds} s"),
            Self::Runs(runs) => write!(f, "{runs} runs"),
        }
    }
}

pub struct Fuzzer {
    pub name: String,
    binary: PathBuf,
    corpus: PathBuf,
    pub artifacts: PathBuf,
    /// The failures that `cargo test` replays.
    pub regressions: PathBuf,
}

impl Fuzzer {
    /// Builds the targets `names`, and gives the folder of their binaries.
    pub fn build(project: &Project, names: &[&str], options: &Options) -> Result<PathBuf> {
        project.require("fuzz", "0.13")?;
        let sh = project.shell()?;
        let (cargo, sanitizer): (&[_], _) = match options.sanitizer {
            Sanitizer::None => (&["cargo"], "none"),
            Sanitizer::Address => (&["rustup", "run", "nightly", "cargo"], "address"),
        };
        let host = cmd!(sh, "rustc --print host-tuple").read()?;
        let folder = project.target.join(format!("fuzz-{sanitizer}"));
        // Tracing comparisons helps libFuzzer to guess the keywords of a file, but slows a search
        // several times over. It is kept for the thorough campaigns, those with a sanitizer.
        let tracing = (sanitizer == "none").then_some("--no-trace-compares");
        // Optimising each binary as a whole would take longer than most campaigns.
        sh.set_var("CARGO_PROFILE_RELEASE_LTO", "off");
        sh.cmd(cargo[0])
            .args(&cargo[1..])
            .args(["fuzz", "build"])
            .args(tracing)
            .args(["--sanitizer", sanitizer, "--target", &host, "--target-dir"])
            .arg(&folder)
            .args(names.first().filter(|_| names.len() == 1))
            .run()
            .context("cannot build the fuzzers, which need a C++ compiler (and a recent nightly toolchain for a sanitizer)")?;

        Ok(folder.join(host).join("release"))
    }

    /// The target `name`, whose binary is in the folder `binaries`.
    pub fn new(project: &Project, binaries: &Path, name: &str, options: &Options) -> Self {
        let home = project.root.join("fuzz");
        let corpus = options.corpus.clone().unwrap_or(home.join("corpus"));
        let artifacts = options.artifacts.clone().unwrap_or(home.join("artifacts"));
        Self {
            name: name.to_owned(),
            binary: binaries.join(format!("{name}{EXE_SUFFIX}")),
            corpus: corpus.join(name),
            artifacts: artifacts.join(name),
            regressions: home.join("regressions").join(name),
        }
    }

    /// Makes the folders, and seeds a new corpus.
    pub fn prepare(&self, seed: u64) -> Result<()> {
        for folder in [&self.corpus, &self.artifacts] {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        }
        if self.corpus_size()? == 0 {
            corpus::seed(&self.corpus, seed)?;
        }
        Ok(())
    }

    pub fn fuzz(&self, length: Length, seed: u64) -> Result<Log> {
        // libFuzzer's seed has 32 bits, and 0 would ask for a random one.
        let seed = seed % u64::from(u32::MAX) + 1;
        let output = self
            .command()
            .arg(match length {
                Length::Seconds(seconds) => format!("-max_total_time={seconds}"),
                Length::Runs(runs) => format!("-runs={runs}"),
            })
            .args([
                &format!("-seed={seed}"),
                "-len_control=0",
                // Quick inputs are mutated more often, so that a slow oracle does not starve the rest.
                "-entropic_scale_per_exec_time=1",
                "-print_final_stats=1",
            ])
            .arg(&self.corpus)
            .args(Some(&self.regressions).filter(|folder| folder.is_dir()))
            .output()?;
        let text = String::from_utf8_lossy(&output.stderr);
        Ok(Log::parse(&text, output.status.success()))
    }

    /// Cuts the corpus down to a small part that covers as much.
    pub fn minimise_corpus(&self) -> Result<()> {
        corpus::minimise(&self.corpus, |kept| {
            let mut merge = self.command();
            merge.arg("-merge=1").arg(kept).arg(&self.corpus);
            Ok(merge.output()?.status.success())
        })
    }

    pub fn corpus_size(&self) -> Result<usize> {
        Ok(fs::read_dir(&self.corpus)?.count())
    }

    /// The binary, with the options that every use of it shares.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.binary);
        command
            .stdin(Stdio::null())
            .env("RUST_BACKTRACE", "0")
            .arg(format!("-max_len={MAX_BYTES}"))
            .arg(format!("-timeout={HANG_SECONDS}"))
            .arg(format!("-artifact_prefix={}/", self.artifacts.display()));
        if std::env::var_os("ASAN_OPTIONS").is_none() {
            // Rust's vtables look like violations of C++'s one-definition rule.
            command.env("ASAN_OPTIONS", "detect_odr_violation=0");
        }
        command
    }
}
