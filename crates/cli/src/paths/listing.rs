//! The commands that deal in single paths: `list`, `nth`, `rank` and `sample`.

use anyhow::{Context, Result, bail};
use quadrille_board::{Limit, MAX_SIDE};
use quadrille_frontend::random_seed;
use quadrille_paths::{BigUint, Kind, Lattice, Path, to_decimal};

use super::request::{KINDS_HELP, Request};
use super::work::Work;
use crate::destination::Destination;
use crate::diagnostic;
use crate::options::Resources;
use crate::status::Status;

/// The help after the options, which ends in `examples`.
fn help(examples: &str) -> String {
    format!(
        "{KINDS_HELP}

A path is a string of D, L, R and U, with X for a diagonal step. A cycle is its first cell and its
steps, as in 1,1:RDLU. The first three kinds are numbered in dictionary order, and the others by their
vertical edges, as docs/paths.md says.

{examples}"
    )
}

/// Print the paths in order
#[derive(Debug, clap::Args)]
#[command(after_help = help("Examples:
  quadrille paths list 3 3
  quadrille paths list 4 4 --kind hamiltonian-cycle --draw"))]
#[command(override_usage = "quadrille paths list [OPTIONS] (ROWS COLUMNS | --board FILE)")]
pub struct List {
    #[command(flatten)]
    request: Request,
    /// Stop after K paths
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    count: Option<usize>,
    #[command(flatten)]
    style: Style,
}

impl List {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        let (lattice, kind) = (self.request.lattice()?, self.request.kind);
        self.style.run(resources, &lattice, |work| {
            let mut paths = lattice.paths_of(kind, &work.budget())?.map(Ok);
            let most = self.count.unwrap_or(usize::MAX);
            self.style.print(work, &lattice, kind, &mut paths, most)
        })
    }
}

/// Print the path that has INDEX paths before it
#[derive(Debug, clap::Args)]
#[command(after_help = help("\
INDEX counts from 0 and may be of any length; `-` reads it from standard input.

Example:
  quadrille paths nth 3 7 27"))]
#[command(override_usage = "quadrille paths nth [OPTIONS] (ROWS COLUMNS | --board FILE) INDEX")]
pub struct Nth {
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    style: Style,
}

impl Nth {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        let ((lattice, index), kind) = (self.request.lattice_and("INDEX")?, self.request.kind);
        let index: BigUint = (index.trim().parse().ok())
            .context("INDEX must be a whole number in digits, from 0")?;
        self.style.run(resources, &lattice, |work| {
            let ranking = lattice.ranking_of(kind, &work.budget())?;
            let Some(path) = ranking.nth(&index, &work.budget())? else {
                bail!("INDEX is out of range: {}", range(kind, ranking.count()));
            };
            self.style
                .print(work, &lattice, kind, &mut [Ok(path)].into_iter(), 1)
        })
    }
}

/// Says which indices there are. A count may have millions of digits, so a long one is left out.
fn range(kind: Kind, count: &BigUint) -> String {
    match u128::try_from(count) {
        Ok(0) => no_paths(kind),
        Ok(1) => "there is only one path, number 0".to_owned(),
        Ok(count) => format!("there are {count} paths, numbered from 0"),
        Err(_) => "it must be less than the number that `quadrille paths count` prints".to_owned(),
    }
}

fn no_paths(kind: Kind) -> String {
    match kind {
        Kind::Monotone => {
            "no path of down and right steps leads from the start to the end".to_owned()
        }
        _ if kind.is_cycle() => format!("this grid has no {kind}"),
        _ => format!("no path of the kind {kind} leads from the start to the end"),
    }
}

/// Print how many paths come before PATH
#[derive(Debug, clap::Args)]
#[command(after_help = help("\
A PATH of `-` is read from standard input.

Example:
  quadrille paths rank 3 7 RRDRRDRR"))]
#[command(override_usage = "quadrille paths rank [OPTIONS] (ROWS COLUMNS | --board FILE) PATH")]
pub struct Rank {
    #[command(flatten)]
    request: Request,
    /// Print {"index":"16"}
    #[arg(long)]
    json: bool,
}

impl Rank {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        let ((lattice, path), kind) = (self.request.lattice_and("PATH")?, self.request.kind);
        let path: Path = path.parse().context("cannot read PATH")?;
        // A wrong path should not have to wait for the count.
        lattice.verify_as(kind, &path).with_context(|| {
            format!(
                "PATH is not of the kind {kind} on this {} grid",
                lattice.size()
            )
        })?;
        Work::run(resources, self.json, |work| {
            let ranking = lattice.ranking_of(kind, &work.budget())?;
            let index = ranking.rank(&path, &work.budget())?;
            work.print("index", to_decimal(&index, &work.budget())?)?;
            Ok(Status::Done)
        })
    }
}

/// Print random paths, each as likely as any other
#[derive(Debug, clap::Args)]
#[command(after_help = help("\
With --output, one path is drawn as an SVG picture.

Examples:
  quadrille paths sample 5 12 --count 3 --seed 1 --draw
  quadrille paths sample 9 9 --kind hamiltonian -o path.svg"))]
#[command(override_usage = "quadrille paths sample [OPTIONS] (ROWS COLUMNS | --board FILE)")]
pub struct Sample {
    #[command(flatten)]
    request: Request,
    /// How many paths to print; they are independent, so they may repeat
    #[arg(
        long,
        value_name = "K",
        default_value_t = 1,
        allow_negative_numbers = true
    )]
    count: usize,
    /// Make the choice repeatable
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    destination: Destination,
}

impl Sample {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        let (lattice, kind) = (self.request.lattice()?, self.request.kind);
        self.check_picture()?;
        let seed = self.seed.unwrap_or_else(random_seed);
        self.style.run(resources, &lattice, |work| {
            let ranking = lattice.ranking_of(kind, &work.budget())?;
            let mut paths = ranking.samples(seed, &work.budget()).peekable();
            if let Some(file) = self.destination.path()
                && let Some(Ok(path)) = paths.peek()
            {
                work.end_progress();
                self.destination
                    .write(lattice.draw_svg(path).to_string().as_bytes())?;
                if !file.is_file() {
                    // The picture went to a stream, which may well be standard output.
                    return Ok(Status::Done);
                }
            }
            self.style
                .print(work, &lattice, kind, &mut paths, self.count)
        })
    }

    /// Fails now, and not after the count, if a picture is asked for that cannot be written.
    fn check_picture(&self) -> Result<()> {
        let Some(file) = self.destination.path() else {
            return Ok(());
        };
        if file
            .extension()
            .is_some_and(|extension| !extension.eq_ignore_ascii_case("svg"))
        {
            bail!(
                "--output writes a picture: name a file that ends in .svg, or use `>` to save the letters"
            );
        }
        if self.count != 1 {
            bail!(
                "a picture holds one path: leave out --count, and give each picture its own --seed"
            );
        }
        match self.seed {
            Some(_) => self.destination.check().map(drop),
            None => self.destination.check_vacant(),
        }
    }
}

/// How paths are printed.
#[derive(Debug, clap::Args)]
struct Style {
    /// Draw each path on the board, below its letters
    #[arg(long, conflicts_with = "json")]
    draw: bool,
    /// Print {"path":"DRR"} for each path
    #[arg(long)]
    json: bool,
}

impl Style {
    /// [`Work::run`], if paths on `lattice` can be printed in this style.
    fn run(
        &self,
        resources: &Resources,
        lattice: &Lattice,
        task: impl FnOnce(&mut Work) -> Result<Status>,
    ) -> Result<Status> {
        let size = lattice.size();
        if self.draw && size.area() > MAX_SIDE * MAX_SIDE {
            bail!(
                "a grid of {size} is too large to draw, past the cells of {MAX_SIDE}x{MAX_SIDE}: leave out --draw"
            );
        }
        Work::run(resources, self.json, task)
    }

    /// Prints up to `most` of `paths`. If there are none to give, that is a definite no.
    fn print(
        &self,
        work: &mut Work,
        lattice: &Lattice,
        kind: Kind,
        paths: &mut dyn Iterator<Item = Result<Path, Limit>>,
        most: usize,
    ) -> Result<Status> {
        let mut printed = 0_u64;
        for path in paths.take(most) {
            let path = path?;
            if self.draw {
                let gap = if printed > 0 { "\n" } else { "" };
                work.print("path", format!("{gap}{path}\n{}", lattice.draw(&path)))?;
            } else {
                work.print("path", path)?;
            }
            printed += 1;
            if printed < most as u64 {
                work.check()?;
            }
        }
        if printed == 0 && most > 0 {
            diagnostic::note(no_paths(kind));
            return Ok(Status::No);
        }
        Ok(Status::Done)
    }
}
