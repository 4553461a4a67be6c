//! Hearing what a search concludes, and checking it against exhaustive search.

use std::mem::take;
use std::sync::{Arc, Mutex};

use hashbrown::HashMap;
use quadrille_board::{BitGrid, Budget, Cancel, Cell, Direction, Moves, Outcome};
use quadrille_sokoban::{Position, Verdict};
use quadrille_solver::Objective;
use quadrille_solver::internals::{Claim, Fact, Listener, Thresholds, solve_with};

use crate::generators::sokoban::{place, position, warehouse};
use crate::naive::positions::{Game, Placement, Step, set};

/// Keeps the claims of a search.
#[derive(Debug, Default)]
pub(in crate::oracles) struct Log {
    claims: Mutex<Vec<Claim>>,
    /// The number of the claim at which this flag is raised.
    cancel: Option<(usize, Cancel)>,
}

impl Listener for Log {
    fn hear(&self, claim: Claim) {
        let mut claims = self.claims.lock().unwrap();
        claims.push(claim);
        if let Some((number, flag)) = &self.cancel
            && *number == claims.len()
        {
            flag.cancel();
        }
    }
}

impl Log {
    /// A log that raises `flag` as it hears the claim with this `number`, counted from 1.
    pub(in crate::oracles) fn cancelling(number: usize, flag: Cancel) -> Self {
        Self {
            cancel: Some((number, flag)),
            ..Self::default()
        }
    }

    /// Runs a search, and gives its outcome with all that it concluded.
    pub(in crate::oracles) fn of(
        self,
        start: &Position,
        objective: Objective,
        budget: &Budget,
        thresholds: &Thresholds,
    ) -> (Outcome<Moves>, Vec<Claim>) {
        let (log, thresholds) = (Arc::new(self), thresholds.clone());
        let outcome = solve_with(start, objective, budget, thresholds, Some(log.clone()));
        let claims = take(&mut *log.claims.lock().unwrap());
        (outcome, claims)
    }
}

/// What a table of distances is for.
#[derive(PartialEq, Eq, Hash)]
struct Question {
    by_pulls: bool,
    boxes: usize,
    /// The costs of steps, if they are not all 1.
    penalties: Option<Vec<(Cell, Direction, u32)>>,
}

/// The least cost of finishing from each position that can be finished.
type Table = HashMap<Placement, u32>;

/// `None` stands for a table that would be too large.
type Tables = HashMap<Question, Option<Table>>;

/// Checks claims about one small level.
pub(in crate::oracles) struct Referee {
    start: Position,
    /// By pushes, and by pulls.
    games: [Game; 2],
    tables: Tables,
    /// The least cost of a solution, by the cost of a move and of a push.
    costs: HashMap<[u32; 2], u32>,
}

impl Referee {
    pub(in crate::oracles) fn new(start: &Position) -> Self {
        let level = warehouse(&start.to_grid());
        Self {
            start: start.clone(),
            games: [false, true].map(|by_pulls| Game::new(&level, by_pulls)),
            tables: HashMap::new(),
            costs: HashMap::new(),
        }
    }

    /// Turns to another `start` among the same walls and goals. What is known of pushes still holds.
    pub(in crate::oracles) fn restart(&mut self, start: &Position) {
        self.tables.retain(|question, _| !question.by_pulls);
        *self = Self {
            tables: take(&mut self.tables),
            ..Self::new(start)
        };
    }

    /// Panics if a solution does not solve the level or is not the best by `objective`, or if a bound
    /// or "unsolvable" is false.
    pub(in crate::oracles) fn check_outcome(
        &mut self,
        objective: Objective,
        outcome: &Outcome<Moves>,
    ) {
        // No solution of a small level has so many moves, so one measure outweighs the other.
        const FIRST: u32 = 10_000;
        let fact = match outcome {
            Outcome::Solved(moves) => {
                assert_eq!(self.start.clone().replay(moves).verdict, Verdict::Solved);
                let (moves, pushes) = (moves.len() as u32, moves.pushes() as u32);
                match objective {
                    Objective::Pushes => Fact::StepsAtLeast(pushes),
                    Objective::Moves => Fact::CostAtLeast(moves, [1, 0]),
                    Objective::PushesMoves => Fact::CostAtLeast(moves + FIRST * pushes, [1, FIRST]),
                    Objective::MovesPushes => Fact::CostAtLeast(FIRST * moves + pushes, [FIRST, 1]),
                    _ => return,
                }
            }
            Outcome::Stopped(stop) => match (objective, stop.lower_bound() as u32) {
                (Objective::Moves | Objective::MovesPushes, moves) => {
                    Fact::CostAtLeast(moves, [1, 0])
                }
                (_, pushes) => Fact::StepsAtLeast(pushes),
            },
            Outcome::Unsolvable => Fact::Dead,
        };
        self.check(&about_start(&self.start, fact));
    }

    /// Whether the position of `claim` is known to have no way to finish.
    pub(in crate::oracles) fn is_dead(&mut self, claim: &Claim) -> bool {
        let game = self.games[usize::from(claim.by_pulls)];
        let (boxes, player) = sets(claim);
        let table = table(&mut self.tables, game, claim);
        table.is_some_and(|table| !table.contains_key(&game.position(boxes, player)))
    }

    /// Panics if `claim` is false. Says whether it could have been, in a level small enough to tell.
    pub(in crate::oracles) fn check(&mut self, claim: &Claim) -> bool {
        let game = self.games[usize::from(claim.by_pulls)];
        if let Fact::PenaltyAtLeast(0, _) = claim.fact {
            return false;
        }
        let Some(table) = table(&mut self.tables, game, claim) else {
            return false;
        };
        let (boxes, player) = sets(claim);
        let position = game.position(boxes, player);
        // Every claim is true of a position that cannot be finished.
        let Some(mut least) = table.get(&position).copied() else {
            return true;
        };
        let is_true = match &claim.fact {
            Fact::Dead => false,
            Fact::StepsAtLeast(bound) | Fact::PenaltyAtLeast(bound, _) => *bound <= least,
            // Searches claim this only of the start.
            Fact::CostAtLeast(bound, each) => {
                let search = || game.least_cost((boxes, player), *each, table);
                least = *self.costs.entry(*each).or_insert_with(search);
                *bound <= least
            }
            Fact::FirstStepAmong(steps) => {
                let after = |&(cell, way): &_| table.get(&game.after(position, step(cell, way))?);
                least == 0
                    || steps
                        .iter()
                        .filter_map(after)
                        .any(|&left| left == least - 1)
            }
        };
        assert!(
            is_true,
            "the least is {least}, but {}",
            describe(&self.start, claim)
        );
        true
    }
}

/// The table by which `claim` is judged, which is made when it is first needed.
fn table<'a>(tables: &'a mut Tables, game: Game, claim: &Claim) -> Option<&'a Table> {
    let penalties = match &claim.fact {
        Fact::PenaltyAtLeast(_, penalties) => Some(penalties),
        _ => None,
    };
    let question = Question {
        by_pulls: claim.by_pulls,
        boxes: claim.boxes.len(),
        penalties: penalties.cloned(),
    };
    let solve = || {
        let listed = penalties.into_iter().flatten();
        let listed: HashMap<_, _> = listed
            .map(|&(cell, way, cost)| (step(cell, way), cost))
            .collect();
        let usual = u32::from(penalties.is_none());
        let cost = |step| listed.get(&step).copied().unwrap_or(usual);
        game.solve_all(claim.boxes.len() as u32, &cost)
    };
    tables.entry(question).or_insert_with(solve).as_ref()
}

/// The boxes and the player of `claim`.
fn sets(claim: &Claim) -> (u64, u64) {
    (
        set(claim.boxes.iter().copied().map(place)),
        set([place(claim.player)]),
    )
}

fn step(cell: Cell, direction: Direction) -> Step {
    (set([place(cell)]), direction.letter().to_ascii_uppercase())
}

/// The claim that `fact` holds of the whole level.
pub(super) fn about_start(start: &Position, fact: Fact) -> Claim {
    Claim {
        rule: "outcome",
        by_pulls: false,
        boxes: start.boxes().collect(),
        player: start.player(),
        fact,
    }
}

/// The claim in words, with its position drawn.
pub(super) fn describe(start: &Position, claim: &Claim) -> String {
    let game = if claim.by_pulls { "pulls" } else { "pushes" };
    let fact = match &claim.fact {
        Fact::PenaltyAtLeast(bound, _) => format!("a penalty of {bound}"),
        fact => format!("{fact:?}"),
    };
    let boxes = BitGrid::from_cells(start.size(), claim.boxes.iter().copied());
    let floor = start.walls().complement();
    let drawn = position(&floor, start.goals(), &boxes, claim.player);
    format!("`{}` claims {fact} by {game} for\n{drawn}", claim.rule)
}
