import os
import re
import subprocess
import sys
from pathlib import Path

import matplotlib.image
import numpy as np

ROOT = Path(__file__).parents[3]


def run(folder, *words):
    headless = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "MPLBACKEND": "agg"}
    return subprocess.check_output(
        [sys.executable, *words], cwd=folder, env=os.environ | headless, text=True
    )


def test_the_game_scores_and_draws_the_tail_of_its_ball(tmp_path):
    output = run(tmp_path, ROOT / "examples/python/bricks.py", "--demo", "400", "a.png")
    assert re.search(r"^[1-9]\d* points$", output, re.MULTILINE)
    below_bricks = matplotlib.image.imread(tmp_path / "a.png")[180:550]
    assert np.sum(below_bricks[..., 2] - below_bricks[..., 0] > 0.4) > 300


def test_the_orbit_keeps_its_energy(tmp_path):
    output = run(tmp_path, ROOT / "examples/python/orbit_energy.py", "a.png")
    assert float(re.search(r"changes by (\S+)", output)[1]) < 1e-3
    assert (tmp_path / "a.png").stat().st_size > 10_000


def test_the_manual_runs(tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    assert len(blocks) >= 3
    run(tmp_path, "-c", "\n".join(blocks))


def test_the_stubs_are_those_of_the_module(tmp_path):
    """To remake them: python -m nanobind.stubgen -m mote._native -O bindings/python/mote"""
    run(tmp_path, "-m", "nanobind.stubgen", "-q", "-m", "mote._native", "-o", "made.pyi")
    assert (tmp_path / "made.pyi").read_text() == (
        ROOT / "bindings/python/mote/_native.pyi"
    ).read_text()
