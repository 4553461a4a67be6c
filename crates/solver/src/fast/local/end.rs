//! One of the two positions of the local search, with the moves that led to it.

use std::sync::Arc;

use quadrille_board::Limit;

use super::flow::Flow;
use super::lost::is_lost;
use crate::bits::{Bits, Square};
use crate::fast::worker::{Ending, Shared, Worker};
use crate::maze::{Maze, Placement, Push, Way};
use crate::store::NodeId;
use crate::tuning::Sampler;
use crate::tuning::local::EFFORTS;

/// A position reached from the start by pushes, or from the goals by pulls.
#[derive(Clone)]
pub(super) struct End<B> {
    pub(super) way: Way,
    /// The position of the shared tree from which it was reached.
    pub(super) root: NodeId,
    pub(super) placement: Placement<B>,
    /// The steps from the root. Those that one window search found together are kept or dropped together.
    improvements: Vec<Arc<[Push]>>,
    /// By effort, the squares whose boxes have been tried in vain since anything near them changed.
    pub(super) tried: [B; EFFORTS.len()],
}

impl<B: Bits> End<B> {
    pub(super) fn new(shared: &Shared<B>, way: Way, root: NodeId) -> Self {
        Self {
            way,
            root,
            placement: root_placement(shared, way, root),
            improvements: Vec::new(),
            tried: std::array::from_fn(|_| shared.maze.empty()),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let steps = self
            .improvements
            .iter()
            .map(|steps| 32 + size_of_val(&**steps));
        steps.sum()
    }

    /// Plays `steps` if all of them are legal, and says whether they were.
    pub(super) fn play(&mut self, maze: &Maze<B>, steps: Arc<[Push]>) -> bool {
        let (mut boxes, mut player) = (self.placement.boxes.clone(), None);
        for step in steps.iter() {
            let (to, side) = (
                maze.step(step.from, step.direction),
                self.way.player_side(step.direction),
            );
            let stand = maze.step(step.from, side);
            let can_walk = match player {
                None => self.placement.reach.contains(stand),
                Some(player) => player == stand || maze.reach(&boxes, player).contains(stand),
            };
            if !can_walk || !boxes.contains(step.from) || boxes.contains(to) {
                return false;
            }
            boxes.remove(step.from);
            boxes.insert(to);
            // A player who pulls needs room to step back into.
            if boxes.contains(*player.insert(maze.step(to, side))) {
                return false;
            }
        }
        let Some(player) = player else { return false };
        self.placement = Placement::new(maze, boxes, player);
        self.improvements.push(steps);
        true
    }

    /// Takes back the latest improvements that moved a box within `zone`. The others are played again
    /// from the root, and those that are no longer legal are dropped too.
    pub(super) fn ruin(
        &mut self,
        zone: &B,
        sampler: &mut Sampler,
        worker: &mut Worker<B>,
    ) -> Result<(), Limit> {
        let maze = worker.shared.maze;
        let is_within = |step: &Push| {
            zone.contains(step.from) || zone.contains(maze.step(step.from, step.direction))
        };
        let touches = |steps: &&Arc<[Push]>| steps.iter().any(is_within);
        let mut spared = sampler.spared(self.improvements.iter().filter(touches).count());
        self.placement = root_placement(worker.shared, self.way, self.root);
        for steps in std::mem::take(&mut self.improvements) {
            if touches(&&steps) {
                let Some(fewer) = spared.checked_sub(1) else {
                    continue;
                };
                spared = fewer;
            }
            worker.work.floods(1 + steps.len() / 2)?;
            self.play(maze, steps);
        }
        Ok(())
    }

    /// Plays the improvements again from the root, but for those after which the end could never have
    /// the boxes `wanted`, and those that are then no longer legal.
    pub(super) fn drop_losing(&mut self, wanted: &B, worker: &mut Worker<B>) -> Result<(), Limit> {
        self.placement = root_placement(worker.shared, self.way, self.root);
        for steps in std::mem::take(&mut self.improvements) {
            worker.work.floods(1 + steps.len() / 2)?;
            let before = self.placement.clone();
            if self.play(worker.shared.maze, steps)
                && is_lost(worker, self.way, &self.placement, wanted)?
            {
                self.improvements.pop();
                self.placement = before;
            }
        }
        Ok(())
    }

    /// Lets the boxes on `squares` be tried again.
    pub(super) fn wake(&mut self, squares: &B) {
        for tried in &mut self.tried {
            *tried = tried.minus(squares);
        }
    }

    /// A route along which the `flow` takes the box on `square`. The cheapest flow has no cycle, so it ends.
    pub(super) fn route(
        &self,
        maze: &Maze<B>,
        flow: &Flow,
        square: Square,
        sampler: &mut Sampler,
    ) -> B {
        let next = |&square: &Square| {
            let options: Vec<_> = flow.onwards(self.way, square).collect();
            (!options.is_empty()).then(|| maze.step(square, sampler.any(&options)))
        };
        maze.set(std::iter::successors(Some(square), next))
    }

    /// Adds the path to the shared tree, which ends the search if the other tree has a position of it.
    pub(super) fn file(&self, shared: &Shared<B>) -> Result<(), Ending> {
        let (maze, tree) = (shared.maze, &shared.front(self.way).tree);
        let (mut id, mut boxes) = (self.root, tree.state(self.root).boxes);
        let steps = self
            .improvements
            .iter()
            .flat_map(|steps| steps.iter().copied())
            .collect::<Vec<_>>();
        for run in steps.chunk_by(|step, next| maze.step(step.from, step.direction) == next.from) {
            let last = run[run.len() - 1];
            let to = maze.step(last.from, last.direction);
            boxes = boxes.without(run[0].from).with(to);
            let player = maze.step(to, self.way.player_side(last.direction));
            let placement = Placement::new(maze, boxes.clone(), player);
            shared.meter.check()?;
            id = tree.insert(&placement, Some(id), shared.meter)?;
            shared.meet(self.way, &placement, id)?;
        }
        Ok(())
    }
}

pub(super) fn root_placement<B: Bits>(shared: &Shared<B>, way: Way, root: NodeId) -> Placement<B> {
    let state = shared.front(way).tree.state(root);
    Placement::new(shared.maze, state.boxes, state.player)
}
