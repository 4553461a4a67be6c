//! Working on several puzzles at once, with the results in input order.

use std::collections::BTreeMap;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Result;
use quadrille_board::Cancel;

use crate::interrupt;

/// How many items each job may be ahead of the output. Results wait in memory behind a slow item, or
/// for a slow reader, so this keeps a batch of any length in bounded space.
const LEAD: usize = 128;

/// Runs `work` on each of `items` on `jobs` threads, and hands the results to `emit` on this thread,
/// in order.
///
/// No item is started once `cancel` is raised. If `emit` fails, `cancel` is raised so that the
/// running work ends soon.
pub fn run_in_order<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    jobs: usize,
    cancel: &Cancel,
    work: impl Fn(T) -> R + Sync,
    mut emit: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    let items = Mutex::new(items.fuse().enumerate());
    let next_item = || items.lock().ok().filter(|_| !cancel.is_cancelled())?.next();
    thread::scope(|scope| {
        // Each item holds a place in this channel from before it starts until it has been emitted.
        let (reserve, places) = mpsc::sync_channel(jobs * LEAD);
        let (sender, finished) = mpsc::channel();
        for _ in 0..jobs {
            let (reserve, sender) = (reserve.clone(), sender.clone());
            let (next_item, work) = (&next_item, &work);
            thread::Builder::new().spawn_scoped(scope, move || {
                while reserve.send(()).is_ok()
                    && let Some((index, item)) = next_item()
                {
                    let _delay = interrupt::delay_exit();
                    if sender.send((index, work(item))).is_err() {
                        break;
                    }
                }
            })?;
        }
        drop(sender);

        let mut early = BTreeMap::new();
        let mut due = 0;
        for (index, result) in finished {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                emit(result).inspect_err(|_| cancel.cancel())?;
                places.recv()?;
                due += 1;
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::SeqCst;
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_slow_first_item_still_comes_first() {
        let (last_done, wait_for_last) = mpsc::channel();
        let wait_for_last = Mutex::new(wait_for_last);
        let work = |item| {
            match item {
                0 => wait_for_last.lock().unwrap().recv().unwrap(),
                9 => last_done.send(()).unwrap(),
                _ => {}
            }
            item
        };
        let mut results = Vec::new();
        let emit = |item| {
            results.push(item);
            Ok(())
        };
        run_in_order(0..10, 2, &Cancel::new(), work, emit).unwrap();
        assert!(results.into_iter().eq(0..10));
    }

    #[test]
    fn work_keeps_close_to_the_output() {
        let emitted = AtomicUsize::new(0);
        let most = 2 * LEAD;
        let (far_enough, wait) = mpsc::channel();
        let wait = Mutex::new(wait);
        let work = |item: usize| {
            if item == 0 {
                wait.lock().unwrap().recv().unwrap();
                // Gives the other job its chance to run on. The test cannot fail for lack of time.
                thread::sleep(Duration::from_millis(20));
            } else if item == most - 1 {
                far_enough.send(()).unwrap();
            }
            item - emitted.load(SeqCst)
        };
        let mut furthest = 0;
        let emit = |lead| {
            furthest = furthest.max(lead);
            emitted.fetch_add(1, SeqCst);
            Ok(())
        };
        run_in_order(0..4 * most, 2, &Cancel::new(), work, emit).unwrap();
        assert_eq!(furthest, most - 1);
    }

    #[test]
    fn a_failure_to_emit_ends_an_endless_batch() {
        let emit = |_| anyhow::bail!("closed");
        assert!(run_in_order(0_u64.., 2, &Cancel::new(), |item| item, emit).is_err());
    }
}
