//! `cargo xtask ci`: everything that a change must pass, the quickest check first.

mod python;
mod tests_and_fuzzers;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::project::{LIBRARIES, Project, select};

/// Check formatting, lints and documentation, then run the tests and a short seeded fuzz campaign
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask ci")]
pub struct Options {
    /// Leave out the fuzz campaign and the Python package, which alone need bash, a C++ compiler and Python
    #[arg(long)]
    no_fuzz: bool,
}

/// The crates that must stay light, and the start of the name of each library they must not need.
const LIGHT: [&str; 3] = ["quadrille-marble", "quadrille-paths", "quadrille-sokoban"];
const HEAVY: [&str; 5] = ["chardet", "crossterm", "quick-xml", "ratatui", "rayon"];

pub fn run(project: &Project, options: &Options) -> Result<()> {
    let sh = project.shell()?;
    let libraries = &select(&LIBRARIES);
    cmd!(sh, "cargo fmt --all --check").run()?;
    check_lightness(&sh)?;
    let deny = ["--", "-D", "warnings"];
    let features = library_features(project)?.join(",") + "," + python::FEATURE;
    cmd!(sh, "cargo clippy --locked --workspace --all-targets")
        .args(["--features", &features])
        .args(deny)
        .run()?;
    cmd!(sh, "cargo clippy {libraries...} --no-default-features")
        .args(deny)
        .run()?;
    // With the same features, the dependencies that clippy has checked serve here too.
    cmd!(sh, "cargo doc --workspace --no-deps --features {features}")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    if options.no_fuzz {
        Ok(cmd!(sh, "cargo test --workspace").run()?)
    } else {
        tests_and_fuzzers::run(project)
    }
}

/// Every feature of every library. `--all-features` would build the benchmarks' peers too.
fn library_features(project: &Project) -> Result<Vec<String>> {
    let mut features = Vec::new();
    for library in LIBRARIES {
        let names = project.package(library)?.features.keys();
        features.extend(names.map(|name| format!("{library}/{name}")));
    }
    Ok(features)
}

fn check_lightness(sh: &Shell) -> Result<()> {
    let packages = select(&LIGHT);
    let tree = cmd!(
        sh,
        "cargo tree --locked {packages...} --no-default-features"
    )
    .args(["--edges", "normal", "--prefix", "none"])
    .read()?;
    for line in tree.lines() {
        ensure!(
            !HEAVY.iter().any(|heavy| line.starts_with(heavy)),
            "one of {LIGHT:?} needs {line} without default features: put it behind a feature"
        );
    }
    Ok(())
}
