//! The numbers and choices that steer the searches, so that an experiment is a change to this module.
//!
//! Nothing here can make an answer wrong. These values decide only which levels are solved, how
//! soon, and with how much memory. There are four kinds:
//!
//! - [`Thresholds`] say how large or how long something may become.
//! - [`PORTFOLIO`] and the constants after it share out the time, and set a few fixed sizes.
//! - The [`cost`] of each operation lets the fast search share its time fairly without a clock.
//! - A [`Sampler`] draws the settings in which one attempt of the fast search differs from the next.
//!
//! The local search has its own settings and sizes in [`local`].
//!
//! `docs/search.md` says how to measure a change.

pub(crate) mod local;

use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Declares [`Thresholds`] with each default beside its name.
macro_rules! thresholds {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $default:expr,)*) => {
        /// The sizes at which a search gives up, starts again or changes its method.
        ///
        /// They are values and not constants so that the fuzzer can lower them, which sends small
        /// levels down the paths of large ones. Any value from 1 up must give right answers.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Thresholds { $($(#[$doc])* pub $name: $type,)* }

        impl Default for Thresholds {
            fn default() -> Self { Self { $($name: $default,)* } }
        }
    };
}

thresholds! {
    /// The fewest words in a bit set. Above 8, sets are on the heap.
    least_words: usize = 1,
    /// With more boxes, each counts its distance to the nearest target in place of a matching.
    matching_boxes: usize = 256,
    /// The same holds if the matching would need more distances than this.
    matching_distances: usize = 1 << 22,
    /// With more boxes a level is *huge*, and gets no analysis that searches once for each box.
    huge_boxes: usize = 512,
    /// A level with more squares is huge too.
    huge_squares: usize = 4096,
    /// So is one whose boxes times its squares are more than this.
    huge_product: usize = 1 << 19,

    /// The corrals of one position that are tested for being PI-corrals.
    corrals: usize = 16,
    /// How often a corral is joined to its neighbours in the hope of making a PI-corral.
    corral_merges: usize = 16,
    /// The most boxes in a deadlock sub-search. This also bounds the depth of the pattern trie.
    subsearch_boxes: usize = 256,
    /// The positions of the first sub-search of a group of boxes in the fast search.
    subsearch_positions: usize = 12,
    /// The positions of each sub-search of `find_deadlock`.
    report_positions: usize = 1000,
    /// The memory for one sub-search.
    subsearch_bytes: usize = 4 << 20,
    /// The size at which a cache of the deadlock tests is emptied.
    cache_bytes: usize = 8 << 20,

    /// The macro moves listed for one position. Past this, each box keeps only its shortest ones.
    macro_moves: usize = 1 << 13,
    /// The moves of a position that are queued at first.
    first_batch: usize = 8,
    /// The most moves of one position that count as novel.
    novel_moves: usize = 4,
    /// The work of one turn of a portfolio member, which takes under a millisecond.
    turn_work: u64 = 20_000,
    /// The strategy that takes the first turn, by its place in the portfolio. It alone solves an easy level.
    first_strategy: usize = 0,
    /// The work between two looks at the budget.
    work_per_check: u64 = 4096,
    /// The turns taken before more threads start, so that an easy level starts none.
    solo_turns: usize = 8,
    /// The work of a preliminary search before the main search first takes over.
    first_round: u64 = 150_000,
    /// The work of a member's first attempt.
    first_attempt: u64 = 1_000_000,
    /// How much longer each attempt is than the one before, in per cent.
    attempt_growth: u64 = 25,
    /// The local search goes first on a level that is huge, or whose boxes times squares exceed this.
    local_first: usize = 1 << 15,
    /// The work, for each unit of its share, that it then does before the other strategies start.
    local_head_start: u64 = 400_000,
    /// The same for the other strategies on a smaller level, before the local search starts.
    local_delay: u64 = 100_000,
    /// The rounds, for each box, that may bring the local search no new best score before it starts again.
    stale_rounds: usize = 30,
    /// Such rounds after which it begins to solve parts.
    rounds_before_parts: usize = 10,
    /// The least work for one part.
    part_work: u64 = 200_000,
    /// The least rounds of a phase, during which its surcharges grow at one rate.
    phase_rounds: usize = 60,

    /// The nodes of the optimal searches between two looks at the budget, where nodes are quick.
    nodes_per_check: u64 = 16,
    /// The nodes of the bidirectional search before the penalty search joins it.
    head_start: u64 = 2048,
    /// The nodes of the penalty search between two turns of the bidirectional search.
    penalty_turn: u64 = 256,
    /// A deadlock table is built once the search has taken one node for this many of its groups.
    groups_per_node: u64 = 4,
    /// The memory for building one deadlock table.
    table_bytes: usize = 64 << 20,
    /// The depth at which the recursive relaxed search gives up. Any thread's stack holds this.
    relaxed_depth: usize = 300,
    /// The nodes for finding the order in which the goals are filled with the least penalty.
    ending_nodes: u64 = 20_000,
    /// The nodes for each attempt to narrow the zone in which that penalty arises.
    zone_nodes: u64 = 5_000,
    /// The most ways of bringing a box to its place that the dive tries from one position.
    deliveries: usize = 4,

    /// The positions for each push that the quick pass may spend on a solution of the fast search.
    quick_pass_fast: usize = 20,
    /// The same for a solution of an optimal search, where it can only break the tie.
    quick_pass_optimal: usize = 6,
}

/// What each operation of the fast search adds to its count of [`Work`](crate::work::Work).
///
/// One unit is about the time that it takes to rank one move. Constants that end in `FLOODS` count
/// flood fills, whose cost grows with the board.
pub(crate) mod cost {
    /// Looking a position up in a search tree.
    pub(crate) const LOOKUP: usize = 12;
    /// Making a move and examining the position that it leads to.
    pub(crate) const MOVE_FLOODS: usize = 2;
    pub(crate) const PI_CORRAL_FLOODS: usize = 4;
    /// Preparing a [`LoneBox`](crate::maze::LoneBox), and asking it one question.
    pub(crate) const LONE_BOX_FLOODS: usize = 60;
    pub(crate) const RANGE_FLOODS: usize = 6;
    /// Measuring the pushes, or the player's steps, from every square to some target.
    pub(crate) const DISTANCES_FLOODS: usize = 40;
    pub(crate) const WALKS_FLOODS: usize = 8;
    /// Making the maze of a part of the level, for each square of the whole.
    pub(crate) const PART_PER_SQUARE: usize = 4;
    /// Choosing a window of the local search, and expanding one position in it.
    pub(crate) const WINDOW_FLOODS: usize = 20;
    pub(crate) const WINDOW_NODE_FLOODS: usize = 4;

    pub(crate) fn flood(squares: usize) -> usize {
        2 + squares / 32
    }

    /// Testing a position against the patterns, which visited `nodes` of their trie.
    pub(crate) fn patterns(nodes: usize) -> usize {
        1 + nodes / 2
    }

    /// Listing the `moves` of one box, among this many `obstacles` and contacts between them.
    pub(crate) fn listing(moves: usize, obstacles: usize) -> usize {
        2 + moves + obstacles / 8
    }

    /// Repairing a matching with this many `pairs` of a box and a target.
    pub(crate) fn matching(pairs: usize) -> usize {
        pairs / 6
    }

    /// Ranking the `moves` of one of the `boxes` by that matching.
    pub(crate) fn matched_moves(moves: usize, boxes: usize, pairs: usize) -> usize {
        moves + boxes + pairs / 64
    }

    /// Ranking the `moves` of one box by a packing plan.
    pub(crate) fn planned_moves(moves: usize, stages: usize) -> usize {
        2 * moves + stages
    }

    /// Testing that the boxes could have come from different `sources`.
    pub(crate) fn supply(sources: usize) -> usize {
        2 * sources
    }

    /// Measuring the crowding of a position whose sets have this many `words`.
    pub(crate) fn crowding(words: usize) -> usize {
        words / 2
    }
}

/// How the [optimiser](crate::shorten) spends its positions.
pub(crate) mod optimiser {
    /// The positions that it looks at when the budget sets no limit.
    pub(crate) const DEFAULT_NODES: usize = 500_000;
    /// The beam width of the first round, and that of the round in which more threads start.
    pub(crate) const FIRST_WIDTH: usize = 2;
    pub(crate) const WIDTH_FOR_THREADS: usize = 4;
    /// The pushes by which the borders of the windows move from one task to the next.
    pub(crate) const WINDOW_SHIFT: usize = 53;
    /// The pushes in a window of the quick pass.
    pub(crate) const QUICK_WINDOW: usize = 64;
    /// The positions of one replanning, for each push and each unit of the round's width.
    pub(crate) const REPLAN_NODES: usize = 2;
    /// The positions that a first try at replanning may expand, beyond those along the solution.
    pub(crate) const FIRST_TRY: usize = 256;
    /// The length of the shortest stretch that is replanned with all its boxes free.
    pub(crate) const SHORTEST_STRETCH: usize = 16;
    /// Positions at this distance from the solution, or more, share one beam.
    pub(crate) const FARTHEST: usize = 4;
    /// How many pushes back and ahead the closest position of the solution is sought.
    pub(crate) const LOOK_BACK: usize = 32;
    pub(crate) const LOOK_AHEAD: usize = 96;
    /// What the beam expects of the pushes that are still to come.
    pub(crate) const MOVES_PER_PUSH: u32 = 4;
    pub(crate) const PUSHES_PER_LINE: u32 = 3;

    /// The positions for replanning a solution that the fast search found in `nodes`. A longer search
    /// earns more.
    pub(crate) fn replan_after_search(nodes: u64) -> usize {
        6_000 + 2 * nodes.min(30_000) as usize
    }

    /// The pushes in a window of a round's task with this `number`.
    pub(crate) fn window(number: usize) -> usize {
        const LENGTHS: [usize; 6] = [32, 128, 64, 48, 96, 192];
        LENGTHS[number % LENGTHS.len()]
    }

    /// The most runs of pushes that are reordered as one block in a round of this `width`.
    pub(crate) fn runs_in_a_block(width: usize) -> usize {
        2 * width.ilog2() as usize
    }

    /// The most boxes by which a position in a beam of this `width` may differ from the solution.
    pub(crate) fn greatest_distance(width: usize) -> usize {
        match width {
            ..8 => 2,
            8..256 => 3,
            _ => usize::MAX,
        }
    }
}

/// What one member of the fast search's portfolio does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    /// Pushes the boxes towards the goals and never restarts, so a small level is searched in full.
    SteadyForward,
    /// Pulls the boxes towards their start in the same manner.
    SteadyBackward,
    /// Pushes the boxes towards the goals, with restarts.
    Direct,
    /// Finds a packing plan by pulls, and then follows it by pushes.
    Planned,
    /// Pushes the boxes into an open position, and then pulls from the goals towards that.
    OpenStart,
    /// Pulls the boxes off the goals into an open position, and then pushes towards that.
    OpenEnd,
    /// Brings a position from the start and one from the goals together, a few boxes at a time.
    Local,
}

impl Strategy {
    pub(crate) fn restarts(self) -> bool {
        !matches!(self, Self::SteadyForward | Self::SteadyBackward)
    }
}

/// The strategies, each with its share of the work on most levels, and on levels with goal rooms.
/// That of the local search is multiplied by [`local::share`].
pub(crate) const PORTFOLIO: [(Strategy, [u64; 2]); 7] = [
    (Strategy::SteadyForward, [2, 2]),
    (Strategy::Planned, [1, 7]),
    (Strategy::SteadyBackward, [2, 2]),
    (Strategy::OpenStart, [4, 4]),
    (Strategy::OpenEnd, [4, 4]),
    (Strategy::Direct, [2, 1]),
    (Strategy::Local, [1, 1]),
];

/// A level counts as having goal rooms if this many thirds of its goals are next to another.
pub(crate) const GOAL_ROOM_THIRDS: usize = 2;

/// The work at which a main search gives way, if it takes over when its attempt has done `work`.
pub(crate) fn main_round_end(work: u64, first_round: u64) -> u64 {
    u64::max(2 * work, 3 * first_round)
}

/// The same for a preliminary search that takes over again.
pub(crate) fn preliminary_round_end(work: u64) -> u64 {
    work * 3 / 2
}

/// The nodes of the bidirectional search after each `turn` of the penalty search. Most of the time
/// goes to the one that has proved the higher bound.
pub(crate) fn bidirectional_turn(turn: u64, penalty_leads: bool) -> u64 {
    if penalty_leads { turn / 8 } else { turn * 4 }
}

/// Each time that a position's queued moves run out, their number is multiplied by this.
pub(crate) const BATCH_GROWTH: usize = 4;

/// The moves that an advisor names, in case its favourites are dead.
pub(crate) const SHORTLIST: usize = 3;

/// A box's travel is averaged over at most this many groups of origins, as each costs a search.
pub(crate) const TRAVEL_GROUPS: usize = 32;

/// How many pushes ahead the regrouping of a solution looks for a box's next push.
pub(crate) const REGROUP_WINDOW: usize = 48;

/// Draws the settings of an attempt from a seed.
///
/// No setting suits all levels, and small changes alter the length of a search by orders of
/// magnitude. So many short attempts with different settings beat one long one. The first option of
/// each list below is the best on most levels, and an option that is listed twice is twice as likely.
#[derive(Debug)]
pub(crate) struct Sampler {
    rng: ChaCha8Rng,
    /// Until this is set, the first option is always chosen.
    pub(crate) is_random: bool,
}

/// The settings of a feature-space search, whatever its heuristic.
pub(crate) struct SearchSettings {
    pub(crate) has_novelty: bool,
    /// Breaks ties, so that two searches with the same heuristic go different ways.
    pub(crate) salt: u64,
    /// Whether a position is filed by its own features, and not by the best on its path.
    pub(crate) uses_own_bucket: bool,
}

/// Where a main search begins, besides at the beginning.
#[derive(Clone, Copy)]
pub(crate) enum ExtraRoots {
    None,
    /// Along the path to the open position that was last found by moving boxes the same way.
    OpenPath,
    /// Along the path to the best position of the attempt before.
    PreviousPath,
}

/// The settings of the distance heuristic. The three weights are in pushes.
pub(crate) struct DistanceSettings {
    pub(crate) buckets: Buckets,
    pub(crate) per_region: usize,
    pub(crate) per_blocked_loop: usize,
    pub(crate) per_box_off_target: usize,
}

/// The range of scores that share a bucket.
pub(crate) const SCORE_BAND: usize = 4;

/// What the distance heuristic files positions by.
#[derive(Clone, Copy)]
pub(crate) enum Buckets {
    /// The score, in bands of [`SCORE_BAND`].
    Score,
    /// Nothing, which makes the search plain best-first.
    One,
    OffTarget,
    RegionsAndOffTarget,
}

/// The settings of the openness heuristic.
pub(crate) struct OpennessSettings {
    pub(crate) crowding: Crowding,
    /// Whether less crowding matters more than fewer blocked loops.
    pub(crate) is_crowding_first: bool,
}

/// A measure of how little room the boxes have.
#[derive(Clone, Copy)]
pub(crate) enum Crowding {
    /// The boxes off the targets that could not move wherever the player stood.
    Blocked,
    /// The free squares that are in no free block of two by two.
    Narrow,
    /// The boxes that touch another.
    Touching,
    BlockedAndNarrow,
}

/// The settings of the unpacking heuristic.
pub(crate) struct UnpackingSettings {
    /// How many steps within a room a box must go before it may be removed.
    pub(crate) clearance: usize,
    /// Whether a box may be removed on any start square, and not only in the largest group of them.
    pub(crate) uses_any_source: bool,
    /// Unless it is 0, this shuffles the order in which boxes are removed.
    pub(crate) salt: u64,
}

/// The settings of the packing heuristic.
pub(crate) struct PackingSettings {
    pub(crate) has_opener: bool,
    pub(crate) order: FeatureOrder,
    /// Whether a last tie goes to boxes that are nearer to the goals, or to those further away.
    pub(crate) prefers_near: bool,
}

/// Which feature of the packing heuristic moves up the usual order.
#[derive(Clone, Copy)]
pub(crate) enum FeatureOrder {
    Usual,
    BlockedLoops,
    OutOfPlan,
}

impl Sampler {
    pub(crate) fn new(seed: u64, is_random: bool) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Self { rng, is_random }
    }

    pub(crate) fn search(&mut self) -> SearchSettings {
        SearchSettings {
            has_novelty: self.pick(&[false, true]),
            salt: self.rng.next_u64(),
            uses_own_bucket: self.pick(&[false, true]),
        }
    }

    pub(crate) fn extra_roots(&mut self) -> ExtraRoots {
        use ExtraRoots::{None, OpenPath, PreviousPath};
        self.pick(&[None, OpenPath, PreviousPath])
    }

    /// Whether a packing plan keeps its parking, or only the order in which it fills the goals.
    pub(crate) fn keeps_parking(&mut self) -> bool {
        self.pick(&[true, true, true, false])
    }

    /// Whether a box's travel is measured from all origins on average, or from the nearest.
    pub(crate) fn averages_travel(&mut self) -> bool {
        self.pick(&[true, false])
    }

    pub(crate) fn distance(&mut self) -> DistanceSettings {
        use Buckets::{OffTarget, One, RegionsAndOffTarget, Score};
        DistanceSettings {
            buckets: self.pick(&[Score, One, OffTarget, RegionsAndOffTarget]),
            per_region: self.pick(&[4, 1, 10]),
            per_blocked_loop: self.pick(&[1, 0, 3]),
            per_box_off_target: self.pick(&[2, 0, 6]),
        }
    }

    pub(crate) fn openness(&mut self) -> OpennessSettings {
        use Crowding::{Blocked, BlockedAndNarrow, Narrow, Touching};
        OpennessSettings {
            crowding: self.pick(&[Blocked, Narrow, Touching, BlockedAndNarrow]),
            is_crowding_first: self.pick(&[false, true]),
        }
    }

    pub(crate) fn unpacking(&mut self) -> UnpackingSettings {
        UnpackingSettings {
            clearance: self.pick(&[2, 2, 5]),
            uses_any_source: self.pick(&[false, false, true]),
            salt: self.pick(&[0, 0, 1]) * self.rng.next_u64(),
        }
    }

    pub(crate) fn packing(&mut self) -> PackingSettings {
        use FeatureOrder::{BlockedLoops, OutOfPlan, Usual};
        PackingSettings {
            has_opener: self.pick(&[false, true]),
            order: self.pick(&[Usual, Usual, BlockedLoops, OutOfPlan]),
            prefers_near: self.pick(&[true, false]),
        }
    }

    /// A number below `end`, which is random from the first attempt on.
    pub(crate) fn below(&mut self, end: usize) -> usize {
        self.rng.random_range(0..end as u32) as usize
    }

    /// One of `options`, likewise.
    pub(crate) fn any<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        if self.is_random {
            self.any(options)
        } else {
            options[0]
        }
    }
}
