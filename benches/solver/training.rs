//! What a training run asks of the solver: levels by difficulty, and labels.

use quadrille_benches::Bench;
use quadrille_solver::internals::labeller_by_search;
use quadrille_solver::sokoban::{Environments, EpisodeRules};
use quadrille_solver::{Budget, Direction, Generated, Generator, Labeller, Size};

const LEVELS: usize = 8;

pub fn workloads(bench: &mut Bench) {
    bench.workload("solver/generate 10x10 quickly", |workload| {
        let fits = |made: &Generated| (10..=20).contains(&made.solution().pushes());
        workload.items(LEVELS);
        workload.ours(generate, |made| made.iter().all(fits));
    });
    bench.workload("solver/label a shortest solution", |workload| {
        let level = generate()[0].level().clone();
        let new = || Environments::new(vec![level.clone()], 1, EpisodeRules::default());
        let new = || new().expect("it is balanced");
        let fewest = Labeller::new(new()).moves_to_go(&Budget::new())[0];
        let is_fewest = |moves| fewest == Ok(Some(moves));
        workload.ours(|| follow(Labeller::new(new())), is_fewest);
        workload.baseline("searches", || follow(labeller_by_search(new())), is_fewest);
    });
}

fn generate() -> Vec<Generated> {
    let generator = Generator::new(Size::new(10, 10), 4, 1).and_then(|it| it.with_pushes(10..=20));
    let mut generator = generator.expect("there are such levels").quick();
    let made = (0..LEVELS).map(|_| generator.generate(&Budget::new()));
    made.collect::<Result<_, _>>().expect("there is no limit")
}

/// Takes optimal moves until there is none, and counts them.
fn follow(mut labeller: Labeller) -> usize {
    let budget = Budget::new().with_threads(1);
    let steps = std::iter::from_fn(|| {
        let is_optimal = labeller.optimal_moves(&budget)[0].ok()?;
        let best = (Direction::ALL.into_iter()).find(|way| is_optimal[way.index()])?;
        labeller.environments_mut().step(&[best]);
        Some(())
    });
    steps.count()
}
