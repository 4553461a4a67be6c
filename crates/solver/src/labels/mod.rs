//! Exact labels for the positions of learning environments.

mod level;
mod table;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::thread;

use level::LevelLabels;
use quadrille_board::{Budget, Limit};
use quadrille_sokoban::{Environments, Episode, Position};

/// The most that is kept of levels which no environment is playing.
const MOST_IDLE_BYTES: usize = 256 << 20;

/// [`Environments`] that can tell the fewest moves, the best actions and the dead ends of their
/// positions.
///
/// Each question gives one answer for each environment. An answer is exact, or else it is the limit
/// that was met. The time and node limits of a budget hold for each search, and its threads and memory
/// are shared among the levels. What is learnt about a level is kept for later questions.
///
/// ```
/// use quadrille_solver::sokoban::{Environments, EpisodeRules};
/// use quadrille_solver::{Budget, Direction, Labeller};
///
/// let levels = vec!["#######|# @$ .#|#     #|#######".parse()?];
/// let mut labeller = Labeller::new(Environments::new(levels, 2, EpisodeRules::default())?);
/// labeller.environments_mut().step(&[Direction::Right, Direction::Left]);
///
/// let budget = Budget::new().with_memory(1 << 30);
/// assert_eq!(labeller.moves_to_go(&budget), [Ok(Some(1)), Ok(Some(3))]);
/// assert_eq!(labeller.optimal_moves(&budget)[0], Ok([false, false, true, false]));
/// assert_eq!(labeller.is_dead(&budget), [Ok(false), Ok(false)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Labeller {
    environments: Environments,
    /// By the index of the level.
    levels: BTreeMap<usize, Box<LevelLabels>>,
    bytes: usize,
    prepare: fn(&Position) -> LevelLabels,
}

/// Which deadlocks [`Labeller::end_dead_episodes`] looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DeadEnds {
    /// Boxes on dead squares and frozen boxes, which take no search.
    Simple,
    /// All that can be proved within the budget.
    All,
}

impl Labeller {
    /// A labeller that knows nothing yet.
    pub fn new(environments: Environments) -> Self {
        Self {
            environments,
            levels: BTreeMap::new(),
            bytes: 0,
            prepare: LevelLabels::new,
        }
    }

    /// A labeller that treats every level as too large for a table.
    #[cfg(feature = "internals")]
    pub(crate) fn by_search(environments: Environments) -> Self {
        Self {
            prepare: LevelLabels::by_search,
            ..Self::new(environments)
        }
    }

    /// The environments.
    pub fn environments(&self) -> &Environments {
        &self.environments
    }

    /// The environments, to step or reset them. To play other levels, make a new labeller.
    pub fn environments_mut(&mut self) -> &mut Environments {
        &mut self.environments
    }

    /// Whether every question can be answered by look-ups alone, for the levels now being played.
    pub fn needs_no_search(&self) -> bool {
        let has_table = |level| self.levels.get(&level).is_some_and(|it| it.has_table());
        (self.environments.episodes().iter()).all(|episode| has_table(episode.level()))
    }

    /// The fewest moves that win each episode: 0 if it is won, and `None` if it cannot be.
    /// The step limit plays no part in any label.
    pub fn moves_to_go(&mut self, budget: &Budget) -> Vec<Result<Option<usize>, Limit>> {
        self.label(|_| true, Some(0), budget, LevelLabels::moves_to_go)
    }

    /// Whether a solution in the fewest moves starts with each of [`Direction::ALL`](crate::Direction::ALL).
    /// None does in an episode that is won or dead.
    pub fn optimal_moves(&mut self, budget: &Budget) -> Vec<Result<[bool; 4], Limit>> {
        self.label(|_| true, [false; 4], budget, LevelLabels::optimal_moves)
    }

    /// Whether each episode can no longer be won.
    pub fn is_dead(&mut self, budget: &Budget) -> Vec<Result<bool, Limit>> {
        self.label(|_| true, false, budget, LevelLabels::is_dead)
    }

    /// Terminates each episode that the last step is proved to have lost, or that was lost from its
    /// start. Call it after every step. It ends none whose search meets a limit.
    pub fn end_dead_episodes(&mut self, dead_ends: DeadEnds, budget: &Budget) {
        // A walk can be walked back, so only a push can lose a game.
        let may_be_lost = |episode: &Episode| episode.has_just_pushed() || episode.steps() == 1;
        let answers =
            self.label(
                may_be_lost,
                false,
                budget,
                |labels, position, budget| match dead_ends {
                    DeadEnds::Simple => Ok(labels.is_plainly_dead(position)),
                    DeadEnds::All => labels.is_dead(position, budget),
                },
            );
        for (index, answer) in answers.into_iter().enumerate() {
            if answer == Ok(true) {
                self.environments.terminate(index);
            }
        }
    }

    /// Asks about each episode that is `wanted` and not won. All the others get the `plain` answer.
    fn label<T: Copy + Send>(
        &mut self,
        wanted: impl Fn(&Episode) -> bool,
        plain: T,
        budget: &Budget,
        ask: impl Fn(&mut LevelLabels, &Position, &Budget) -> Result<T, Limit> + Sync,
    ) -> Vec<Result<T, Limit>> {
        let environments = &self.environments;
        let mut answers = vec![Ok(plain); environments.episodes().len()];
        let episodes = environments.episodes().iter().zip(&mut answers).enumerate();
        let mut questions: Vec<_> = episodes
            .filter(|(_, (episode, _))| wanted(episode) && !episode.is_won())
            .map(|(index, (episode, answer))| (episode.level(), index, answer))
            .collect();
        questions.sort_unstable_by_key(|&(level, index, _)| (level, index));

        // Each level is one job, which borrows what is known of it.
        let mut jobs = Vec::new();
        for group in questions.chunk_by_mut(|a, b| a.0 == b.0) {
            let level = group[0].0;
            let known = self.levels.remove(&level);
            let prepare = || Box::new((self.prepare)(environments.levels()[level].start()));
            self.bytes -= known.as_deref().map_or(0, LevelLabels::bytes);
            jobs.push((known.unwrap_or_else(prepare), group));
        }
        // Half of the memory is for the searches, and half for what is kept.
        let most_kept = budget.memory().map_or(usize::MAX, |bytes| bytes / 2);
        let searching = jobs.iter().filter(|job| !job.0.has_table()).count();
        let threads = match searching {
            0 | 1 => 1,
            _ => searching.min(budget.threads()),
        };
        let share = (budget.clone().with_threads(1)).with_memory(most_kept / threads);

        let store = Mutex::new((jobs.into_iter(), &mut self.levels, &mut self.bytes));
        let lock = || store.lock().unwrap_or_else(PoisonError::into_inner);
        let work = || {
            while let Some((mut labels, group)) = { lock().0.next() } {
                for (_, index, answer) in group.iter_mut() {
                    **answer = ask(&mut labels, &environments.position(*index), &share);
                }
                let (_, levels, bytes) = &mut *lock();
                if **bytes + labels.bytes() <= most_kept {
                    **bytes += labels.bytes();
                    levels.insert(group[0].0, labels);
                }
            }
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            (1..threads).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
            work();
        });
        if searching > 0 && self.bytes > MOST_IDLE_BYTES.min(most_kept / 2) {
            self.forget_idle_levels();
        }
        answers
    }

    fn forget_idle_levels(&mut self) {
        let episodes = self.environments.episodes().iter();
        let mut played: Vec<_> = episodes.map(Episode::level).collect();
        played.sort_unstable();
        (self.levels).retain(|level, _| played.binary_search(level).is_ok());
        self.bytes = self.levels.values().map(|labels| labels.bytes()).sum();
    }
}
