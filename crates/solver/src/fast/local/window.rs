//! The few boxes and squares that one search of the local search may use.

use std::collections::VecDeque;

use quadrille_board::Direction;

use super::end::End;
use super::flow::Flow;
use crate::bits::{Bits, Square};
use crate::maze::Maze;
use crate::tuning::Sampler;
use crate::tuning::local::{Effort, SHORT_ROUTE, window_squares};

/// Only `boxes` move, and they stay on `squares`. The player may walk anywhere.
pub(super) struct Window<B> {
    pub(super) boxes: B,
    pub(super) squares: B,
    pub(super) patience: usize,
    /// Breaks ties, so that a second search of the same window goes another way.
    pub(super) salt: u64,
}

impl<B: Bits> Window<B> {
    /// The boxes and squares nearest to the box on `first`, and a strip along that box's route.
    pub(super) fn round(
        maze: &Maze<B>,
        end: &End<B>,
        flow: &Flow,
        first: Square,
        effort: &Effort,
        sampler: &mut Sampler,
    ) -> Self {
        let count = effort.boxes.start() + sampler.below(effort.boxes.clone().count());
        let (mut boxes, mut squares) = (maze.empty(), maze.set([first]));
        let (mut missing, mut room, mut radius) = (count, window_squares(count), usize::MAX);
        let mut queue = VecDeque::from([(first, 0)]);
        while let Some((square, distance)) = queue.pop_front() {
            if missing > 0 && end.placement.boxes.contains(square) {
                boxes.insert(square);
                missing -= 1;
                if missing == 0 {
                    radius = distance + sampler.window_margin();
                }
            }
            if distance >= radius || room == 0 {
                continue;
            }
            let mut directions = Direction::ALL;
            directions.rotate_left(sampler.below(4));
            for next in directions.map(|direction| maze.step(square, direction)) {
                if maze.floor.contains(next) && !squares.contains(next) {
                    squares.insert(next);
                    room = room.saturating_sub(1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        let route = end.route(maze, flow, first, sampler);
        // A box with far to go must not stop at the first obstacle, where it would be in the others' way.
        let can_list_all = 2 * maze.floor.len() <= maze.thresholds.macro_moves;
        let strip = if count == 1 && route.len() > SHORT_ROUTE && can_list_all {
            maze.floor.clone()
        } else {
            let margin = sampler.route_margin(count == 1).min(route.len());
            (0..margin).fold(route, |strip, _| maze.halo(&strip))
        };
        Self {
            boxes,
            squares: squares.or(&strip).and(&maze.floor),
            patience: effort.patience,
            salt: sampler.below(1 << 30) as u64,
        }
    }
}
