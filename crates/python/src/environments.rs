//! The environments under both Gymnasium classes. The caller supplies the arrays to fill.

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use quadrille_board::{Budget, Direction, Limit};
use quadrille_frontend::SOKOBAN_TIME;
use quadrille_sokoban::{EnvironmentError, Episode, EpisodeRules, Position};
use quadrille_solver::{DeadEnds, Labeller};

use crate::errors::{argument, invalid};
use crate::limits::{Limits, interruptible};
use crate::sokoban::{Level, spell};

type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// The reward, whether terminated, whether truncated, the level, and whether won.
type Results<'py> = (
    Array<'py, f64>,
    Array<'py, bool>,
    Array<'py, bool>,
    Array<'py, i64>,
    Array<'py, bool>,
);

#[pyclass(module = "quadrille._native")]
#[derive(Debug)]
pub struct Environments {
    labeller: Labeller,
    /// The direction of each action.
    directions: [Direction; 4],
    dead_ends: Option<DeadEnds>,
    budget: Budget,
}

#[pymethods]
impl Environments {
    /// `ending` is the step limit, and whether an episode resets itself. With `all_dead_ends` an episode ends at every proved dead end if that is true, and at the simple
    /// ones if it is false.
    #[new]
    fn new(
        levels: Vec<Level>,
        count: usize,
        actions: &str,
        rewards: [f64; 4],
        ending: (Option<u32>, bool),
        all_dead_ends: Option<bool>,
        limits: &Limits,
    ) -> PyResult<Self> {
        let directions = directions(actions).ok_or_else(|| {
            invalid(format_args!(
                "actions={actions:?}: give U, D, L and R in some order"
            ))
        })?;
        let mut rules = EpisodeRules::default();
        [
            rules.each_step,
            rules.onto_goal,
            rules.off_goal,
            rules.solved,
        ] = rewards;
        (rules.step_limit, rules.resets_itself) = ending;
        let levels = levels.into_iter().map(|level| level.0).collect();
        let environments = quadrille_sokoban::Environments::new(levels, count, rules).map_err(
            |error| match error {
                EnvironmentError::TooLarge => PyMemoryError::new_err(error.to_string()),
                _ => invalid(error),
            },
        )?;
        Ok(Self {
            labeller: Labeller::new(environments),
            directions,
            dead_ends: all_dead_ends.map(|all| if all { DeadEnds::All } else { DeadEnds::Simple }),
            budget: limits.budget(1, Some(SOKOBAN_TIME)),
        })
    }

    /// The default rewards and step limit.
    #[staticmethod]
    fn defaults() -> ([f64; 4], Option<u32>) {
        let rules = EpisodeRules::default();
        let rewards = [
            rules.each_step,
            rules.onto_goal,
            rules.off_goal,
            rules.solved,
        ];
        (rewards, rules.step_limit)
    }

    fn frame(&self) -> (usize, usize) {
        let frame = self.labeller.environments().frame();
        (frame.rows(), frame.columns())
    }

    /// Resets each environment that is listed by its index, with a seed and a level if it is to have them.
    fn reset(&mut self, resets: Vec<(usize, Option<u64>, Option<usize>)>) {
        let environments = self.labeller.environments_mut();
        for (index, seed, level) in resets {
            seed.inspect(|&seed| environments.seed(index, seed));
            environments.reset(index, level);
        }
    }

    /// Takes a step, and writes the observation into any `planes`. If they hold the one from before the
    /// step, `are_current` saves time.
    fn step(
        &mut self,
        py: Python<'_>,
        actions: PyReadonlyArray1<'_, i64>,
        mut planes: Option<PyReadwriteArrayDyn<'_, u8>>,
        are_current: bool,
    ) -> PyResult<()> {
        let directions = self.directions_of(actions.as_slice()?)?;
        let environments = self.labeller.environments_mut();
        match planes
            .as_mut()
            .map(|planes| planes.as_slice_mut())
            .transpose()?
        {
            Some(planes) if are_current => environments.step_and_update(&directions, planes),
            Some(planes) => environments.step_and_observe(&directions, planes),
            None => environments.step(&directions),
        }
        self.end_dead_episodes(py)
    }

    /// Steps the only environment. Gives its reward, whether it is terminated and whether it is won.
    fn step_one(&mut self, py: Python<'_>, action: i64) -> PyResult<(f64, bool, bool)> {
        let directions = self.directions_of(&[action])?;
        self.labeller.environments_mut().step(&directions);
        self.end_dead_episodes(py)?;
        let episode = self.labeller.environments().episodes()[0];
        Ok((episode.reward(), episode.is_terminated(), episode.is_won()))
    }

    fn results<'py>(&self, py: Python<'py>) -> Results<'py> {
        let episodes = self.labeller.environments().episodes().iter();
        let rows = episodes.map(|it| {
            let (terminated, truncated) = (it.is_terminated(), it.is_truncated());
            (
                it.reward(),
                terminated,
                truncated,
                it.level() as i64,
                it.is_won(),
            )
        });
        let columns: (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) = rows.collect();
        (
            columns.0.into_pyarray(py),
            columns.1.into_pyarray(py),
            columns.2.into_pyarray(py),
            columns.3.into_pyarray(py),
            columns.4.into_pyarray(py),
        )
    }

    fn observe(&self, mut planes: PyReadwriteArrayDyn<'_, u8>) -> PyResult<()> {
        (self.labeller.environments()).observe(planes.as_slice_mut()?);
        Ok(())
    }

    fn observe_colours(&self, mut pixels: PyReadwriteArrayDyn<'_, u8>) -> PyResult<()> {
        (self.labeller.environments()).observe_colours(pixels.as_slice_mut()?);
        Ok(())
    }

    fn observe_text(&self, glyphs: &str) -> PyResult<Vec<String>> {
        let glyphs = argument("glyphs", glyphs)?;
        (self.positions().map(|position| spell(&position, glyphs))).collect()
    }

    /// Infinity stands for a dead position, and NaN for one that is unknown.
    fn moves_to_go<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py, f64>> {
        let number = |label: Result<Option<usize>, Limit>| {
            label.map_or(f64::NAN, |moves| moves.map_or(f64::INFINITY, |n| n as f64))
        };
        let labels = self.label(py, Labeller::moves_to_go)?;
        Ok(PyArray1::from_iter(py, labels.into_iter().map(number)))
    }

    /// Four numbers for each environment: 1 for yes, 0 for no and -1 for unknown.
    fn optimal_actions<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        let labels = self.label(py, Labeller::optimal_moves)?;
        let numbers = |label: Result<[bool; 4], Limit>| {
            (self.directions)
                .map(|way| label.map_or(-1, |is_optimal| is_optimal[way.index()].into()))
        };
        Ok(PyArray1::from_iter(
            py,
            labels.into_iter().flat_map(numbers),
        ))
    }

    /// 1 for yes, 0 for no and -1 for unknown.
    fn is_dead<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        let labels = self.label(py, Labeller::is_dead)?.into_iter();
        Ok(PyArray1::from_iter(
            py,
            labels.map(|label| label.map_or(-1, i8::from)),
        ))
    }

    /// All that changes in play, as JSON.
    fn save(&self) -> PyResult<String> {
        let episodes = self.labeller.environments().episodes().iter();
        serde_json::to_string(&episodes.zip(self.positions()).collect::<Vec<_>>()).map_err(invalid)
    }

    fn restore(&mut self, saved: &str) -> PyResult<()> {
        let saved: Vec<(Episode, Position)> = serde_json::from_str(saved).map_err(invalid)?;
        let environments = self.labeller.environments_mut();
        let fits = saved.len() == environments.episodes().len()
            && (saved.iter().enumerate())
                .all(|(index, (episode, position))| environments.restore(index, episode, position));
        (fits.then_some(())).ok_or_else(|| invalid("this state is of other environments"))
    }
}

impl Environments {
    fn directions_of(&self, actions: &[i64]) -> PyResult<Vec<Direction>> {
        if actions.iter().fold(0, |bits, action| bits | action) & !3 != 0 {
            let mut actions = actions.iter().enumerate();
            let (index, action) = (actions.find(|(_, action)| !(0..4).contains(*action)))
                .expect("one of them has another bit");
            return Err(invalid(format_args!(
                "environment {index} got the action {action}, but the actions are 0, 1, 2 and 3"
            )));
        }
        let directions = self.directions;
        let direction = |&action: &i64| directions[action as usize & 3];
        Ok(actions.iter().map(direction).collect())
    }

    fn end_dead_episodes(&mut self, py: Python<'_>) -> PyResult<()> {
        match self.dead_ends {
            Some(DeadEnds::All) => self.label(py, |labeller, budget| {
                labeller.end_dead_episodes(DeadEnds::All, budget);
            })?,
            Some(simple) => self
                .labeller
                .end_dead_episodes(simple, &self.budget.clone().with_threads(1)),
            None => {}
        }
        Ok(())
    }

    /// Asks a question, on another thread unless that would take longer than the answer.
    fn label<T: Send>(
        &mut self,
        py: Python<'_>,
        ask: impl FnOnce(&mut Labeller, &Budget) -> T + Send,
    ) -> PyResult<T> {
        if self.labeller.needs_no_search() {
            return Ok(ask(&mut self.labeller, &self.budget));
        }
        interruptible(py, self.budget.clone(), |budget| {
            ask(&mut self.labeller, budget)
        })
    }

    fn positions(&self) -> impl Iterator<Item = Position> {
        let environments = self.labeller.environments();
        (0..environments.episodes().len()).map(|index| environments.position(index))
    }
}

/// The directions that `letters` name, if they name each one once.
fn directions(letters: &str) -> Option<[Direction; 4]> {
    let named: Option<Vec<_>> = letters.chars().map(Direction::from_letter).collect();
    let named: [_; 4] = named?.try_into().ok()?;
    (Direction::ALL.iter().all(|way| named.contains(way))).then_some(named)
}
