"""Compares imported effects with Pixi, particles.js, tsParticles and Godot 3.

usage: compare.py [--sample PARTICLES] MOTE FILE...

At each time the count and the spread (the root mean square distance from the centre) must agree
within 5%, and the centres within 5% of the spread plus the centre's distance from the origin.
Particles that fill a page would pass that at any speed, so there the mean speed and opacity must
agree within 5% too. Each emitter of a Godot scene is measured alone, within a square about it.
`noise` is the largest such difference between two halves of mote's own runs, which is about twice
what chance adds to the other columns.
"""

import argparse
import array
import csv
import json
import math
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
FEWEST_RUNS = 10
FEWEST_IN_A_RUN = 40  # an effect that has fewer gets no more runs for it
MAX_ZOOM = 256
# At 60 a second, and multiples of 7. At a round time, rounding would decide whether a birth or a
# death has happened yet.
FRAMES = [14, 28, 49, 56, 77, 98]
SIDE = 1280
LIMIT = 0.05
FEWEST = 200  # particles in all runs together; fewer are too noisy to judge

# Spellings that tsParticles dropped in version 3.
OLDER_KEYS = re.compile(r'"(value_area|area|out_mode|outMode|line_linked|anim|minimumValue)"')

# For each time: the count, and the sums of x, y and x² + y²; on a page, of speed and opacity too.
Sums = list[list[float]]


def run(*words: object) -> str:
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, timeout=600,
                          check=False)
    if done.returncode != 0:
        sys.exit(f"{words[0]} failed:\n{done.stderr}")
    return done.stdout


def add(sums: list[float], x: float, y: float, weight: float = 1) -> None:
    for i, value in enumerate((1, x, y, x * x + y * y)):
        sums[i] += value * weight


def in_mote(mote: str, scene: Path, seeds: range, reach: float = math.inf) -> Sums:
    sums = {frame: [0.0] * 6 for frame in FRAMES}
    for seed in seeds:
        table = run(mote, "simulate", scene, "--seed", seed, "--threads", 1,
                    "--time", FRAMES[-1] / 60, "--every", 7 / 60)
        for row in csv.reader(table.splitlines()[1:]):
            frame, x, y = round(float(row[0]) * 60), float(row[3]), float(row[4])
            if frame in sums and max(abs(x), abs(y)) < reach:
                add(sums[frame], x, y)
                sums[frame][4] += math.hypot(float(row[5]), float(row[6]))
                sums[frame][5] += float(row[14])
    return list(sums.values())


def imported(mote: str, file: Path, folder: Path, *options: str) -> Path:
    run(mote, "import", file, "-o", folder / "scene.toml", "--force", *options)
    return folder / "scene.toml"


def runs_needed(one_run: Sums, sample: int) -> int:
    """An even number of runs, which together have about `sample` particles at the fullest time."""
    return max(round(sample / max(max(one_run)[0], FEWEST_IN_A_RUN)), FEWEST_RUNS) // 2 * 2


def zoom_for(clouds: Sums) -> int:
    """A picture cannot place or count particles that share its pixels, so a small cloud is
    magnified."""
    extents = (abs(centre) + 4 * spread for centre, spread in map(cloud_of, filter(any, clouds)))
    return max(int(SIDE / 2 / max([SIDE / 2 / MAX_ZOOM, *extents])), 1)


def crowded(file: Path, folder: Path, times: int) -> Path:
    """The scene with no scripts, sounds, textures or animations, and with so many times the
    particles: Godot gives every run on the GPU the same random numbers."""
    text = file.read_text()
    kept = set()
    resource = r'(?m)^\[ext_resource path="res://(\S+\.tres)".* id=(\d+)'
    for path, number in re.findall(resource, text):
        if (file.parent / path).exists():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file.parent / path, folder / path)
            kept.add(number)
    outside = r"ExtResource\( (\d+)|^\[ext_resource.* id=(\d+)|^(anims/|autoplay)"
    text = "\n".join(line for line in text.splitlines()
                     if not (found := re.search(outside, line)) or (found[1] or found[2]) in kept)

    def crowd(node: re.Match) -> str:
        amount = re.search(r"(?m)^amount = (\d+)\n", node[2])
        rest = node[2].replace(amount[0], "") if amount else node[2]
        return f"{node[1]}amount = {int(amount[1] if amount else 8) * times}\n{rest}"

    text = re.sub(r'(?ms)^(\[node[^\n]*Particles2D"[^\n]*\n)(.*?)(?=^\[|\Z)', crowd, text + "\n")
    (folder / "scene.tscn").write_text(text)
    return folder / "scene.tscn"


def in_godot(file: Path, node: str, zoom: int) -> Sums:
    folder = file.parent
    # A CPU node takes a step of its own when it is first drawn.
    on_cpu = f'name="{Path(node).name}" type="CPUParticles2D"' in file.read_text()
    frames = [frame - on_cpu for frame in FRAMES]
    settings = "[display]\nwindow/size/width=64\nwindow/size/height=64\n"
    (folder / "project.godot").write_text(settings)
    job = {"side": SIDE, "frames": frames, "node": node, "zoom": zoom}
    (folder / "job.json").write_text(json.dumps(job))
    shutil.copy(HERE / "godot_cloud.gd", folder)
    run("xvfb-run", "-a", "godot3", "--path", folder, "--fixed-fps", 60, "--audio-driver", "Dummy",
        "-s", "godot_cloud.gd")
    sums = [[0.0] * 4 for _ in FRAMES]
    for frame, total in zip(frames, sums):
        for i, light in enumerate(array.array("f", (folder / f"{frame}.raw").read_bytes())):
            if light:
                row, column = divmod(i, SIDE)
                add(total, (column + 0.5 - SIDE / 2) / zoom, (row + 0.5 - SIDE / 2) / zoom, light)
    return sums


def cloud_of(sums: list[float]) -> tuple[complex, float]:
    count, x, y, squares = sums[:4]
    centre = complex(x, y) / count
    return centre, math.sqrt(max(squares / count - abs(centre) ** 2, 0))


def worst_misses(ours: Sums, theirs: Sums) -> tuple[int, list[float]]:
    """The number of times that were judged, and the largest error of each measure."""
    misses = []
    for own, real in zip(ours, theirs):
        if max(own[0], real[0]) < FEWEST:
            continue
        if min(own[0], real[0]) == 0:
            return len(FRAMES), [1, 1, 1]
        (centre, spread), (real_centre, real_spread) = cloud_of(own), cloud_of(real)
        means = ((a / own[0], b / real[0]) for a, b in zip(own[4:], real[4:]))
        misses.append((abs(own[0] / real[0] - 1),
                       abs(centre - real_centre) / max(abs(real_centre) + real_spread, 1),
                       abs(spread - real_spread) / max(real_spread, 1),
                       *(abs(a - b) / max(b, 0.01) for a, b in means)))
    return len(misses), [max(column) for column in zip(*misses)] or [1, 1, 1]


def runtime_for(file: Path, scene: Path) -> list[object]:
    """The script that plays a JSON file, and its first arguments."""
    heading = scene.read_text().partition("\n")[0]
    if "Pixi" in heading:
        return [HERE / "pixi_cloud.cjs"]
    version = "tsparticles2" if OLDER_KEYS.search(file.read_text()) else "tsparticles"
    return [HERE / "page_cloud.cjs", version if "tsParticles" in heading else "particles.js"]


def clouds(mote: str, file: Path, folder: Path,
           sample: int) -> Iterator[tuple[str, Sums, Sums, Sums]]:
    """For each effect of a file: its name, two halves of mote's runs, and the real runtime's."""
    if file.suffix != ".tscn":
        scene = imported(mote, file, folder)
        runs = runs_needed(in_mote(mote, scene, range(1)), sample)
        real = json.loads(run("node", *runtime_for(file, scene), file, runs, *FRAMES))
        first, second = (in_mote(mote, scene, range(half, runs, 2)) for half in (0, 1))
        yield file.name, first, second, real
        return
    for line in run(mote, "import", file, "--list").splitlines():
        name, node = line.split("\t")
        pick = "--emitter", name
        scene = imported(mote, crowded(file, folder, 1), folder, *pick)
        runs = runs_needed(in_mote(mote, scene, range(1)), sample)
        scene = imported(mote, crowded(file, folder, runs), folder, *pick)
        zoom = zoom_for(in_mote(mote, scene, range(1)))
        seen = (in_mote(mote, scene, range(seed, seed + 1), SIDE / 2 / zoom) for seed in (0, 1))
        first, second = ([[value / 2 for value in sums] for sums in one] for one in seen)
        yield f"{file.name}: {name}", first, second, in_godot(folder / "scene.tscn", node, zoom)


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--sample", type=int, default=30_000)
    parser.add_argument("mote")
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()
    print(f"{'effect':44} times  noise  count centre spread  speed  alpha")
    failed = False
    for file in options.files:
        with tempfile.TemporaryDirectory() as folder:
            effects = clouds(options.mote, file, Path(folder), options.sample)
            for name, first, second, real in effects:
                ours = [[a + b for a, b in zip(*pair)] for pair in zip(first, second)]
                times, misses = worst_misses(ours, real)
                noise = max(worst_misses(first, second)[1][:len(misses)])
                failed |= max(misses) > LIMIT
                print(f"{name:44} {times:5}", *(f"{miss:6.1%}" for miss in (noise, *misses)),
                      "" if max(misses) <= LIMIT else " MISSED", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
