//! Slow twins of the fast routines. They use plain `Vec`s, and none of the code that they check.

pub mod environment;
pub mod flood_fill;
pub mod marble;
pub mod numbers;
pub mod optimiser;
pub mod paths;
pub mod positions;
pub mod run_length;
pub mod sokoban;
pub mod solver;
pub mod symmetry;
