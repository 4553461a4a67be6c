//! Looking within one window for moves that lower the score.
//!
//! This is a best-first search by macro moves. The boxes outside the window are held like walls, and the
//! flow is repaired only inside it, so a position costs about as much on a huge level as on a small one.
//! The search goes on for as long as it finds better positions, and gives the moves to the best.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;
use quadrille_board::{Direction, Limit};

use super::flow::{Flow, PathFinder};
use super::lost::is_lost_after;
use super::score::Scorer;
use super::window::Window;
use crate::bits::{Bits, Square};
use crate::deadlock::is_freeze_deadlock;
use crate::fast::moves::MacroMove;
use crate::fast::worker::Worker;
use crate::maze::{Maze, Placement, Push, Way};
use crate::store::{NodeId, Table};
use crate::tuning::cost;
use crate::tuning::local::{DEPTH, MOVES_PER_BOX, REVISIT};

/// What one search is to do: bring `start` closer to `other`, by moves of this `way` in `window`.
pub(super) struct Task<'a, B> {
    pub(super) way: Way,
    pub(super) start: &'a Placement<B>,
    pub(super) other: &'a Placement<B>,
    pub(super) window: &'a Window<B>,
    /// The squares of the window that a box can be on in a solution.
    pub(super) allowed: B,
    pub(super) scorer: &'a Scorer,
}

/// A move that waits to be played.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    priority: i64,
    parent: NodeId,
    action: MacroMove,
    /// The [`Node::of_boxes`] of the position that it leads to.
    of_boxes: i64,
}

#[derive(Clone, Copy, Default)]
struct Node {
    parent: Option<NodeId>,
    depth: i64,
    /// What the moves so far have added to the score by crowding, unmatched boxes and surcharges.
    of_boxes: i64,
}

struct Search<'a, 'w, B> {
    task: &'a Task<'a, B>,
    worker: &'a mut Worker<'w, B>,
    flow: &'a mut Flow,
    finder: &'a mut PathFinder,
    held: B,
    /// The positions, with only the boxes of the window.
    table: Table<B, Node>,
    queue: BinaryHeap<Reverse<Entry>>,
    /// How often a box has been put on each square.
    visits: HashMap<Square, i64>,
}

impl<B: Bits> Task<'_, B> {
    /// The steps to the best position found, if that is better than the start. The `flow` ends as it began.
    pub(super) fn run(
        &self,
        flow: &mut Flow,
        finder: &mut PathFinder,
        worker: &mut Worker<B>,
    ) -> Result<Vec<Push>, Limit> {
        let (held, saved) = (
            self.start.boxes.minus(&self.window.boxes),
            flow.save(&self.window.squares),
        );
        worker
            .work
            .add(held.len() + self.window.squares.len() / 4)?;
        let table = Table::new(&held, worker.work.meter)?;
        worker.generator.obstacles.hold(&held);
        let mut search = Search {
            task: self,
            worker,
            flow,
            finder,
            held,
            table,
            queue: BinaryHeap::new(),
            visits: HashMap::new(),
        };
        let steps = search.find_best().map(|best| search.steps_to(best));
        // The generator is the thread's, so it must be freed at a limit too.
        worker.generator.obstacles.hold(&worker.shared.maze.empty());
        flow.restore(saved);
        steps
    }
}

impl<B: Bits> Search<'_, '_, B> {
    fn find_best(&mut self) -> Result<NodeId, Limit> {
        let Task {
            way,
            start,
            other,
            window,
            scorer,
            ..
        } = *self.task;
        let (maze, problem) = (
            self.worker.shared.maze,
            &self.worker.shared.front(way).problem,
        );
        let free = maze.floor.len() - start.boxes.len();
        let mut followed = window.boxes.clone();
        let root = self
            .table
            .insert(&window.boxes, start.player(), Node::default())?;
        let (mut next, mut best, mut patience) = (Some((root, start.clone())), (i64::MAX, root), 0);
        while let Some((id, whole)) = next {
            self.worker.work.meter.spend(1)?;
            if whole.boxes == other.boxes && whole.reach == other.reach {
                return Ok(id);
            }
            let own = Placement {
                boxes: whole.boxes.minus(&self.held),
                reach: whole.reach.clone(),
            };
            let Worker {
                work, generator, ..
            } = self.worker;
            if !(self.flow).follow(
                self.finder,
                maze,
                way,
                [&followed, &own.boxes],
                &window.squares,
                work,
            )? {
                break;
            }
            let movable = problem.movable(&whole.boxes, &own.reach).and(&own.boxes);
            let floor = generator.list(maze, way, &own, &movable, &self.task.allowed, work)?;
            work.floods(cost::WINDOW_NODE_FLOODS)?;
            let base = scorer.weights.push * self.flow.cost
                + scorer.weights.unreached * (free - own.reach.len()) as i64;
            let score = base + self.table[id].of_boxes + scorer.of_floor(floor);
            // With all boxes matched and the players apart, there would be no telling what to mend.
            let is_better = score < best.0 && (id == root || whole.boxes != other.boxes);
            if !(is_better && id != root && self.is_lost(&whole)?) {
                if is_better {
                    (best, patience) = ((score, id), window.patience);
                } else if patience == 0 {
                    break;
                }
                patience -= 1;
                self.queue_moves(id, base)?;
            }
            followed = own.boxes;
            next = self.play_next()?;
        }
        Ok(best.1)
    }

    /// Plays queued moves until one leads to a position that is new and passes the quick deadlock tests.
    fn play_next(&mut self) -> Result<Option<(NodeId, Placement<B>)>, Limit> {
        let (way, squares) = (self.task.way, &self.task.window.squares);
        let Worker {
            shared,
            work,
            learners,
            ..
        } = self.worker;
        let (maze, learner) = (shared.maze, &mut learners[way as usize]);
        while let Some(Reverse(Entry {
            parent,
            action,
            of_boxes,
            ..
        })) = self.queue.pop()
        {
            work.floods(cost::MOVE_FLOODS)?;
            let own = action.boxes_after(&self.table.state(parent).boxes);
            let (boxes, to) = (own.or(&self.held), action.to());
            if way == Way::Push && is_freeze_deadlock(&shared.front(way).problem, &boxes, to) {
                continue;
            }
            let whole = Placement::new(maze, boxes, maze.step(to, action.side));
            if self.table.find(&own, whole.player()).is_some() {
                continue;
            }
            let node = Node {
                parent: Some(parent),
                depth: self.table[parent].depth + 1,
                of_boxes,
            };
            let id = self.table.insert(&own, whole.player(), node)?;
            let near = Placement {
                boxes: whole.boxes.and(squares),
                reach: whole.reach.clone(),
            };
            if learner.is_known_dead(&near, work)?
                || touches_corral(maze, &whole, to)
                    && learner.has_dead_group(&whole.keeping(maze, squares), to, work)?
            {
                continue;
            }
            *self.visits.entry(to).or_default() += 1;
            return Ok(Some((id, whole)));
        }
        Ok(None)
    }

    /// The thorough tests, for a position that may be kept.
    fn is_lost(&mut self, whole: &Placement<B>) -> Result<bool, Limit> {
        let Task {
            way,
            start,
            other,
            window,
            ..
        } = *self.task;
        let Worker {
            shared,
            work,
            learners,
            ..
        } = self.worker;
        let (moved, near) = (
            whole.boxes.minus(&start.boxes),
            whole.keeping(shared.maze, &window.squares),
        );
        for square in moved.iter() {
            if learners[way as usize].has_dead_group(&near, square, work)? {
                return Ok(true);
            }
        }
        is_lost_after(self.worker, way, whole, &other.boxes, &moved)
    }

    /// Queues the best few listed moves of each box. Their scores have `base` in common.
    fn queue_moves(&mut self, id: NodeId, base: i64) -> Result<(), Limit> {
        let Task {
            way,
            other,
            window,
            scorer,
            ..
        } = *self.task;
        let Worker {
            shared,
            work,
            generator,
            ..
        } = self.worker;
        let (node, mut batch) = (self.table[id], Vec::new());
        for run in generator
            .moves
            .chunk_by(|a, b| a.action.from() == b.action.from())
        {
            let from = run[0].action.from();
            let wanted = shared.maze.set(run.iter().map(|mv| mv.action.to()));
            let mut left = wanted.len();
            self.finder.search(
                self.flow,
                shared.maze,
                way,
                from,
                &window.squares,
                |square| {
                    left -= usize::from(wanted.contains(square));
                    left == 0
                },
            );
            let of_box = |square, ring| scorer.of_box(square, ring, other.boxes.contains(square));
            let lifted = node.of_boxes - of_box(from, generator.obstacles.ring(from));
            batch.extend(run.iter().filter_map(|mv| {
                let to = mv.action.to();
                let of_boxes = lifted + of_box(to, mv.ring);
                let pushes = self.finder.change(self.flow, way, from, to)?;
                let score = base
                    + scorer.weights.push * pushes
                    + of_boxes
                    + scorer.of_floor(mv.connectivity);
                let urge = DEPTH * node.depth - REVISIT * self.visits.get(&to).unwrap_or(&0);
                let mixed =
                    window.salt << 10 ^ u64::from(id) << 40 ^ (from as u64) << 20 ^ to as u64;
                let tie = mixed.wrapping_mul(0xd6e8_feb8_6659_fd93) >> 56;
                Some(Entry {
                    priority: (score - urge) << 8 | tie as i64,
                    parent: id,
                    action: mv.action,
                    of_boxes,
                })
            }));
            if batch.len() > MOVES_PER_BOX {
                batch.select_nth_unstable(MOVES_PER_BOX);
            }
            self.queue
                .extend(batch.drain(..).take(MOVES_PER_BOX).map(Reverse));
            work.add(self.finder.take_work() + run.len())?;
        }
        Ok(())
    }

    fn steps_to(&mut self, last: NodeId) -> Vec<Push> {
        let maze = self.worker.shared.maze;
        let placement = |id| {
            let state = self.table.state(id);
            let reach = maze.reach(&state.boxes.or(&self.held), state.player);
            Placement {
                boxes: state.boxes,
                reach,
            }
        };
        let (mut id, mut runs) = (last, Vec::new());
        while let Some(parent) = self.table[id].parent {
            let ends = [&placement(parent), &placement(id)];
            runs.push((self.worker.generator).steps(maze, self.task.way, ends, &self.task.allowed));
            id = parent;
        }
        runs.into_iter().rev().flatten().collect()
    }
}

/// Whether a free square that the player cannot get to is next to `square`, even at a corner.
fn touches_corral<B: Bits>(maze: &Maze<B>, placement: &Placement<B>, square: Square) -> bool {
    let is_closed = |square| {
        maze.floor.contains(square)
            && !placement.boxes.contains(square)
            && !placement.reach.contains(square)
    };
    (0..4).any(|index| {
        let side = maze.step(square, Direction::ALL[index]);
        is_closed(side) || is_closed(maze.step(side, Direction::ALL[(index + 1) % 4]))
    })
}
