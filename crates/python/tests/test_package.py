import _thread
import doctest
import multiprocessing
import re
import runpy
import subprocess
import sys
import threading
from pathlib import Path

import gymnasium
import pytest

import quadrille
from quadrille.sokoban import Level

PACKAGE = Path(__file__).parent.parent
# No search finds the fewest moves of this level in the life of a test.
HARD = Level(
    "#" * 24
    + "|#@"
    + " " * 21
    + "#"
    + ("|# " + "$ " * 10 + " #|#" + " " * 22 + "#") * 3
    + ("|# " + ". " * 10 + " #") * 3
    + "|"
    + "#" * 24
)


def label_a_hard_level():
    env = gymnasium.make("Quadrille/Sokoban-v0", levels=HARD, time_limit=0)
    env.reset()
    env.unwrapped.moves_to_go()


@pytest.mark.parametrize(
    "call",
    [
        lambda: HARD.solve("moves", time_limit=0),
        lambda: quadrille.sokoban.solve_all([HARD] * 50, "moves", time_limit=0),
        lambda: HARD.verify("r", against_optimum=True, time_limit=0),
        lambda: quadrille.sokoban.generate(count=10**9),
        lambda: quadrille.paths.count(15, 10_000, kind="self-avoiding", mod=7),
        label_a_hard_level,
    ],
)
def test_long_calls_let_other_threads_run_and_stop_on_ctrl_c(call):
    timer = threading.Timer(0.1, _thread.interrupt_main)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        timer.cancel()


def work(level):
    return level.solve("moves").moves, quadrille.paths.count(11, 11, kind="cycle")


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork")
@pytest.mark.skipif(sys.platform != "linux", reason="forking is safe only on Linux")
def test_a_forked_process_works_after_its_parent_has_used_threads():
    level = Level("######|#@$ .#|######")
    expected = work(level)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(work, [level] * 2).get(60) == [expected] * 2


def test_gymnasium_and_numpy_are_optional(tmp_path):
    script = """
import sys
sys.modules["gymnasium"] = sys.modules["numpy"] = None
import quadrille
assert quadrille.sokoban.Level("#@$.#").solve().solution == "R"
"""
    # In the folder of the sources, Python would import those, which have no native module.
    subprocess.run([sys.executable, "-c", script], check=True, cwd=tmp_path)


@pytest.mark.parametrize("module", [quadrille.marble, quadrille.paths, quadrille.sokoban])
def test_the_docstrings_are_true(module):
    results = doctest.testmod(module)
    assert results.attempted
    assert not results.failed


def test_the_example_learns_the_optimum(capsys):
    runpy.run_path(str(PACKAGE / "examples/train.py"))
    assert re.search(r"solved in (\d+) moves; the optimum is \1\n", capsys.readouterr().out)


def test_the_manual_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hard_000.txt").write_text("; 0\n######\n#@   #\n# $$ #\n# .. #\n######\n")
    manual = (PACKAGE.parent.parent / "docs/python.md").read_text("utf-8")
    blocks = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert blocks
    Path("manual.py").write_text("\n".join(blocks), "utf-8")
    runpy.run_path("manual.py")
