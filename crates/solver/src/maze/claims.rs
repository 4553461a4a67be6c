//! A log of all that a search concludes, for the fuzzer to check against exhaustive search.
//!
//! A wrong deadlock or a wrong bound seldom changes the final answer on a level that is small enough
//! to check. So every pruning rule and every bound reports each conclusion through [`Maze::claim`],
//! and one small level tests hundreds of them. Without the `internals` feature, that compiles to
//! nothing.

#![cfg_attr(not(feature = "internals"), allow(dead_code))]

use std::fmt::Debug;
use std::sync::Arc;

use quadrille_board::{Cell, Direction};

use super::{Maze, Way};
use crate::bits::{Bits, Square};

pub(crate) type ClaimLog = Arc<dyn Listener>;

/// Hears the claims of a search, from any of its threads.
pub trait Listener: Debug + Send + Sync {
    /// The search waits for this, so a listener can stop it at an exact point.
    fn hear(&self, claim: Claim);
}

/// A statement about a position, which may have only some of the level's boxes.
///
/// To *finish* by pushes is to bring those boxes to goals. To finish by pulls is to bring them to
/// squares where boxes start, with the player able to walk to the player's start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// The name of the test or bound that made the claim.
    pub rule: &'static str,
    /// Whether it is about pulls, and not about pushes.
    pub by_pulls: bool,
    /// The boxes.
    pub boxes: Vec<Cell>,
    /// The player.
    pub player: Cell,
    /// What is said of the position.
    pub fact: Fact,
}

/// What a [`Claim`] says. A *step* is one push or one pull of the box on a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    /// There is no way to finish.
    Dead,
    /// Finishing takes at least this many steps.
    StepsAtLeast(u32),
    /// Finishing by pushes costs at least this much, at these costs for each move and for each push.
    CostAtLeast(u32, [u32; 2]),
    /// If there is a way to finish, then one with the fewest steps begins with one of these.
    FirstStepAmong(Vec<(Cell, Direction)>),
    /// Finishing costs at least this much, if the listed steps have these costs and others are free.
    PenaltyAtLeast(u32, Vec<(Cell, Direction, u32)>),
}

impl<B: Bits> Maze<B> {
    /// Logs that `rule` has concluded `fact` about a position, if anyone is listening.
    #[inline(always)]
    pub(crate) fn claim(
        &self,
        rule: &'static str,
        at: (Way, &B, Square),
        fact: impl FnOnce() -> Fact,
    ) {
        if self.has_listener() {
            self.log(rule, at, fact());
        }
    }

    #[inline(always)]
    pub(crate) fn has_listener(&self) -> bool {
        cfg!(feature = "internals") && self.claims.is_some()
    }

    /// Passes on the result of a deadlock test, and claims that the position is dead if it says so.
    #[inline(always)]
    pub(crate) fn claim_dead(
        &self,
        rule: &'static str,
        at: (Way, &B, Square),
        is_dead: bool,
    ) -> bool {
        if is_dead {
            self.claim(rule, at, || Fact::Dead);
        }
        is_dead
    }

    #[cold]
    fn log(&self, rule: &'static str, (way, boxes, player): (Way, &B, Square), fact: Fact) {
        if let Some(listener) = &self.claims {
            listener.hear(Claim {
                rule,
                by_pulls: way == Way::Pull,
                boxes: self.cells(boxes),
                player: self.layout.cell(player),
                fact,
            });
        }
    }
}
