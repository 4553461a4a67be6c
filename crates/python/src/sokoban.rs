//! Sokoban levels: reading, solving, grading, drawing and making them.

use std::io::BufRead;
use std::str::FromStr;

use pyo3::prelude::*;
use quadrille_board::{
    Budget, Description, Encoding, Glyphs, Moves, Outcome, ParseError, Size, SokobanBoard,
    SokobanEntry, SokobanFormat, SokobanReader, SokobanWriter,
};
use quadrille_frontend::{
    Explanation, SOKOBAN_TIME, SearchRecord, Searches, Verification, random_seed,
};
use quadrille_sokoban::Position;
use quadrille_solver::{
    GenerateError, Generator, Objective, Unbalanced, shorten_by, solve_with_push,
};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use crate::errors::{argument, invalid, located, stopped, unreadable};
use crate::limits::{Limits, interruptible, pool};

/// A level with its title and its stored games.
type Entry = (Level, String, Vec<String>);

#[pyclass(frozen, eq, hash, from_py_object, module = "quadrille._native")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Level(pub quadrille_sokoban::Level);

#[pymethods]
impl Level {
    /// Reads a board in XSB.
    #[new]
    fn new(board: &str) -> PyResult<Self> {
        let level: quadrille_sokoban::Level = board.parse().map_err(|fault| located("", &fault))?;
        Ok(Self::from(level))
    }

    /// The rows and columns, and the boxes.
    fn dimensions(&self) -> (usize, usize, usize) {
        let (size, boxes) = (self.0.start().size(), self.0.start().box_count());
        (size.rows(), size.columns(), boxes)
    }

    fn text(&self, glyphs: &str) -> PyResult<String> {
        spell(self.0.start(), argument("glyphs", glyphs)?)
    }

    fn svg(&self, moves: Option<&str>, title: &str, repeat: bool) -> PyResult<String> {
        let moves = moves.map(read_moves).transpose()?.unwrap_or_default();
        let picture = self.0.start().picture(&moves).with_title(title);
        Ok(if repeat { picture.repeating() } else { picture }.to_string())
    }

    /// The JSON of `sokoban verify`.
    fn verify(
        &self,
        py: Python<'_>,
        answer: &[u8],
        lenient: bool,
        find_dead_end: bool,
        against_optimum: bool,
        limits: &Limits,
    ) -> PyResult<String> {
        let moves = match Moves::read(answer) {
            Ok(moves) => moves,
            Err(cause) => {
                return Ok(json!({"status": "unreadable", "error": cause.to_string()}).to_string());
            }
        };
        let mut verification = Verification::new(&self.0, &moves, lenient);
        if let Some(mut searches) = Searches::new(find_dead_end, against_optimum) {
            interruptible(py, limits.budget(1, Some(SOKOBAN_TIME)), |budget| {
                searches.run(&self.0, &moves, &mut verification, budget)
            })?
            .map_err(invalid)?;
        }
        Ok(to_json(&verification))
    }

    fn shorten(
        &self,
        py: Python<'_>,
        solution: &str,
        by: &str,
        limits: &Limits,
    ) -> PyResult<String> {
        let (solution, measure) = (read_moves(solution)?, choice("by", by)?);
        let shortened = interruptible(py, limits.budget(1, None), |budget| {
            shorten_by(self.0.start(), &solution, measure, budget)
        })?;
        Ok(shortened.map_err(invalid)?.to_string())
    }
}

/// The way the player faces shows nowhere in Python, so it must not tell levels apart.
impl From<quadrille_sokoban::Level> for Level {
    fn from(level: quadrille_sokoban::Level) -> Self {
        Self(level.start().clone().into())
    }
}

/// The JSON of `sokoban solve` for each of `levels`.
#[pyfunction]
pub fn solve_all(
    py: Python<'_>,
    levels: Vec<Level>,
    optimal: &str,
    limits: &Limits,
) -> PyResult<Vec<String>> {
    let objective = choice("optimal", optimal)?;
    let jobs = limits.threads().min(levels.len()).max(1);
    let budget = limits.budget(jobs, Some(SOKOBAN_TIME));
    if let [level] = &levels[..] {
        let record = interruptible(py, budget, |budget| solve(level, objective, budget))?;
        return Ok(vec![record.map_err(invalid)?]);
    }
    let pool = pool(jobs)?;
    interruptible(py, budget, |budget| {
        let solve = |(index, level)| {
            solve(level, objective, budget)
                .map_err(|refusal| invalid(format_args!("at index {index}, {refusal}")))
        };
        // One hard level must not hold up a share of the others.
        let levels = levels.par_iter().enumerate().with_max_len(1);
        pool.install(|| {
            levels
                .filter(|_| !budget.is_cancelled())
                .map(solve)
                .collect()
        })
    })?
}

fn solve(level: &Level, objective: Objective, budget: &Budget) -> Result<String, Unbalanced> {
    let report = solve_with_push(level.0.start(), objective, budget)?;
    let (outcome, nodes, elapsed) = (report.outcome(), report.nodes(), report.elapsed());
    let explanation = (*outcome == Outcome::Unsolvable).then(|| Explanation::of(&level.0, budget));
    let record = SearchRecord::new(objective, outcome, explanation.as_ref(), nodes, elapsed);
    Ok(to_json(&record))
}

/// The levels of a collection. Messages start with `place`.
#[pyfunction]
pub fn read_levels(
    py: Python<'_>,
    bytes: &[u8],
    place: &str,
    glyphs: &str,
    encoding: Option<&str>,
    skip_damaged: bool,
) -> PyResult<Vec<Entry>> {
    let glyphs = argument("glyphs", glyphs)?;
    let encoding = encoding.map(|label| argument::<Encoding>("encoding", label));
    let encoding = encoding.transpose()?;
    interruptible(py, Budget::new(), |budget| {
        let input: Box<dyn BufRead> = match encoding {
            Some(encoding) => Box::new(encoding.decode(bytes)),
            None => Box::new(bytes),
        };
        let entries = SokobanReader::new(input).with_glyphs(glyphs);
        let mut levels = Vec::new();
        for entry in entries.take_while(|_| !budget.is_cancelled()) {
            let entry = entry.map_err(|error| unreadable(place, error))?;
            match entry.board().and_then(quadrille_sokoban::Level::try_from) {
                Ok(level) => {
                    let games = (entry.games().iter()).filter_map(|game| level.forward_moves(game));
                    let games = games.map(|moves| moves.to_string()).collect();
                    let title = entry.title().unwrap_or_default().to_owned();
                    levels.push((level.into(), title, games));
                }
                Err(_) if skip_damaged => {}
                Err(fault) => return Err(located(place, &fault)),
            }
        }
        Ok(levels)
    })?
}

/// New levels, each with a shortest solution.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    dimensions: (usize, usize, usize),
    ranges: [Option<(usize, usize)>; 2],
    quick: bool,
    count: usize,
    seed: Option<u64>,
    limits: &Limits,
) -> PyResult<Vec<Entry>> {
    let ((rows, columns, boxes), [pushes, moves]) = (dimensions, ranges);
    let seed = seed.unwrap_or_else(random_seed);
    let mut generator = Generator::new(Size::new(rows, columns), boxes, seed).map_err(invalid)?;
    if let Some((least, most)) = pushes {
        generator = generator.with_pushes(least..=most).map_err(invalid)?;
    }
    if let Some((least, most)) = moves {
        generator = generator.with_moves(least..=most).map_err(invalid)?;
    }
    if quick {
        generator = generator.quick();
    }
    interruptible(py, limits.budget(1, Some(SOKOBAN_TIME)), |budget| {
        let make = |number| {
            let failure = |error| format!("level {number} of {count}: {error}");
            let made = generator.generate(budget).map_err(|error| match error {
                GenerateError::Stopped(limit) => stopped(limit, failure(error)),
                _ => invalid(failure(error)),
            })?;
            let title = format!("Seed {seed}, level {number}");
            let solutions = vec![made.solution().to_string()];
            Ok((made.level().clone().into(), title, solutions))
        };
        (1..=count).map(make).collect()
    })?
}

/// The rows of `position` in `glyphs`.
pub fn spell(position: &Position, glyphs: Glyphs) -> PyResult<String> {
    if glyphs == Glyphs::default() {
        return Ok(position.to_string());
    }
    let entry = SokobanEntry::new(SokobanBoard::new(position.to_grid()));
    let writer = SokobanWriter::new(Vec::new(), SokobanFormat::Xsb, &Description::default())?;
    let mut writer = writer.with_glyphs(glyphs);
    writer.write(&entry).map_err(invalid)?;
    let text = String::from_utf8_lossy(&writer.finish()?).into_owned();
    Ok(text.trim_end_matches('\n').to_owned())
}

fn read_moves(text: &str) -> PyResult<Moves> {
    Moves::read(text.as_bytes()).map_err(|error| unreadable("", error))
}

/// Reads the argument called `name`, which is one word out of a few.
fn choice<T: FromStr<Err = ParseError>>(name: &str, word: &str) -> PyResult<T> {
    let refusal = |fault: ParseError| invalid(format_args!("{name}={word:?}: {}", fault.message()));
    word.parse().map_err(refusal)
}

fn to_json(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("a record has only strings as keys")
}
