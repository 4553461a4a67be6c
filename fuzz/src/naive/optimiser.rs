//! The best solution by several measures in turn, by trying every step in order of cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;

use super::sokoban::{Warehouse, beside};

const MOST_POSITIONS: usize = 12_000;

/// The moves, pushes and box lines of the best game that has a push and solves `warehouse`.
///
/// `order` lists the measures that count, by those indices, the weightiest first. The answer has only
/// these, in that order. It is `None` if there is no such game or there are too many positions.
pub fn best(warehouse: &Warehouse, order: &[usize]) -> Option<Vec<usize>> {
    let goals = warehouse.find(".*+");
    let mut seen = HashSet::new();
    // A position ends with where the last push left its box, and its direction.
    let start = (warehouse.player(), warehouse.find("$*"), None);
    let mut queue = BinaryHeap::from([Reverse((vec![0; order.len()], start))]);
    while let Some(Reverse((cost, position))) = queue.pop() {
        let (player, boxes, last_push) = position.clone();
        if last_push.is_some() && boxes.iter().all(|place| goals.contains(place)) {
            return Some(cost);
        }
        if !seen.insert(position) {
            continue;
        }
        if seen.len() > MOST_POSITIONS {
            return None;
        }
        let is_free = |place| warehouse.at(place) != '#' && !boxes.contains(&place);
        for way in "LURD".chars() {
            let (next, beyond) = (beside(player, way), beside(beside(player, way), way));
            let (step, position) = if is_free(next) {
                ([1, 0, 0], (next, boxes.clone(), last_push))
            } else if boxes.contains(&next) && is_free(beyond) {
                let mut moved = boxes.clone();
                moved.retain(|&place| place != next);
                moved.push(beyond);
                moved.sort_unstable();
                let starts_line = usize::from(last_push != Some((next, way)));
                // Without box lines, it only matters that there has been a push.
                let push = if order.contains(&2) {
                    (beyond, way)
                } else {
                    ((0, 0), ' ')
                };
                ([1, 1, starts_line], (next, moved, Some(push)))
            } else {
                continue;
            };
            let cost = cost
                .iter()
                .zip(order)
                .map(|(so_far, &measure)| so_far + step[measure]);
            queue.push(Reverse((cost.collect(), position)));
        }
    }
    None
}
