import json
import math

import numpy as np
import pytest

import mote


@pytest.mark.parametrize("name", ["fireworks", "blast", "solar-system", "dam-break"])
def test_hashes_are_those_of_the_command(command, name):
    stats = json.loads(command("simulate", name, "--time", "1", "--stats"))
    command("compile", name, "-o", "é.motefx")
    for effect, threads in (mote.built_in(name), 1), (mote.load("é.motefx"), 3):
        world = mote.play(effect, threads=threads)
        world.advance_to(1)
        assert f"{world.hash():016x}" == stats["hash"]
        assert len(world.particles(effect)) == world.counts(effect).alive == stats["alive"]


def test_compiling_gives_the_bytes_of_the_command(command):
    data = mote.built_in("blast", ["seed=4"]).compile()
    assert data == command("compile", "blast", "--seed", "4", "-o", "-")
    assert mote.load_compiled(data).seed == 4


def test_a_ball_falls_as_physics_says(world, ball):
    instance = world.play(ball, (10, 20), variant="ice", params={"power": 7, "push": (30, 0)})
    world.advance_to(1)
    view = world.particles(ball, ball.emitter("ball"))
    assert (view.x[0], view.vx[0], view.vy[0]) == pytest.approx((10 + 30, 30, 200), abs=1e-3)
    assert view.y[0] == pytest.approx(20 + 200 / 2, abs=2)
    assert (view.size[0], view.age[0], view.lifetime[0]) == pytest.approx((7, 1, 5))
    assert view.color.tolist() == [[0, 0, 1, 1]]
    assert view.instance.tolist() == [instance.id]
    instance.set_param("main", (1, 2, 3))
    assert instance.param("main") == (1, 2, 3, 255)
    assert ball.params == {"power": 1, "main": (255, 0, 0, 255), "push": (0, 0)}


def test_columns_are_in_one_order():
    effect = mote.parse("""emitter = [{ rate = 5000, lifetime = [0.2, 1], speed = 100, angle = 0 },
                                      { rate = 300, lifetime = 1, speed = 50, angle = 0 }]""")
    world = mote.play(effect)
    world.advance_to(2)
    view = world.particles(effect)
    np.testing.assert_allclose(view.x, np.where(view.emitter == 0, 100, 50) * view.age, atol=0.01)
    assert np.array_equal(world.particles(effect, 1).age, view.age[view.emitter == 1])


def test_a_circular_orbit_has_half_the_potential_energy():
    effect = mote.parse("""
        gravitational_constant = 1
        field = { type = "point", mass = 1e6 }
        gravitation = {}
        emitter.particle = { position = [100, 0], velocity = [0, 100] }""")
    world = mote.play(effect)
    world.advance_to(2 * math.pi)
    sums = world.mechanics(effect)
    assert (sums.kinetic_energy, sums.potential_energy) == pytest.approx((5000, -1e4), rel=1e-3)


@pytest.mark.parametrize("rows", [["...", "..#"], ["·", "··#"]])
def test_an_event_names_the_tile_that_was_hit(world, ball, rows):
    floor = world.add_collider("tiles", (-32, 100), rows=rows, tile=32)
    instance = world.play(ball)
    while not world.events and world.steps < 200:
        world.step()
    (hit,) = world.events
    assert (hit.kind, hit.instance, hit.collider) == ("collision", instance, floor)
    assert (hit.tile, hit.normal, hit.step) == (5, (0, -1), world.steps)


def test_a_field_can_be_changed(world, ball):
    field = world.add_field("target", strength=1)
    field.position, field.strength = (0, -1e5), 300
    world.play(ball)
    world.advance_to(1)
    assert world.particles(ball).vy[0] == pytest.approx(200 - 300, abs=0.1)


def test_snapshots_and_checkpoints_rewind():
    effect = mote.built_in("fireworks")
    world, other, checkpoint = mote.World(), mote.World(), mote.Checkpoint()
    world.play(effect)
    world.advance_to(2)
    snapshot, before = world.save(), world.hash()
    world.checkpoint(checkpoint)
    world.step()
    world.rollback(checkpoint)
    with pytest.raises(mote.SnapshotError, match="neither loaded nor given"):
        other.restore(snapshot)
    other.restore(snapshot, [effect])
    assert world.hash() == other.hash() == before


def test_a_loop_repeats():
    effect, start = mote.built_in("fountain").loop(1)
    first, second = (mote.render(effect, start + time, (80, 60)) for time in (0, 1))
    assert first.any()
    assert np.array_equal(first, second)
