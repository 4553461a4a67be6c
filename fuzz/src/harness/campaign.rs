//! The oracles under libFuzzer, and on the inputs that it has saved.
//!
//! `cargo xtask fuzz` reads the `tally` lines printed here, and sets the variables read here.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs, io, process};

use super::failure::{self, Failure};
use super::shrink::shrink;
use super::{Oracle, Target, Worth};

enum Mode {
    Fuzz,
    /// Print each case before it is checked.
    Show,
    /// Shrink a failing input, save it in this file and print it.
    Shrink(PathBuf),
}

static MODE: LazyLock<Mode> = LazyLock::new(|| match env::var_os("QUADRILLE_FUZZ_SHRINK") {
    Some(file) => Mode::Shrink(file.into()),
    None if env::var_os("QUADRILLE_FUZZ_SHOW").is_some() => Mode::Show,
    None => Mode::Fuzz,
});

impl Target {
    /// Gives one of libFuzzer's inputs to the oracle that its first byte chooses, and says whether it was useful.
    pub fn fuzz(&self, input: &[u8]) -> bool {
        let Some((&choice, bytes)) = input.split_first() else {
            return false;
        };
        let oracle = self.chosen(choice);
        let worth = match &*MODE {
            Mode::Fuzz => {
                let started = Instant::now();
                let worth = oracle.run(bytes);
                TALLY.with_borrow_mut(|tally| tally.count(oracle, worth, started.elapsed()));
                worth
            }
            Mode::Show => {
                eprintln!("{} checks\n", oracle.name);
                failure::show_at_once();
                oracle.run(bytes)
            }
            Mode::Shrink(file) => {
                save_shrunk(oracle, choice, bytes, file);
                Worth::Idle
            }
        };
        worth == Worth::Useful
    }

    /// The `main` of a build without libFuzzer: runs every input in the folders that the arguments
    /// name, as `cargo xtask coverage` needs.
    pub fn replay_folders(&self) -> io::Result<()> {
        let folders: Vec<_> = env::args_os().skip(1).collect();
        if folders.is_empty() {
            let name = self.name();
            eprintln!("this build only replays folders of inputs: run `cargo xtask fuzz {name}`");
            process::exit(2);
        }
        for folder in folders {
            for file in fs::read_dir(folder)? {
                if let Some((&choice, bytes)) = fs::read(file?.path())?.split_first() {
                    self.chosen(choice).run(bytes);
                }
            }
        }
        Ok(())
    }

    fn chosen(&self, choice: u8) -> &Oracle {
        &self.oracles[usize::from(choice) % self.oracles.len()]
    }
}

fn save_shrunk(oracle: &Oracle, choice: u8, bytes: &[u8], file: &Path) {
    // libFuzzer's hook would abort at a panic on any worker thread.
    std::panic::set_hook(Box::new(|_| ()));
    let Some(failure) = Failure::find(oracle, bytes) else {
        return;
    };
    let failure = shrink(oracle, failure, Duration::from_secs(10));
    if fs::write(file, [&[choice], &failure.bytes[..]].concat()).is_ok() {
        println!("{} fails on\n\n{failure}", oracle.name);
    }
    process::exit(0);
}

/// The runs, the useful runs and the time of each oracle.
struct Tally(BTreeMap<&'static str, (u64, u64, Duration)>);

thread_local! {
    static TALLY: RefCell<Tally> = const { RefCell::new(Tally(BTreeMap::new())) };
}

impl Tally {
    fn count(&mut self, oracle: &Oracle, worth: Worth, elapsed: Duration) {
        let (runs, useful, time) = self.0.entry(oracle.name).or_default();
        *runs += 1;
        *useful += u64::from(worth == Worth::Useful);
        *time += elapsed;
    }
}

/// libFuzzer owns `main`, so a destructor is the one place that sees the end of a campaign.
impl Drop for Tally {
    fn drop(&mut self) {
        for (oracle, (runs, useful, time)) in &self.0 {
            eprintln!("tally {oracle} {runs} {useful} {}", time.as_micros());
        }
    }
}
