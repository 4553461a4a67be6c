//! A batch of learning environments, stepped at random and observed.

use quadrille_benches::{Bench, rng};
use quadrille_sokoban::{Direction, Environments, EpisodeRules, Level};
use rand::seq::IndexedRandom;

const COUNT: usize = 4096;
/// The size and the box count of Boxoban's levels.
const LEVEL: &str = "##########|#       ##|# $  . ###|#. ## . ##|# $ #   ##|\
                     #   # $ ##|# $ #. ###|#     @ ##|#      ###|##########";

pub fn workloads(bench: &mut Bench) {
    bench.workload("sokoban/step and observe a batch", |workload| {
        let level: Level = LEVEL.parse().expect("it is a level");
        let (length, mut rng) = (4 * level.start().size().area(), rng(1));
        let mut draw = || *Direction::ALL.choose(&mut rng).expect("there are four");
        // Too many actions for the processor to learn by heart.
        let actions: Vec<_> = (0..64 * COUNT).map(|_| draw()).collect();
        let mut planes = vec![0; COUNT * length];
        let new = || Environments::new(vec![level.clone()], COUNT, EpisodeRules::default());
        // Each contender gives the number of players on the last of its observations.
        let players = |planes: &[u8]| planes[planes.len() - length / 4..].iter().sum::<u8>();
        workload.items(COUNT);

        let (mut batch, mut rounds) = (new().expect("it fits"), actions.chunks(COUNT).cycle());
        let whole = || {
            batch.step_and_observe(rounds.next().expect("they cycle"), &mut planes);
            players(&planes)
        };
        workload.ours(whole, |players| players == 1);

        batch.observe(&mut planes);
        let changes = || {
            batch.step_and_update(rounds.next().expect("they cycle"), &mut planes);
            players(&planes)
        };
        workload.variant("only the changes", changes, |players| players == 1);

        let mut positions = vec![level.start().clone(); COUNT];
        let one_by_one = || {
            let games = positions.iter_mut().zip(planes.chunks_mut(length));
            for ((position, planes), &way) in games.zip(rounds.next().expect("they cycle")) {
                position.step(way);
                position.observe(planes);
            }
            players(&planes)
        };
        workload.baseline("a Position each", one_by_one, |players| players == 1);
    });
}
