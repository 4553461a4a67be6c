//! Generators, naive twins and the oracles that compare them with the fast code.
//!
//! - [`generators`] turn a fuzzer's bytes into valid, interesting inputs.
//! - [`naive`] holds slow twins of the fast routines, short enough to trust by reading.
//! - [`oracles`] panic when two answers that must agree do not. Each module there is a fuzz target.
//! - [`harness`] runs the oracles, under libFuzzer and under `cargo test`.

#![allow(
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    reason = "every error is `arbitrary`'s own, and to panic is an oracle's job"
)]

pub mod generators;
pub mod harness;
pub mod naive;
pub mod oracles;

/// The whole of a fuzz binary: libFuzzer under `cargo fuzz`. An ordinary build, which needs no C++
/// compiler, only replays saved inputs.
#[macro_export]
macro_rules! fuzz_main {
    ($module:ident) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|input: &[u8]| -> libfuzzer_sys::Corpus {
            // Idle inputs are the quickest, so libFuzzer would spend most of its runs on their offspring.
            if $crate::oracles::$module::TARGET.fuzz(input) {
                libfuzzer_sys::Corpus::Keep
            } else {
                libfuzzer_sys::Corpus::Reject
            }
        });

        #[cfg(not(fuzzing))]
        fn main() -> std::io::Result<()> {
            $crate::oracles::$module::TARGET.replay_folders()
        }
    };
}
