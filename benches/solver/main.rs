//! Benchmarks of `quadrille-solver`.

mod any;
mod optimal;
mod training;

fn main() {
    quadrille_benches::run(&[any::workloads, optimal::workloads, training::workloads]);
}
