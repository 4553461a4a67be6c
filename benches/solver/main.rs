//! Benchmarks of `quadrille-solver`.

mod any;
mod large;
mod optimal;
mod training;

fn main() {
    quadrille_benches::run(&[
        any::workloads,
        large::workloads,
        optimal::workloads,
        training::workloads,
    ]);
}
