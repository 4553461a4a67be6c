//! `cargo xtask bench --instructions`: counts that, unlike times, do not drift with the machine.
//!
//! Each workload runs under Valgrind's callgrind. It calls each form of our code once inside a function that
//! callgrind is told of, and then prints its name. Callgrind writes a numbered file for each such
//! call, so the Nth name belongs to the Nth file.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Write, stdout};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::{Options, PACKAGE, crates_for, saved_file, shell};
use crate::project::Project;
use crate::table::Table;
use crate::work::{cores, in_parallel};

/// The greatest rise that passes a comparison.
const MOST_GROWTH: f64 = 0.02;

/// The function of `benches/src/workload.rs` whose calls are counted.
const COUNTED: &str = "quadrille_benches::workload::counted";

/// The instructions of one call, by the name of its benchmark.
type Counts = BTreeMap<String, u64>;

pub fn run(project: &Project, options: &Options) -> Result<()> {
    let saved = |name: &str| saved_file(project, name).with_extension("instructions");
    let load = |name: &String| {
        let read = || anyhow::Ok(serde_json::from_slice::<Counts>(&fs::read(saved(name))?)?);
        read().with_context(|| {
            format!(
                "cannot read the counts `{name}`: make them with `--instructions --save {name}`"
            )
        })
    };
    let before = options.compare.as_ref().map(load).transpose()?;

    let sh = project.shell()?;
    let valgrind = cmd!(sh, "valgrind --version").read();
    valgrind.context("counting instructions needs Valgrind")?;
    let mut workloads = Vec::new();
    for bench in crates_for(project, &options.filter)? {
        let sh = shell(project, options)?;
        let list = cmd!(sh, "cargo bench -p {PACKAGE} --bench {bench}")
            .env("QUADRILLE_BENCH_FILTER", &options.filter)
            .env("QUADRILLE_BENCH_LIST", "1")
            .read()?;
        let names = list
            .lines()
            .filter_map(|line| line.strip_prefix("workload "));
        workloads.extend(names.map(|name| (bench, name.to_owned())));
    }
    let counts = in_parallel(&workloads, cores(), |(bench, name)| {
        eprintln!("counting {name}");
        count(&shell(project, options)?, bench, name)
    })?;
    let counts: Counts = counts.into_iter().flatten().collect();
    ensure!(
        !counts.is_empty(),
        "no workload's name contains `{}`",
        options.filter
    );

    write!(stdout(), "\n{}", table(before.as_ref(), &counts))?;
    if let Some(name) = &options.save {
        sh.write_file(saved(name), serde_json::to_string_pretty(&counts)? + "\n")?;
    }
    before.map_or(Ok(()), |before| compare(&before, &counts))
}

/// Runs one workload in a process of its own. What an allocation costs depends on the state of the
/// heap, so what ran before would otherwise change a count by as much as a quarter.
fn count(sh: &Shell, bench: &str, workload: &str) -> Result<Counts> {
    let folder = tempfile::tempdir()?;
    let dumps = folder.path().join("dump");
    let runner = serde_json::to_string(&[
        "valgrind",
        "--quiet",
        "--tool=callgrind",
        // This counts only the calling thread. Others, such as the one that saves a game, run by the clock.
        &format!("--toggle-collect={COUNTED}"),
        &format!("--dump-after={COUNTED}"),
        &format!("--callgrind-out-file={}", dumps.display()),
    ])?;
    let printed = cmd!(sh, "cargo bench --quiet -p {PACKAGE} --bench {bench}")
        .arg(format!("--config=target.'cfg(all())'.runner={runner}"))
        .env("QUADRILLE_BENCH_COUNT", workload)
        // An idle thread spins for as long as chance has it.
        .env("RAYON_NUM_THREADS", "1")
        .read()?;
    let titles = printed
        .lines()
        .filter_map(|line| line.strip_prefix("counted "));
    let with_total = |(title, number): (&str, usize)| {
        let total = total(&dumps.with_extension(number.to_string()));
        let total = total.with_context(|| format!("callgrind did not count {title}"))?;
        Ok((title.to_owned(), total))
    };
    titles.zip(1..).map(with_total).collect()
}

fn total(dump: &Path) -> Result<u64> {
    let text = fs::read_to_string(dump)?;
    let total = text.lines().find_map(|line| line.strip_prefix("totals: "));
    Ok(total.context("its file has no total")?.parse()?)
}

fn growth(before: u64, after: u64) -> f64 {
    after as f64 / before as f64 - 1.0
}

fn table(before: Option<&Counts>, after: &Counts) -> String {
    let Some(before) = before else {
        let mut table = Table::new(["workload", ">instructions"]);
        for (title, count) in after {
            table.row([title, count]);
        }
        return table.to_string();
    };
    let mut table = Table::new(["workload", ">before", ">after", ">change", "result"]);
    for (title, &count) in after {
        if let Some(&old) = before.get(title) {
            let growth = growth(old, count);
            let result = if growth > MOST_GROWTH { "SLOWER" } else { "ok" };
            let change = format!("{:+.2}%", 100.0 * growth);
            table.row([title, &old, &count, &change, &result]);
        } else {
            table.row([title, &"", &count, &"", &"new"]);
        }
    }
    table.to_string()
}

fn compare(before: &Counts, after: &Counts) -> Result<()> {
    let growths: Vec<_> = (after.iter())
        .filter_map(|(title, &count)| Some(growth(*before.get(title)?, count)))
        .collect();
    let all = growths.len();
    ensure!(all > 0, "the saved counts have none of these workloads");
    let grown = growths
        .iter()
        .filter(|&&growth| growth > MOST_GROWTH)
        .count();
    let most = 100.0 * MOST_GROWTH;
    ensure!(
        grown == 0,
        "{grown} of {all} counts rose by more than {most}%"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_rise_of_more_than_two_per_cent_fails() {
        let counts = |title: &str, count| Counts::from([(title.to_owned(), count)]);
        let passes = |count| compare(&counts("a", 1000), &counts("a", count)).is_ok();
        assert_eq!([500, 1019, 1021].map(passes), [true, true, false]);
        assert!(compare(&counts("other", 1000), &counts("a", 1000)).is_err());
    }
}
