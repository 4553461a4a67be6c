//! What all threads share, and what each has to itself.

use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, OnceLock};

use quadrille_board::{Limit, Meter};

use super::moves::MoveGenerator;
use super::tree::Tree;
use crate::bits::Bits;
use crate::deadlock::{Learner, SharedPatterns};
use crate::maze::{Maze, Placement, Push, State, Way};
use crate::problem::Problem;
use crate::store::NodeId;
use crate::work::Work;

/// Why the search ends. It is passed up as an error, so that `?` leaves any depth of work at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// One position has been reached from both ends. These are its numbers in the two trees, by way.
    Met([NodeId; 2]),
    /// A main search has played all its moves, which proves that there is no solution.
    Exhausted,
    Limit(Limit),
}

impl From<Limit> for Ending {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// All that the searches in one direction have in common.
#[derive(Debug)]
pub(super) struct Front<'a, B> {
    pub(super) problem: Problem<'a, B>,
    pub(super) tree: Tree<B>,
    /// The positions of `tree` where play begins. Pulls have one for each region of the solved level.
    pub(super) roots: Vec<NodeId>,
    /// The path to the open position that was found last.
    pub(super) open_path: Mutex<Vec<NodeId>>,
    patterns: SharedPatterns<B>,
}

impl<'a, B: Bits> Front<'a, B> {
    fn new(problem: Problem<'a, B>, players: &B, meter: &Meter) -> Result<Self, Limit> {
        let (maze, boxes) = (problem.maze, problem.origin);
        let (tree, mut roots) = (Tree::new(boxes, meter)?, Vec::new());
        for reach in maze.regions(players, &maze.floor.minus(boxes)) {
            meter.check()?;
            if !problem.movable(boxes, &reach).is_empty() {
                let boxes = boxes.clone();
                roots.push(tree.insert(&Placement { boxes, reach }, None, meter)?);
            }
        }
        Ok(Self {
            problem,
            tree,
            roots,
            open_path: Mutex::default(),
            patterns: Mutex::default(),
        })
    }
}

/// The state that all threads share.
#[derive(Debug)]
pub(super) struct Shared<'a, B> {
    pub(super) maze: &'a Maze<B>,
    pub(super) meter: &'a Meter,
    /// Raised by the thread that finds the answer, to stop the others.
    pub(super) finished: AtomicBool,
    /// The cache of the hotspot feature, by square. A huge level has no use for it.
    pub(super) hindered: Vec<OnceLock<B>>,
    fronts: [Front<'a, B>; 2],
}

impl<'a, B: Bits> Shared<'a, B> {
    /// For a `start` that is not solved, and a player who must finish within a walk of `last_squares`.
    pub(super) fn new(
        maze: &'a Maze<B>,
        start: &'a State<B>,
        last_squares: &B,
        meter: &'a Meter,
    ) -> Result<Self, Limit> {
        let front = |way, players| Front::new(Problem::new(maze, start, way), players, meter);
        let player = maze.set([start.player]);
        let fronts = [front(Way::Push, &player)?, front(Way::Pull, last_squares)?];
        let is_huge = fronts[0].problem.is_huge();
        Ok(Self {
            maze,
            meter,
            finished: AtomicBool::new(false),
            hindered: vec![OnceLock::new(); if is_huge { 0 } else { maze.squares() }],
            fronts,
        })
    }

    pub(super) fn front(&self, way: Way) -> &Front<'a, B> {
        &self.fronts[way as usize]
    }

    /// Ends the search if `placement`, which is `id` in the tree of `way`, is in the other tree too.
    pub(super) fn meet(
        &self,
        way: Way,
        placement: &Placement<B>,
        id: NodeId,
    ) -> Result<(), Ending> {
        let Some(other) = self.front(way.opposite()).tree.find(placement) else {
            return Ok(());
        };
        let mut ids = [other; 2];
        ids[way as usize] = id;
        Err(Ending::Met(ids))
    }

    /// The solution through the position that has these numbers in the two trees.
    pub(super) fn pushes_through(&self, [forward, backward]: [NodeId; 2]) -> Vec<Push> {
        let maze = self.maze;
        let first_half = self.front(Way::Push).tree.ancestry(forward);
        let second_half = self.front(Way::Pull).tree.ancestry(backward);
        let mut placements = (first_half.iter().rev().chain(&second_half[1..]))
            .map(|state| Placement::new(maze, state.boxes.clone(), state.player));
        let mut before = placements.next().expect("a tree has a root");
        let (mut generator, mut pushes) = (MoveGenerator::new(maze), Vec::new());
        for after in placements {
            pushes.extend(generator.steps(maze, Way::Push, [&before, &after], &maze.floor));
            before = after;
        }
        pushes
    }
}

/// One thread's tools.
#[derive(Debug)]
pub(super) struct Worker<'a, B> {
    pub(super) shared: &'a Shared<'a, B>,
    pub(super) work: Work<'a>,
    pub(super) generator: MoveGenerator,
    /// The deadlock tests, by way.
    pub(super) learners: [Learner<'a, B>; 2],
}

impl<'a, B: Bits> Worker<'a, B> {
    pub(super) fn new(shared: &'a Shared<'a, B>) -> Result<Self, Limit> {
        let learner =
            |front: &'a Front<'a, B>| Learner::new(&front.problem, &front.patterns, shared.meter);
        Ok(Self {
            shared,
            work: Work::new(shared.meter, Some(&shared.finished), shared.maze),
            generator: MoveGenerator::new(shared.maze),
            learners: [learner(&shared.fronts[0])?, learner(&shared.fronts[1])?],
        })
    }
}
