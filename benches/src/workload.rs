//! Contenders that are checked, then timed or counted.

use std::env;
use std::fmt::{self, Debug};
use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};

/// The `main` of a benchmark binary.
pub fn run(modules: &[fn(&mut Bench)]) {
    let quick = env::var_os("QUADRILLE_BENCH_QUICK").is_some();
    let mut bench = Bench {
        filter: env::var("QUADRILLE_BENCH_FILTER").unwrap_or_default(),
        quick,
        mode: match env::var("QUADRILLE_BENCH_COUNT") {
            Ok(workload) => Mode::Count(workload),
            _ if env::var_os("QUADRILLE_BENCH_LIST").is_some() => Mode::List,
            _ => Mode::Time(Box::new(criterion(quick))),
        },
    };
    for workloads in modules {
        workloads(&mut bench);
    }
    if let Mode::Time(criterion) = bench.mode {
        criterion.final_summary();
    }
}

fn criterion(quick: bool) -> Criterion {
    let (warm_up, measurement, samples) = if quick {
        (30, 200, 10)
    } else {
        (300, 1500, 20)
    };
    Criterion::default()
        .warm_up_time(Duration::from_millis(warm_up))
        .measurement_time(Duration::from_millis(measurement))
        .sample_size(samples)
        .nresamples(2000)
        .configure_from_args()
}

/// A run of benchmarks.
pub struct Bench {
    filter: String,
    quick: bool,
    mode: Mode,
}

enum Mode {
    Time(Box<Criterion>),
    /// Print the names of the workloads.
    List,
    /// Call our code once in the workload of this name, for its instructions to be counted.
    Count(String),
}

impl Bench {
    /// Whether this is a `--quick` run, which leaves out what takes over 100 ms a call.
    pub fn is_quick(&self) -> bool {
        self.quick
    }

    /// Runs the workload `name`, which starts with its crate: `paths/count 1001x1001`. Make its input
    /// inside `contest`, which is not called if the user's filter leaves it out.
    pub fn workload(&mut self, name: &str, contest: impl FnOnce(&mut Workload)) {
        if !name.contains(&self.filter) {
            return;
        }
        match &mut self.mode {
            Mode::Time(criterion) => {
                let mut group = criterion.benchmark_group(name);
                group.sampling_mode(SamplingMode::Flat);
                contest(&mut Workload(Measure::Time(Box::new(group))));
            }
            Mode::List => println!("workload {name}"),
            Mode::Count(workload) if workload == name => {
                contest(&mut Workload(Measure::Instructions { workload }));
            }
            Mode::Count(_) => {}
        }
    }
}

/// One job on one input.
///
/// Each contender is a routine to time and a `check`, which is not timed. The check gets the
/// routine's result and says whether it is right.
pub struct Workload<'a>(Measure<'a>);

enum Measure<'a> {
    Time(Box<BenchmarkGroup<'a, WallTime>>),
    Instructions { workload: &'a str },
}

impl Workload<'_> {
    /// Says that one call does `count` boards, moves or the like. The table gives the time of one.
    pub fn items(&mut self, count: usize) {
        if let Measure::Time(group) = &mut self.0 {
            group.throughput(Throughput::Elements(count as u64));
        }
    }

    /// Times the project's code as a user gets it.
    pub fn ours<T>(&mut self, routine: impl FnMut() -> T, check: impl FnOnce(T) -> bool) {
        self.measure("ours", routine, check);
    }

    /// Times the project's code set up another way: without vectors, say. A variant that works on
    /// several threads has "threads" in its name, which keeps it out of the counts of instructions.
    pub fn variant<T>(
        &mut self,
        name: &str,
        routine: impl FnMut() -> T,
        check: impl FnOnce(T) -> bool,
    ) {
        self.measure(&format!("ours: {name}"), routine, check);
    }

    /// Times the usual way to do the job.
    pub fn baseline<T>(
        &mut self,
        name: &str,
        routine: impl FnMut() -> T,
        check: impl FnOnce(T) -> bool,
    ) {
        self.measure(&format!("baseline: {name}"), routine, check);
    }

    /// Times an outside library. Put the call under that library's `peer-*` feature.
    pub fn peer<T>(
        &mut self,
        name: &str,
        routine: impl FnMut() -> T,
        check: impl FnOnce(T) -> bool,
    ) {
        self.measure(&format!("peer: {name}"), routine, check);
    }

    fn measure<T>(
        &mut self,
        id: &str,
        mut routine: impl FnMut() -> T,
        check: impl FnOnce(T) -> bool,
    ) {
        let check = |result| assert!(check(result), "`{id}` gives a wrong answer");
        match &mut self.0 {
            Measure::Time(group) => {
                let mut check = Some(check);
                group.bench_function(id, |bencher| {
                    if let Some(check) = check.take() {
                        check(routine());
                    }
                    bencher.iter(&mut routine);
                });
            }
            // The rivals' code does not change, and how threads share work changes from run to run.
            Measure::Instructions { .. } if !id.starts_with("ours") || id.contains("threads") => {}
            Measure::Instructions { workload } => {
                // The checked call also pays for whatever is set up only once.
                check(routine());
                counted(&mut || drop(black_box(routine())));
                match id.strip_prefix("ours: ") {
                    Some(variant) => println!("counted {workload} ({variant})"),
                    None => println!("counted {workload}"),
                }
            }
        }
    }
}

/// `cargo xtask bench --instructions` has callgrind count what runs inside this function, by name.
#[inline(never)]
fn counted(routine: &mut dyn FnMut()) {
    black_box(&mut *routine)();
    // A tail call would leave the function before the routine ran.
    black_box(routine);
}

impl Debug for Bench {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bench").finish_non_exhaustive()
    }
}

impl Debug for Workload<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workload").finish_non_exhaustive()
    }
}
