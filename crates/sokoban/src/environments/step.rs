//! One step of every environment, which may write the observations on its way.
//!
//! The observations of a large batch do not fit in the processor's own cache, so writing them is a wait
//! for memory. The steps are taken during that wait: each game is stepped as it is written, while the
//! memory for a later one is on its way.
#![expect(
    unsafe_code,
    reason = "prefetching, and calling code that is compiled for AVX2"
)]

use std::hint::select_unpredictable;

use quadrille_board::Direction;

use super::cells::{self, BOX, GOAL};
use super::planes::unpack;
use super::{Environments, Episode, EpisodeRules};

/// How far ahead of the writing its memory is fetched, in bytes.
const AHEAD: usize = 2048;
const CACHE_LINE: usize = 64;

/// What a step writes. They are numbers so that each can have a loop of its own.
const NOTHING: u8 = 0;
const CHANGES: u8 = 1;
const EVERYTHING: u8 = 2;

impl Environments {
    /// Takes one step in each environment. The results are in the [`episodes`](Self::episodes).
    ///
    /// If the rules say so, an environment whose episode has ended starts a new one instead.
    ///
    /// # Panics
    ///
    /// Unless there is one action for each environment.
    pub fn step(&mut self, actions: &[Direction]) {
        self.advance::<NOTHING, 16>(self.frame.area(), actions, &mut []);
    }

    /// [`step`](Self::step) and then [`observe`](Self::observe), in little more time than the second.
    ///
    /// # Panics
    ///
    /// As those two do.
    pub fn step_and_observe(&mut self, actions: &[Direction], planes: &mut [u8]) {
        #[cfg(target_arch = "x86_64")]
        if self.frame.area() >= 32 && is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2.
            return unsafe { self.advance_with_avx2(actions, planes) };
        }
        self.advance::<EVERYTHING, 16>(self.frame.area(), actions, planes);
    }

    /// [`step_and_observe`](Self::step_and_observe) for `planes` that hold the present observation.
    /// It writes only what changes, which is faster still.
    ///
    /// # Panics
    ///
    /// As that does.
    pub fn step_and_update(&mut self, actions: &[Direction], planes: &mut [u8]) {
        self.advance::<CHANGES, 16>(self.frame.area(), actions, planes);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn advance_with_avx2(&mut self, actions: &[Direction], planes: &mut [u8]) {
        match self.frame.area() {
            // The compiler unrolls every loop over a known area, and this is the usual one: 10 by 10.
            100 => self.advance::<EVERYTHING, 32>(100, actions, planes),
            area => self.advance::<EVERYTHING, 32>(area, actions, planes),
        }
    }

    /// `BLOCK` is the number of bytes in a vector, and `area` is that of the frame.
    #[inline(always)]
    fn advance<const WRITES: u8, const BLOCK: usize>(
        &mut self,
        area: usize,
        actions: &[Direction],
        planes: &mut [u8],
    ) {
        let count = self.episodes.len();
        assert_eq!(actions.len(), count, "each environment takes one action");
        let length = if WRITES == NOTHING { 0 } else { 4 * area };
        assert_eq!(planes.len(), count * length, "four values a cell");
        let (rules, columns) = (self.rules, self.frame.columns());
        // What a step adds to a place, with wrapping, and the bit that allows it.
        let offsets = [1_usize.wrapping_neg(), columns.wrapping_neg(), 1, columns];
        let ways = Direction::ALL.map(|way| (offsets[way.index()], cells::exit(way)));
        let games = self
            .episodes
            .iter_mut()
            .zip(self.cells.chunks_exact_mut(area));

        let mut rest = planes;
        for ((episode, cells), &direction) in games.zip(actions) {
            let planes;
            (planes, rest) = rest.split_at_mut(length);
            if WRITES == EVERYTHING {
                (0..length)
                    .step_by(CACHE_LINE)
                    .for_each(|at| prefetch(planes, at + AHEAD));
            }
            let resets = episode.has_ended() && rules.resets_itself;
            if resets {
                self.starts.restart(episode, cells, None);
            }
            // Reading the cells as vectors just after a step has written single ones would stall.
            if WRITES == EVERYTHING || WRITES == CHANGES && resets {
                unpack::<BLOCK>(cells, episode.player as usize, planes);
            }
            if !resets {
                let from = episode.player as usize;
                let pushed_to = play(&rules, episode, cells, ways[direction.index()]);
                if WRITES != NOTHING {
                    let (boxes, player) = planes[2 * area..].split_at_mut(area);
                    let to = episode.player as usize;
                    if let Some(beyond) = pushed_to {
                        (boxes[to], boxes[beyond]) = (0, 1);
                    }
                    player[from] = 0;
                    player[to] = 1;
                }
            }
        }
    }
}

/// Takes one step. If it is a push, this gives the place that the box comes to.
#[inline(always)]
fn play(
    rules: &EpisodeRules,
    episode: &mut Episode,
    cells: &mut [u8],
    (offset, exit): (usize, u8),
) -> Option<usize> {
    // Where a wall or the edge is in the way, the neighbour of a cell is that cell. So a player who
    // walks into one stays put, and a box against one is blocked by itself.
    let neighbour = |place: usize| {
        select_unpredictable(cells[place] & exit != 0, place.wrapping_add(offset), place)
    };
    episode.steps = episode.steps.saturating_add(1);
    episode.is_truncated = episode.steps >= rules.step_limit.unwrap_or(u32::MAX);
    (episode.reward, episode.has_just_pushed) = (rules.each_step, false);
    let next = neighbour(episode.player as usize);
    if cells[next] & BOX == 0 {
        episode.player = next as u32;
        return None;
    }
    let beyond = neighbour(next);
    if cells[beyond] & BOX != 0 {
        return None;
    }
    cells[next] ^= BOX;
    cells[beyond] ^= BOX;
    episode.player = next as u32;
    episode.count_push(rules, cells[next] & GOAL != 0, cells[beyond] & GOAL != 0);
    Some(beyond)
}

/// Asks for the memory `offset` bytes after the start of `bytes`, which may be past their end.
#[inline(always)]
fn prefetch(bytes: &[u8], offset: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address is harmless.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(bytes.as_ptr().wrapping_add(offset).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (bytes, offset);
}
