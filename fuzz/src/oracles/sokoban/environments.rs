//! A batch of environments against one naive episode for each.

use arbitrary::{Result, Unstructured};
use quadrille_sokoban::{Environments, EpisodeRules, Size, SolvableLevel};

use crate::generators::sokoban::{step, warehouse};
use crate::harness::{Checked, show, useful_if};
use crate::naive::environment::Episode;

/// On levels of mixed sizes, each step gives the position, reward, end and observation of the twin. An
/// environment draws the levels that it would draw alone, and a restored one plays on as before.
pub fn environments(u: &mut Unstructured) -> Checked {
    let mut levels = Vec::new();
    for _ in 0..u.int_in_range(1..=3)? {
        let size = Size::new(u.int_in_range(2..=6)?, u.int_in_range(3..=7)?);
        // Boxoban's size has a kernel of its own.
        let size = *u.choose(&[size, size, size, size, size, Size::new(10, 10)])?;
        levels.push(SolvableLevel::with_size(u, size, 2)?.level().clone());
        show!("{}\n", levels[levels.len() - 1]);
    }
    let mut rules = EpisodeRules::default();
    (rules.step_limit, rules.resets_itself) = (Some(u.int_in_range(1..=12)?), !u.ratio(1, 4)?);
    let new = |count| Environments::new(levels.clone(), count, rules).expect("they are balanced");
    let (mut batch, mut alone) = (new(3), new(1));
    alone.seed(0, 2);
    let (rows, columns) = (batch.frame().rows(), batch.frame().columns());
    let start = |level: usize| Episode::new(warehouse(&levels[level].start().to_grid()));
    let mut twins = vec![start(0); 3];
    let mut updated = vec![7; 12 * rows * columns];
    batch.observe(&mut updated);

    let mut has_pushed = false;
    for _ in 0..u.int_in_range(4..=24)? {
        let ways = twins.iter().map(|twin| step(u, &twin.warehouse));
        let ways = ways.collect::<Result<Vec<_>>>()?;
        show!("{ways:?}");
        let mut fresh = vec![7; updated.len()];
        batch.clone().step_and_observe(&ways, &mut fresh);
        batch.step_and_update(&ways, &mut updated);
        alone.step(&ways[2..]);
        assert_eq!(alone.episodes()[0], batch.episodes()[2]);
        alone = new(1);
        assert!(alone.restore(0, &batch.episodes()[2], &batch.position(2)));

        let is_truncated = |twin: &Episode| Some(twin.steps) >= rules.step_limit;
        for (index, (twin, episode)) in twins.iter_mut().zip(batch.episodes()).enumerate() {
            if rules.resets_itself && (twin.is_terminated || is_truncated(twin)) {
                *twin = start(episode.level());
            } else {
                twin.step(ways[index].letter());
            }
            assert_eq!(warehouse(&batch.position(index).to_grid()), twin.warehouse);
            assert_eq!((10.0 * episode.reward()).round() as i32, twin.tenths);
            assert_eq!(episode.is_terminated(), twin.is_terminated);
            assert_eq!(episode.is_truncated(), is_truncated(twin));
            has_pushed |= episode.has_just_pushed();
        }
        let expected: Vec<_> = twins
            .iter()
            .flat_map(|it| it.planes(rows, columns))
            .collect();
        assert_eq!((&fresh, &updated), (&expected, &expected));
        fresh.fill(7);
        batch.observe(&mut fresh);
        assert_eq!(fresh, expected);
    }
    useful_if(has_pushed)
}
