//! Inputs that are valid by construction, made from a fuzzer's bytes.
//!
//! Fewer and lower bytes give simpler inputs, which is what lets a failure shrink. The generators of
//! whole puzzles are in the puzzle crates, behind their `arbitrary` feature.

pub mod collection;
pub mod disguise;
pub mod grid;
pub mod layout;
pub mod marble_run;
pub mod numbers;
pub mod paths;
pub mod room;
pub mod sokoban;
pub mod solver;
mod tangles;
pub mod warehouses;
