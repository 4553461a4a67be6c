//! The checks of the Python package.
//!
//! maturin would compile all the libraries once more. So the native module comes from the build that
//! the tests use, and is put beside a copy of the Python sources, just as it lies in a wheel.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};

use anyhow::{Context, Result};
use xshell::cmd;

use crate::project::Project;

/// The feature without which the crate is empty.
pub const FEATURE: &str = "quadrille-python/extension";

/// Runs ruff, mypy and pytest from a virtual environment under `target`. The module is already built.
pub fn run(project: &Project) -> Result<()> {
    let (sh, folder) = (project.shell()?, project.target.join("python"));
    let (tools, staged) = (folder.join("tools"), folder.join("staged"));
    let bin = tools.join("bin");
    if !bin.join("pip").exists() {
        let made = cmd!(sh, "python3 -m venv {tools}").run();
        made.context("the Python package needs python3 with its venv module")?;
    }
    let requirements = "crates/python/requirements-dev.txt";
    cmd!(
        sh,
        "{bin}/pip install --quiet --no-compile -r {requirements}"
    )
    .env("PIP_DISABLE_PIP_VERSION_CHECK", "1")
    .run()?;
    cmd!(sh, "{bin}/ruff check").run()?;

    sh.change_dir("crates/python");
    cmd!(sh, "{bin}/ruff format --check").run()?;
    sh.remove_path(&staged)?;
    sh.create_dir(&staged)?;
    cmd!(sh, "cp -R quadrille {staged}").run()?;
    let module = format!("debug/{DLL_PREFIX}quadrille_python{DLL_SUFFIX}");
    sh.copy_file(
        project.target.join(module),
        staged.join("quadrille/_native.abi3.so"),
    )?;
    cmd!(sh, "{bin}/pytest --quiet")
        .env("PYTHONPATH", &staged)
        .run()?;
    Ok(cmd!(sh, "{bin}/mypy").run()?)
}
