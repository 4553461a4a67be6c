//! The public deadlock test, which names the boxes that are stuck.
//!
//! A player or a level designer wants to know which boxes are to blame, and has time for more than a
//! search can spend on one position. So this runs longer sub-searches on every corral and every cluster
//! of boxes, and then leaves out each box that the deadlock does not need.

use quadrille_board::{Budget, Limit, Meter};
use quadrille_sokoban::{Deadlock, DeadlockDetector, DeadlockKind, Position};

use super::subsearch::{Finding, Mode, Subsearch};
use crate::bits::{Bits, with_bits};
use crate::matching::{Costs, Matching};
use crate::maze::{self, Layout, Maze, Placement, State, Way};
use crate::problem::Problem;
use crate::tuning::Thresholds;
use crate::unbalanced::Unbalanced;
use crate::work::Work;

/// Looks for boxes that can never all be brought to goals, and says which they are and why.
///
/// It tries the tests of [`DeadlockDetector`], then whether every box can have a goal of its own, and then
/// short searches of each corral and each cluster of boxes. What it reports is proved, but it does not find
/// every deadlock: only [`solve`](crate::solve()) can show that a position is alive. A practice board, whose
/// boxes and goals differ in number, gets the first tests only.
///
/// ```
/// use quadrille_solver::{Budget, DeadlockKind, Level, find_deadlock};
///
/// let level: Level = "#########|# $ $ . #|#  @    #|#     . #|#########".parse()?;
/// let deadlock = find_deadlock(level.start(), &Budget::new().with_memory(1 << 30))?.unwrap();
/// assert_eq!((deadlock.kind(), deadlock.boxes().len()), (DeadlockKind::TooFewGoals, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The limit of `budget` that was met first.
pub fn find_deadlock(position: &Position, budget: &Budget) -> Result<Option<Deadlock>, Limit> {
    find_deadlock_with(position, budget, Thresholds::default())
}

/// [`find_deadlock`] with any `thresholds`.
///
/// # Errors
///
/// The limit of `budget` that was met first.
pub fn find_deadlock_with(
    position: &Position,
    budget: &Budget,
    thresholds: Thresholds,
) -> Result<Option<Deadlock>, Limit> {
    let meter = budget.start();
    let _maze = maze::reserve(position, &meter)?;
    let plain = DeadlockDetector::new(position).check(position);
    if plain.is_some() || Unbalanced::check(position).is_err() {
        return Ok(plain);
    }
    let layout = Layout::new(position.walls(), position.player());
    let (inside, mut outside): (Vec<_>, Vec<_>) = position
        .boxes()
        .partition(|&cell| layout.square(cell).is_some());
    outside.retain(|&cell| !position.goals().contains(cell));
    if !outside.is_empty() {
        return Ok(Some(Deadlock::new(DeadlockKind::DeadSquare, outside)));
    }
    with_bits!(layout, B => match Maze::<B>::from_position(layout, position) {
        Some((mut maze, state)) => {
            maze.thresholds = thresholds;
            search(&maze, &state, &meter)
        }
        // An empty goal is walled off.
        None => Ok(Some(Deadlock::new(DeadlockKind::TooFewGoals, inside))),
    })
}

fn search<B: Bits>(
    maze: &Maze<B>,
    state: &State<B>,
    meter: &Meter,
) -> Result<Option<Deadlock>, Limit> {
    if state.boxes == maze.goals {
        return Ok(None);
    }

    let costs = Costs::new(maze, Way::Push, &maze.goals, meter)?;
    let mut matching = Matching::new(&costs);
    let total = matching.update(maze, &costs, &state.boxes, state.player);
    if total.is_none() {
        let boxes = maze.set(matching.without_targets(&costs));
        let kind = match boxes.len() {
            1 => DeadlockKind::DeadSquare,
            _ => DeadlockKind::TooFewGoals,
        };
        return Ok(Some(Deadlock::new(kind, maze.cells(&boxes))));
    }
    dead_group(maze, state, meter)
}

/// Looks for a dead group among the fences of corrals, and among boxes that stand close together.
pub(super) fn dead_group<B: Bits>(
    maze: &Maze<B>,
    state: &State<B>,
    meter: &Meter,
) -> Result<Option<Deadlock>, Limit> {
    let (boxes, problem) = (&state.boxes, Problem::new(maze, state, Way::Push));
    let placement = Placement::new(maze, boxes.clone(), state.player);
    let (corrals, near) = (
        placement.corrals(maze),
        maze.around(boxes).and(&maze.floor).or(boxes),
    );
    let fences = maze.regions(&corrals, &corrals).map(|corral| {
        let fence = maze.flood(maze.around(&corral).and(boxes), boxes);
        (DeadlockKind::Corral, fence, corral)
    });
    let clusters = maze.regions(&near, &near);
    let clusters = clusters.map(|cluster| (DeadlockKind::Tangled, cluster, maze.empty()));

    let (mut search, work) = (Subsearch::new(&problem), &mut Work::new(meter, None, maze));
    let most = maze.thresholds.report_positions;
    let _positions = meter.reserve(
        maze.thresholds
            .subsearch_bytes
            .min(most * search.position_bytes()),
    )?;
    for (kind, area, corral) in fences.chain(clusters) {
        meter.check()?;
        let group = placement.keeping(maze, &area);
        search.mode = Mode::Enter(corral);
        if group.boxes.len() <= maze.thresholds.subsearch_boxes
            && search.run(&group, most, work)? == Finding::Dead
        {
            let stuck = search.minimise(group, most, work)?;
            return Ok(Some(Deadlock::new(kind, maze.cells(&stuck.boxes))));
        }
    }
    Ok(None)
}
