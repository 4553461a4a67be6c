//! Running the binary and reading what it printed.

use serde_json::Value;

pub const COURSE: &str = "---####|---#--#|---#--#|---#$.#|####--#|#-----#|#@$.--#|#######";

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `quadrille` with the words of `line` as arguments and `input` on standard input.
#[track_caller]
pub fn run(line: &str, input: impl AsRef<[u8]>) -> Run {
    run_args(line.split_whitespace(), input)
}

#[track_caller]
pub fn run_args<'a>(args: impl IntoIterator<Item = &'a str>, input: impl AsRef<[u8]>) -> Run {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_quadrille"));
    let output = command
        .args(args)
        .write_stdin(input.as_ref())
        .output()
        .unwrap();
    Run {
        code: output.status.code().expect("no signal ends the run"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

impl Run {
    /// Standard output, as one JSON object a line.
    #[track_caller]
    pub fn records(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// The value of `field` in each record.
    #[track_caller]
    pub fn column(&self, field: &str) -> Value {
        self.records()
            .iter()
            .map(|record| record[field].clone())
            .collect()
    }

    /// Checks for exit code 2, and a message with each of `parts`.
    #[track_caller]
    pub fn is_refusal(&self, parts: &[&str]) {
        assert_eq!(self.code, 2, "{self:?}");
        for part in parts {
            assert!(self.stderr.contains(part), "no {part:?} in {self:?}");
        }
    }
}

/// A file of the reference data, if `QUADRILLE_TEST_DATA` names its folder.
pub fn reference_file(name: &str) -> Option<Vec<u8>> {
    let folder = quadrille_testing::reference_data()?;
    Some(std::fs::read(folder.join(name)).unwrap())
}
