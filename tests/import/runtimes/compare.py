"""Holds the clouds of imported effects against those of Pixi's and Godot 3's own runtimes.

usage: compare.py MOTE FILE...

At each time the count and the spread (the root mean square distance from the centre) must agree
within 5%, and the centres within 5% of the spread plus the centre's distance from the origin.
"""

import array
import csv
import json
import math
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
RUNS = 150
FRAMES = [18, 30, 42, 54, 78, 102]  # at 60 a second, and multiples of 6
SIDE = 1280
LIMIT = 0.05
FEWEST = 200  # particles in all runs together; fewer are too noisy to judge

Sums = list[list[float]]  # for each time: the count, and the sums of x, y and x² + y²


def run(*words: object) -> str:
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, timeout=600)
    if done.returncode != 0:
        sys.exit(f"{words[0]} failed:\n{done.stderr}")
    return done.stdout


def add(sums: list[float], x: float, y: float, weight: float = 1) -> None:
    for i, value in enumerate((1, x, y, x * x + y * y)):
        sums[i] += value * weight


def in_mote(mote: str, file: Path, folder: Path, runs: int) -> Sums:
    run(mote, "import", file, "-o", folder / "scene.toml")
    sums = {frame: [0.0] * 4 for frame in FRAMES}
    for seed in range(runs):
        table = run(mote, "simulate", folder / "scene.toml", "--seed", seed, "--threads", 1,
                    "--time", FRAMES[-1] / 60, "--every", 0.1)
        for row in csv.reader(table.splitlines()[1:]):
            if (frame := round(float(row[0]) * 60)) in sums:
                add(sums[frame], float(row[3]), float(row[4]))
    return list(sums.values())


def in_pixi(file: Path) -> Sums:
    return json.loads(run("node", HERE / "pixi_cloud.cjs", file, RUNS, *FRAMES))


def crowded(file: Path, folder: Path) -> Path:
    """The scene with no scripts, sounds or textures, and with RUNS times the particles: Godot gives
    every run on the GPU the same random numbers."""
    lines = file.read_text().splitlines()
    text = "\n".join(line for line in lines if not re.search(r"ExtResource|^\[ext_resource", line))
    text = re.sub(r"(?m)^amount = (\d+)", lambda match: f"amount = {int(match[1]) * RUNS}", text)
    (folder / "scene.tscn").write_text(text)
    return folder / "scene.tscn"


def in_godot(file: Path) -> Sums:
    folder = file.parent
    # A CPU node takes a step of its own when it is first drawn.
    frames = [frame - ("CPUParticles2D" in file.read_text()) for frame in FRAMES]
    (folder / "project.godot").write_text("[display]\nwindow/size/width=64\nwindow/size/height=64\n")
    job = {"side": SIDE, "frames": frames}
    (folder / "job.json").write_text(json.dumps(job))
    shutil.copy(HERE / "godot_cloud.gd", folder)
    run("xvfb-run", "-a", "godot3", "--path", folder, "--fixed-fps", 60, "--audio-driver", "Dummy",
        "-s", "godot_cloud.gd")
    sums = [[0.0] * 4 for _ in FRAMES]
    for frame, total in zip(frames, sums):
        for i, light in enumerate(array.array("f", (folder / f"{frame}.raw").read_bytes())):
            if light:
                add(total, i % SIDE + 0.5 - SIDE / 2, i // SIDE + 0.5 - SIDE / 2, light)
    return sums


def cloud_of(sums: list[float]) -> tuple[complex, float]:
    count, x, y, squares = sums
    centre = complex(x, y) / count
    return centre, math.sqrt(max(squares / count - abs(centre) ** 2, 0))


def worst_misses(ours: Sums, theirs: Sums) -> tuple[int, float, float, float]:
    misses = []
    for own, real in zip(ours, theirs):
        if max(own[0], real[0]) < FEWEST:
            continue
        if min(own[0], real[0]) == 0:
            return len(FRAMES), 1, 1, 1
        (centre, spread), (real_centre, real_spread) = cloud_of(own), cloud_of(real)
        misses.append((abs(own[0] / real[0] - 1),
                       abs(centre - real_centre) / (abs(real_centre) + real_spread),
                       abs(spread / real_spread - 1)))
    return (len(misses), *map(max, zip(*misses))) if misses else (0, 1, 1, 1)


def main() -> int:
    mote, *files = sys.argv[1:]
    print(f"{'effect':28} times  count centre spread")
    failed = False
    for file in map(Path, files):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            if file.suffix == ".tscn":
                scene = crowded(file, folder)
                clouds = in_mote(mote, scene, folder, 1), in_godot(scene)
            else:
                clouds = in_mote(mote, file, folder, RUNS), in_pixi(file)
        times, *misses = worst_misses(*clouds)
        failed |= max(misses) > LIMIT
        print(f"{file.name:28} {times:5}", *(f"{miss:6.1%}" for miss in misses),
              "" if max(misses) <= LIMIT else " MISSED", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
