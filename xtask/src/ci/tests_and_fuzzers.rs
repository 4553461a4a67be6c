//! The tests and a short fuzz campaign, from one build.
//!
//! Optimising the libraries is most of the work of a cold run, so it is done once, with the coverage
//! counters that libFuzzer needs (see `.ci/rustc-with-counters`). Threads that run the same code then
//! write to the same counters, which slows them all. So each test binary runs its tests one after
//! another, and the binaries run side by side.

use std::cmp::Reverse;
use std::io::{Write, stderr};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::python;
use crate::fuzz;
use crate::project::{Project, shown};
use crate::work::{cores, in_parallel};

/// The benchmarks have no tests, but `cargo test --doc` would build criterion to find that out.
const EVERYTHING: [&str; 5] = [
    "--workspace",
    "--exclude=quadrille-benches",
    "--features=quadrille-fuzz/libfuzzer",
    "--features",
    python::FEATURE,
];

struct TestBinary {
    path: PathBuf,
    /// The folder of its package, which is where cargo would run it.
    folder: PathBuf,
}

pub fn run(project: &Project) -> Result<()> {
    let tests = build(project)?;
    let run_tests = || in_parallel(&tests, cores(), |test| test.run(project)).map(drop);
    // These fill the cores that the last of the tests leave idle.
    let run_others = || {
        let sh = shell(project)?;
        cmd!(sh, "cargo test --doc {EVERYTHING...}").run()?;
        fuzz::run_briefly(project, &project.target.join("debug"))
    };
    let run_python = || python::run(project);
    let steps: [&(dyn Fn() -> Result<()> + Sync); 3] = [&run_tests, &run_python, &run_others];
    in_parallel(&steps, cores(), |step| step()).map(drop)
}

fn shell(project: &Project) -> Result<Shell> {
    let sh = project.shell()?;
    let wrapper = project.root.join(".ci/rustc-with-counters");
    sh.set_var("RUSTC_WORKSPACE_WRAPPER", wrapper);
    // A compiler cache such as sccache would not know what the script does.
    sh.set_var("RUSTC_WRAPPER", "");
    // A module that Python loads must not link libpython.
    sh.set_var("PYO3_BUILD_EXTENSION_MODULE", "1");
    Ok(sh)
}

/// Builds the fuzzers, the Python module and all that `cargo test` would, and gives the test binaries.
fn build(project: &Project) -> Result<Vec<TestBinary>> {
    let (sh, fuzzers) = (shell(project)?, fuzz::targets(project, &[])?);
    let messages = cmd!(sh, "cargo build {EVERYTHING...} --lib --tests --examples")
        .args(fuzzers.iter().map(|name| format!("--bin={name}")))
        .arg("--message-format=json-render-diagnostics")
        .read()?;
    let mut tests: Vec<_> = messages.lines().filter_map(TestBinary::built_in).collect();
    ensure!(!tests.is_empty(), "cargo named no test binary");
    // The large ones tend to run longest, so they start first.
    tests.sort_by_cached_key(|test| Reverse(test.path.metadata().map_or(0, |file| file.len())));
    Ok(tests)
}

impl TestBinary {
    /// The test binary that one of cargo's JSON messages announces, if it announces one.
    fn built_in(message: &str) -> Option<Self> {
        let message: Value = serde_json::from_str(message).ok()?;
        let manifest = PathBuf::from(message["manifest_path"].as_str()?);
        let binary = Self {
            path: message["executable"].as_str()?.into(),
            folder: manifest.parent()?.to_owned(),
        };
        (message["profile"]["test"] == true).then_some(binary)
    }

    fn run(&self, project: &Project) -> Result<()> {
        let (sh, path) = (project.shell()?, &self.path);
        sh.change_dir(&self.folder);
        let output = cmd!(sh, "{path} --test-threads=1")
            .env("CARGO_MANIFEST_DIR", &self.folder)
            .ignore_status()
            .output()?;
        // Printing it all at once keeps it apart from the output of the other binaries.
        let heading = format!("Ran {}", shown(path));
        stderr().write_all(&[heading.as_bytes(), &output.stdout, &output.stderr].concat())?;
        let (path, status) = (shown(path), output.status);
        ensure!(status.success(), "{path} failed ({status}), as shown above");
        Ok(())
    }
}
