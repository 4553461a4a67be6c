//! Runs oracles, counts their useful inputs, and shrinks and prints their failures.

mod campaign;
mod failure;
pub(crate) mod seeded;
mod shrink;

use arbitrary::Unstructured;

pub(crate) use failure::record;

/// What an input that passed was worth. An error from `arbitrary` counts as [`Worth::Idle`].
pub type Checked = arbitrary::Result<Worth>;

/// Whether an input put its oracle to work. Counting these keeps an oracle from passing by never
/// reaching its assertions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worth {
    /// A wrong answer would have been noticed.
    Useful,
    /// The input was trivial, or too hard to check.
    Idle,
}

/// The worth of an input that was useful if `condition` holds.
pub fn useful_if(condition: bool) -> Checked {
    Ok(if condition {
        Worth::Useful
    } else {
        Worth::Idle
    })
}

/// A check that builds a case from bytes and panics if it finds a fault. The same bytes must always
/// give the same case.
#[derive(Clone, Copy, Debug)]
pub struct Oracle {
    pub(crate) name: &'static str,
    pub(crate) check: fn(&mut Unstructured) -> Checked,
}

impl Oracle {
    fn run(&self, bytes: &[u8]) -> Worth {
        (self.check)(&mut Unstructured::new(bytes)).unwrap_or(Worth::Idle)
    }
}

/// The oracles that share one fuzzer and one corpus. An input's first byte chooses among them.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub(crate) module: &'static str,
    pub(crate) oracles: &'static [Oracle],
}

impl Target {
    /// The name of the module, which the binary and the corpus share.
    pub fn name(&self) -> &'static str {
        self.module.rsplit("::").next().unwrap_or(self.module)
    }
}

/// Describes the case in hand, as `format!` would, for the report of a failure. It costs nothing
/// until there is one.
macro_rules! show {
    ($($format:tt)*) => {
        $crate::harness::record(|| format!($($format)*))
    };
}
pub(crate) use show;

/// Makes the calling module a fuzz target of the listed oracles, and gives each a test that runs it
/// on that many seeded inputs and on the target's saved failures.
macro_rules! oracles {
    ($($oracle:ident: $cases:expr),* $(,)?) => {
        /// The oracles of this module.
        pub const TARGET: $crate::harness::Target = $crate::harness::Target {
            module: module_path!(),
            oracles: &[$($crate::harness::Oracle { name: stringify!($oracle), check: $oracle }),*],
        };

        #[cfg(test)]
        mod seeded {
            $(
                #[test]
                fn $oracle() {
                    // Calling the library proper, rather than this copy of it that is built for
                    // testing, spares the compiler from optimising every oracle twice.
                    ::quadrille_fuzz::oracles::test(module_path!(), stringify!($oracle), $cases);
                }
            )*
        }
    };
}
pub(crate) use oracles;
