//! Solving Sokoban by trying everything, and its simple deadlocks by their definitions.

use std::collections::VecDeque;

use hashbrown::HashSet;

use super::sokoban::{Place, Warehouse, beside};

/// What an exhaustive search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The cost of the cheapest solution.
    Fewest(usize),
    /// There is no solution.
    Unsolvable,
    /// There were too many positions to try.
    TooLarge,
}

const MOST_POSITIONS: usize = 6_000;

/// The fewest pushes, or moves if `walks_count`, that bring `boxes` to goals. Other boxes are ignored.
pub fn fewest(warehouse: &Warehouse, boxes: &[Place], walks_count: bool) -> Answer {
    search(warehouse, boxes, walks_count, false)
}

/// [`fewest`] for all the boxes, among the games in which at least one is pushed.
pub fn fewest_with_push(warehouse: &Warehouse, walks_count: bool) -> Answer {
    search(warehouse, &warehouse.find("$*"), walks_count, true)
}

fn search(warehouse: &Warehouse, boxes: &[Place], walks_count: bool, owes_push: bool) -> Answer {
    let mut seen = HashSet::new();
    // Free steps go to the front of the queue, so it stays in order of cost.
    let mut queue = VecDeque::from([(warehouse.player(), boxes.to_vec(), 0, owes_push)]);
    while let Some((player, mut boxes, cost, owes_push)) = queue.pop_front() {
        boxes.sort_unstable();
        if !owes_push && boxes.iter().all(|&place| is_goal(warehouse, place)) {
            return Answer::Fewest(cost);
        }
        if !seen.insert((player, boxes.clone(), owes_push)) {
            continue;
        }
        if seen.len() > MOST_POSITIONS {
            return Answer::TooLarge;
        }
        let is_free = |place| warehouse.at(place) != '#' && !boxes.contains(&place);
        for way in "LURD".chars() {
            let next = beside(player, way);
            let beyond = beside(next, way);
            if is_free(next) && walks_count {
                queue.push_back((next, boxes.clone(), cost + 1, owes_push));
            } else if is_free(next) {
                queue.push_front((next, boxes.clone(), cost, owes_push));
            } else if boxes.contains(&next) && is_free(beyond) {
                let moved = boxes.iter().map(|&at| if at == next { beyond } else { at });
                queue.push_back((next, moved.collect(), cost + 1, false));
            }
        }
    }
    Answer::Unsolvable
}

/// The floor from which no line of pushes, each with floor behind it, leads to a goal.
pub fn dead_squares(warehouse: &Warehouse) -> Vec<Place> {
    let mut dead = warehouse.find(" $@");
    while let Some(index) = dead
        .iter()
        .position(|&place| can_leave(warehouse, place, &dead, &[]))
    {
        dead.remove(index);
    }
    dead
}

/// The boxes that are left when those that could be pushed are taken away, one by one.
pub fn frozen(warehouse: &Warehouse) -> Vec<Place> {
    let (dead, mut boxes) = (dead_squares(warehouse), warehouse.find("$*"));
    while let Some(index) = boxes
        .iter()
        .position(|&place| can_leave(warehouse, place, &dead, &boxes))
    {
        boxes.remove(index);
    }
    boxes
}

fn can_leave(warehouse: &Warehouse, place: Place, dead: &[Place], boxes: &[Place]) -> bool {
    let is_free = |place| warehouse.at(place) != '#' && !boxes.contains(&place);
    "LURD".chars().zip("RDLU".chars()).any(|(way, back)| {
        let to = beside(place, way);
        is_free(to) && !dead.contains(&to) && is_free(beside(place, back))
    })
}

fn is_goal(warehouse: &Warehouse, place: Place) -> bool {
    ".*+".contains(warehouse.at(place))
}
