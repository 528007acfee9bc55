"""A fast, deterministic 2D particle engine.

Units are pixels, seconds and degrees, and y points down.
"""

import numpy as np
from numpy.typing import NDArray

from mote._native import (
    Checkpoint,
    ClosedError,
    Collider,
    Counts,
    DrawList,
    Effect,
    Error,
    Event,
    Field,
    Film,
    Instance,
    Mechanics,
    Particles,
    SceneError,
    SnapshotError,
    StaleViewError,
    World,
    built_in,
    built_in_names,
    load,
    load_compiled,
    parse,
)
from mote._native import version as __version__

__all__ = [
    "Checkpoint",
    "ClosedError",
    "Collider",
    "Counts",
    "DrawList",
    "Effect",
    "Error",
    "Event",
    "Field",
    "Film",
    "Instance",
    "Mechanics",
    "Particles",
    "SceneError",
    "SnapshotError",
    "StaleViewError",
    "World",
    "__version__",
    "built_in",
    "built_in_names",
    "load",
    "load_compiled",
    "parse",
    "play",
    "render",
]


def play(effect: Effect, *, threads: int = 1) -> World:
    """Returns a world that plays one effect at its own step rate and seed, as the command does."""
    world = World(
        step_rate=effect.step_rate, max_particles=effect.capacity, max_instances=1, threads=threads
    )
    world.play(effect, seed=effect.seed)
    return world


def render(
    effect: Effect, time: float, size: tuple[int, int] | None = None, *, transparent: bool = False
) -> NDArray[np.uint8]:
    """Returns the picture of `mote render --time`, as height x width x RGBA, premultiplied."""
    with play(effect, threads=0) as world:
        return Film(effect, size, transparent=transparent, threads=0).shoot(world, time)
