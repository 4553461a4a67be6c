//! What a dependent may rely on of each public type. A broken promise fails to compile.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;

use quadrille_sokoban::{
    BlockedMove, Deadlock, DeadlockDetector, DeadlockKind, EnvironmentError, Environments, Game,
    Level, LevelError, LevelKey, Merged, Merger, Metrics, PlacementError, Position, Push, Region,
    Replay, ReverseGame, Step, Verdict,
};

const fn is_shareable<T: Debug + Send + Sync>() {}
const fn is_value<T: Clone + Debug + Eq + Hash + Send + Sync>() {}
const fn is_error<T: Error + Send + Sync + 'static>() {}

const _: () = {
    is_value::<Deadlock>();
    is_value::<DeadlockKind>();
    is_value::<Game>();
    is_value::<Level>();
    is_value::<LevelKey>();
    is_value::<Merged>();
    is_value::<Metrics>();
    is_value::<Position>();
    is_value::<Push>();
    is_value::<Region>();
    is_value::<Replay>();
    is_value::<ReverseGame>();
    is_value::<Step>();
    is_value::<Verdict>();

    is_shareable::<DeadlockDetector>();
    is_shareable::<Environments>();
    is_shareable::<Merger>();

    is_error::<BlockedMove>();
    is_error::<EnvironmentError>();
    is_error::<LevelError>();
    is_error::<PlacementError>();
};
