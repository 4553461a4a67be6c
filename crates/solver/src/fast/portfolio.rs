//! Sharing the work among the strategies and the threads.
//!
//! Each strategy of [`PORTFOLIO`] is run by a [`Member`]. The members wait in a pool, and a thread
//! always takes the one that is furthest behind its share of the work, runs it for one short turn
//! and puts it back. Work is counted and not timed, so with one thread every run is the same.

use std::convert::Infallible;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::{panic, thread};

use quadrille_board::Limit;

use super::lock;
use super::member::Member;
use super::worker::{Ending, Shared, Worker};
use crate::bits::Bits;
use crate::deadlock::Learner;
use crate::maze::Way;
use crate::tuning::{GOAL_ROOM_THIRDS, PORTFOLIO, Sampler, Strategy, local};

/// The members that no thread is running.
type Pool<'a, B> = Mutex<Vec<(Member<'a, B>, Share)>>;

/// A member's part of the work.
#[derive(Clone, Copy)]
struct Share {
    units: u64,
    /// The work that the other members do for each of their units before this one starts.
    delay: u64,
}

/// Runs the members until one of them decides the level, or the budget is spent.
pub(super) fn run<'a, B: Bits>(shared: &'a Shared<'a, B>) -> Result<Infallible, Ending> {
    let (maze, is_huge) = (shared.maze, shared.front(Way::Push).problem.is_huge());
    let packed = maze.goals.and(&maze.around(&maze.goals)).len();
    let has_goal_rooms = 3 * packed >= GOAL_ROOM_THIRDS * maze.goals.len();
    let mut entries = PORTFOLIO.to_vec();
    entries.rotate_left(maze.thresholds.first_strategy % PORTFOLIO.len());
    entries.retain(|&(strategy, _)| !is_huge || strategy != Strategy::Planned);

    let (thresholds, boxes) = (&maze.thresholds, maze.goals.len());
    let (local_delay, delay) = if is_huge || boxes * maze.squares() > thresholds.local_first {
        (0, thresholds.local_head_start)
    } else {
        (thresholds.local_delay, 0)
    };
    let pool = Pool::default();
    let enlist = |seed, (strategy, shares): (Strategy, [u64; 2])| {
        let sampler = Sampler::new(seed, seed >= PORTFOLIO.len() as u64);
        let member = Member::new(strategy, sampler, shared)?;
        let mut share = Share {
            units: shares[usize::from(has_goal_rooms)],
            delay,
        };
        if strategy == Strategy::Local {
            share.units *= local::share(boxes, maze.squares());
            share.delay = local_delay;
        }
        lock(&pool).push((member, share));
        Ok::<_, Limit>(())
    };
    for (seed, &entry) in (0..).zip(&entries) {
        enlist(seed, entry)?;
    }
    let mut worker = Worker::new(shared)?;
    for _ in 0..maze.thresholds.solo_turns {
        take_turn(&pool, &mut worker)?;
    }

    // There are two more members than threads, so that the shares still decide which of them run.
    let threads = shared.meter.budget().threads();
    let wanted = (threads + 2).saturating_sub(lock(&pool).len());
    entries.retain(|&(strategy, _)| strategy.restarts());
    for (seed, &entry) in (PORTFOLIO.len() as u64..).zip(entries.iter().cycle().take(wanted)) {
        enlist(seed, entry)?;
    }
    let work = |worker: &mut Worker<'a, B>| loop {
        if let Err(ending) = take_turn(&pool, worker) {
            return ending;
        }
    };
    let help = || Worker::new(shared).map_or_else(Ending::from, |mut worker| work(&mut worker));
    Err(in_parallel(threads, &mut || work(&mut worker), &help))
}

/// Runs `own` on this thread and `help` on the others, and gives the most telling of their endings.
fn in_parallel(
    threads: usize,
    own: &mut dyn FnMut() -> Ending,
    help: &(dyn Fn() -> Ending + Sync),
) -> Ending {
    thread::scope(|scope| {
        // If the system grants fewer threads, those take all the turns.
        let helpers: Vec<_> = (1..threads)
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, help).ok())
            .collect();
        let mut kept = own();
        for helper in helpers {
            let other = helper
                .join()
                .unwrap_or_else(|panic| panic::resume_unwind(panic));
            // An answer beats a limit. One thread can run out of memory and leave the others to go on.
            if let Ending::Limit(limit) = kept
                && (limit == Limit::Memory || !matches!(other, Ending::Limit(_)))
            {
                kept = other;
            }
        }
        kept
    })
}

/// Gives a turn to the member that is furthest behind its share. A member that runs out of memory is
/// dropped, which leaves more for the others.
fn take_turn<'a, B: Bits>(pool: &Pool<'a, B>, worker: &mut Worker<'a, B>) -> Result<(), Ending> {
    let (mut member, share) = {
        let mut members = lock(pool);
        let progress =
            |(member, share): &(Member<B>, Share)| share.delay + member.work / share.units;
        let next = (0..members.len()).min_by_key(|&index| progress(&members[index]));
        members.remove(next.ok_or(Limit::Memory)?)
    };
    match member.take_turn(worker.shared.maze.thresholds.turn_work, worker) {
        Ok(()) => lock(pool).push((member, share)),
        Err(Ending::Limit(Limit::Memory)) => return Ok(()),
        Err(ending) => {
            let is_answer = !matches!(ending, Ending::Limit(_));
            worker.shared.finished.fetch_or(is_answer, Relaxed);
            return Err(ending);
        }
    }
    Ok((worker.learners.iter_mut()).try_for_each(Learner::synchronise)?)
}
