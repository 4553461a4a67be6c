//! However a stress test ends, nothing that the user's program started outlives it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

/// Holds the named pipe `$0` open, so reading that ends only when this does. The `sleep` may be killed
/// a moment before its shell, which has not survived for that.
const GRANDCHILD: &str = r#"sh -c 'exec > "$0"; echo started; sleep 60 && echo survived' "$0""#;

/// Stresses the shell script `script`, and sends `signal` once its grandchild has started. Checks
/// that no grandchild survives, and gives the exit code.
#[track_caller]
fn stress(time_limit: &str, script: &str, signal: Option<Signal>) -> Option<i32> {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    let made = Command::new("mkfifo").arg(&pipe).status().unwrap();
    assert!(made.success());
    let mut quadrille = Command::new(env!("CARGO_BIN_EXE_quadrille"))
        .args("marble stress 13460 --seed 1 --jobs 1 --time-limit".split(' '))
        .args([time_limit, "--", "sh", "-c", script])
        .arg(&pipe)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();

    let mut heard = BufReader::new(File::open(&pipe).unwrap());
    let mut text = String::new();
    heard.read_line(&mut text).unwrap();
    if let Some(signal) = signal {
        kill_process(Pid::from_child(&quadrille), signal).unwrap();
    }
    let code = quadrille.wait().unwrap().code();
    heard.read_to_string(&mut text).unwrap();
    assert_eq!(text, "started\n");
    code
}

#[test]
fn a_signal_ends_the_children() {
    // Under `nohup` the command would inherit leave to ignore a hang-up. A handler is not inherited.
    signal_hook::flag::register(Signal::HUP.as_raw(), std::sync::Arc::default()).unwrap();
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let code = stress("0", &format!("{GRANDCHILD} & wait"), Some(signal));
        assert_eq!(code, Some(130), "{signal:?}");
    }
}

#[test]
fn the_time_limit_ends_the_children() {
    // Only the first run hangs, so that the search for a smaller board takes no time.
    let script = format!(r#"mkdir "$0.ran" || exit 1; {GRANDCHILD} & wait"#);
    assert_eq!(stress("3", &script, None), Some(1));
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_that_leaves_its_process_group_is_ended_too() {
    let script = format!("setsid {GRANDCHILD} & wait");
    assert_eq!(stress("0", &script, Some(Signal::TERM)), Some(130));
}
