"""A program written in Python against mote 0.2. It loads the files of that release."""

from pathlib import Path

import mote

HERE = Path(__file__).parent

scene = mote.load(HERE / "scene.toml")
compiled = mote.load_compiled((HERE / "effect.motefx").read_bytes())
assert scene.variants == compiled.variants == ["ice"]

with mote.World(step_rate=scene.step_rate) as world:
    world.restore((HERE / "snapshot.bin").read_bytes(), [compiled])
    assert world.steps == 40
    assert world.counts(compiled, compiled.emitter("swarm")).alive == 23

    checkpoint, before = mote.Checkpoint(), world.hash()
    world.checkpoint(checkpoint)
    world.add_collider("tiles", (0, 300), rows=["#.#"], tile=20).set_tile(1, 0, True)
    instance = world.play(scene, (1000, 0), variant="ice", params={"power": 2})
    world.update(0.2)
    assert instance.playing and instance.param("power") == 2
    assert abs(world.particles(scene, scene.emitter("bird")).x[0] - 1010) < 0.1
    world.rollback(checkpoint)
    assert world.hash() == before

assert tuple(mote.render(scene, 0.5, (160, 120))[0, 0]) == (16, 32, 48, 255)
