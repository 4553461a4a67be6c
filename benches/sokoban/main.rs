//! Benchmarks of `quadrille-sokoban`.

mod environments;
mod position;
mod replay;
mod search;
mod warehouse;

fn main() {
    quadrille_benches::run(&[
        replay::workloads,
        position::workloads,
        search::workloads,
        environments::workloads,
    ]);
}
