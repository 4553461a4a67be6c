//! What a dependent may rely on of each public type. A broken promise fails to compile.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;

use quadrille_marble::{
    Challenge, Colour, GenerateError, Generator, JudgeBoard, JudgeSolver, Marble,
    ParseSolutionError, Probes, Problem, Puzzle, PuzzleError, Roll, Shortest, Solution, Status,
    UnknownProblem,
};

const fn is_shareable<T: Debug + Send + Sync>() {}
const fn is_value<T: Clone + Debug + Eq + Hash + Send + Sync>() {}
const fn is_error<T: Error + Eq + Hash + Send + Sync + 'static>() {}

const _: () = {
    is_value::<Colour>();
    is_value::<Challenge>();
    is_value::<Generator>();
    is_value::<JudgeBoard>();
    is_value::<Marble>();
    is_value::<Problem>();
    is_value::<Puzzle>();
    is_value::<Roll>();
    is_value::<Shortest>();
    is_value::<Solution>();
    is_value::<Status>();

    is_shareable::<JudgeSolver>();
    is_shareable::<Probes>();

    is_error::<GenerateError>();
    is_error::<ParseSolutionError>();
    is_error::<PuzzleError>();
    is_error::<UnknownProblem>();
};
