//! Running the user's program on one input, and ending whatever it leaves behind.
//!
//! Its three streams are temporary files, as on a judge. Unlike pipes, these never block either
//! side, and a child that outlives the program cannot keep us waiting for their end.

#[cfg(target_os = "linux")]
mod orphans;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use process_wrap::std::{ChildWrapper, CommandWrap};
use quadrille_board::{Cancel, Limit};

use crate::interrupt;
use crate::options::Resources;

/// The time that each run has, unless the user says otherwise.
const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// A right answer is a line or two.
const MOST_OUTPUT: u64 = 1 << 20;
/// Standard error may hold a generous trace.
const MOST_DIAGNOSTICS: u64 = 64 << 20;
/// How much of the end of standard error is kept from a crash.
const LAST_WORDS: u64 = 2000;

/// A program that is started afresh for each input.
pub struct Program {
    path: OsString,
    arguments: Vec<OsString>,
    time_limit: Option<Duration>,
    interrupt: Cancel,
    #[cfg(target_os = "linux")]
    _orphans: orphans::Orphans,
}

/// How a run ended.
#[derive(Clone, Debug)]
pub enum Reply {
    Printed(String),
    Crashed {
        status: ExitStatus,
        last_words: String,
    },
    Hung,
    EndlessOutput,
}

impl Program {
    /// `command` is the program and its arguments. From here on a signal ends the runs rather than
    /// this process, which would leave them behind.
    pub fn new(command: Vec<OsString>, resources: &Resources) -> Result<Self> {
        let mut words = command.into_iter();
        Ok(Self {
            path: words.next().context("name a program after `--`")?,
            arguments: words.collect(),
            time_limit: resources.budget(1, Some(DEFAULT_TIME)).time(),
            interrupt: interrupt::catch()?,
            #[cfg(target_os = "linux")]
            _orphans: orphans::Orphans::adopt(),
        })
    }

    /// Fails with [`Limit::Cancelled`] once `cancel` is raised, or the user interrupts.
    pub fn run(&self, input: &str, cancel: &Cancel) -> Result<Reply> {
        let is_cancelled = || cancel.is_cancelled() || self.interrupt.is_cancelled();
        if is_cancelled() {
            return Err(Limit::Cancelled.into());
        }
        // After a signal, this process must last until it has ended the program.
        let _delay = interrupt::delay_exit();
        let scratch = || tempfile::tempfile().context("cannot make a temporary file; check TMPDIR");
        let (mut stdin, stdout, stderr) = (scratch()?, scratch()?, scratch()?);
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;

        let mut command = Command::new(&self.path);
        command.args(&self.arguments).stdin(stdin);
        command
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        let mut group = Group::start(command).with_context(|| {
            let path = self.path.display();
            format!("cannot start `{path}` (no shell is used: write `-- ./solution` or `-- python3 solution.py`)")
        })?;

        let started = Instant::now();
        let status = loop {
            let ended = group.status()?;
            if is_cancelled() {
                return Err(Limit::Cancelled.into());
            }
            if stdout.metadata()?.len() > MOST_OUTPUT || stderr.metadata()?.len() > MOST_DIAGNOSTICS
            {
                return Ok(Reply::EndlessOutput);
            }
            let elapsed = started.elapsed();
            match ended {
                Some(status) => break status,
                None if self.time_limit.is_some_and(|limit| elapsed >= limit) => {
                    return Ok(Reply::Hung);
                }
                None => thread::sleep(
                    (elapsed / 8).clamp(Duration::from_micros(100), Duration::from_millis(5)),
                ),
            }
        };
        drop(group);
        Ok(if status.success() {
            Reply::Printed(tail(stdout, MOST_OUTPUT)?)
        } else {
            let last_words = tail(stderr, LAST_WORDS)?;
            Reply::Crashed { status, last_words }
        })
    }
}

/// The last `bytes` of `file` as text, without space at either end.
fn tail(mut file: File, bytes: u64) -> io::Result<String> {
    file.seek(SeekFrom::Start(
        file.metadata()?.len().saturating_sub(bytes),
    ))?;
    let mut text = Vec::new();
    file.take(bytes).read_to_end(&mut text)?;
    Ok(String::from_utf8_lossy(&text).trim().to_owned())
}

/// A process and those that it starts: a process group on Unix, a job object on Windows. Dropping
/// this ends them all.
struct Group(Box<dyn ChildWrapper>);

impl Group {
    fn start(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Self)
    }

    /// The status of the first process, if that has ended. The others may still be running.
    fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // The group may be empty by now, and its first process may have moved to another one.
        _ = self.0.start_kill();
        _ = self.0.inner_mut().start_kill();
        _ = self.0.wait();
    }
}
