"""The tests run against an installed wheel. MOTE names the command that it must agree with."""

import os
import subprocess

import pytest

import mote

BALL = """
params = { power = 1, main = "#ff0000", push = [0, 0] }
variant.ice.main = "#0000ff"
[[emitter]]
name = "ball"
burst = 1
lifetime = 5
size = "$power"
color = "$main"
velocity = "$push"
gravity = [0, 200]
draw = "square"
report = "collision"
"""


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: subprocess.check_output([os.environ["MOTE"], *words])


@pytest.fixture
def ball():
    return mote.parse(BALL)


@pytest.fixture
def world():
    with mote.World() as made:
        yield made
