import contextlib
import gc
import itertools
import math

import matplotlib.image
import numpy as np
import pytest

import mote


def test_a_closed_world_raises(ball):
    with mote.World(threads=2) as world:
        instance, collider = world.play(ball), world.add_collider("circle")
        view = world.particles(ball)
    world.close()
    for call in world.step, world.hash, instance.stop, collider.remove, lambda: view.x:
        with pytest.raises(mote.ClosedError):
            call()
    draw_list = mote.DrawList()
    with pytest.raises(mote.ClosedError):
        draw_list.collect(world)
    with pytest.raises(mote.Error, match="last collect"):
        mote.Film().draw(draw_list)


def test_an_instance_keeps_its_world_alive():
    instance = mote.World().play(mote.built_in("fountain"))
    gc.collect()
    assert instance.playing


def test_a_view_kept_past_a_step_raises_and_its_arrays_stay(world, ball):
    world.play(ball)
    view = world.particles(ball)
    y, age = view.y, view.age
    world.step()
    for name in "x", "age", "color":
        with pytest.raises(mote.StaleViewError):
            getattr(view, name)
    with pytest.raises(mote.StaleViewError):
        len(view)
    assert (y[0], age[0]) == (0, 0)


def test_scene_errors_name_every_place():
    with pytest.raises(mote.SceneError, match=r"a.toml:2:\d+: emitter.0.rat: .*\n.*a.toml:3:"):
        mote.parse("[[emitter]]\nrat = 1\nsize = -1", name="a.toml")
    with pytest.raises(mote.SceneError, match="no such file"):
        mote.load("missing.toml")
    with pytest.raises(mote.SceneError, match="not a compiled effect"):
        mote.load_compiled(b"")
    with pytest.warns(UserWarning, match="no effect without"):
        mote.parse("[[emitter]]\nrate = 1\nstretch = 1")


def test_too_many_images_raise_and_a_full_world_does_not(tmp_path, world, ball):
    matplotlib.image.imsave(tmp_path / "a.png", np.full((64, 64, 4), 255, "u1"))
    text = "emitter = { burst = 1, sprite = { file = 'a.png', grid = [64, 64] } }"
    effects = [mote.parse(text, name=str(tmp_path / "s.toml")) for _ in range(16)]
    assert all(world.play(effect).playing for effect in effects[:15])
    with pytest.raises(mote.Error, match="65,520 images"):
        world.play(effects[15])
    full = mote.World(max_instances=1)
    assert [full.play(ball).playing for _ in range(2)] == [True, False]


def test_wrong_values_and_types_raise(world, ball):
    instance = world.play(ball)
    for error, call in [
        (TypeError, lambda: world.play("fire")),
        (TypeError, lambda: world.play(None)),
        (TypeError, lambda: world.play(ball, (1, 2, 3))),
        (TypeError, lambda: world.restore(b"x", [None])),
        (TypeError, lambda: instance.burst(0, -1)),
        (TypeError, mote.Instance),
        (ValueError, lambda: world.play(ball, params={"main": 1})),
        (ValueError, lambda: world.play(ball, tint=(300, 0, 0))),
        (ValueError, lambda: world.update(math.nan)),
        (ValueError, lambda: instance.set_rate(0, math.nan)),
        (ValueError, lambda: instance.set_time_scale(math.inf)),
        (ValueError, lambda: instance.set_param("pwer", 1)),
        (ValueError, lambda: instance.set_variant("fire")),
        (ValueError, lambda: world.add_collider("blob")),
        (ValueError, lambda: world.add_collider("polygon")),
        (ValueError, lambda: world.add_collider("tiles", rows=["#" * 4097] * 4096)),
        (ValueError, lambda: world.mechanics(ball)),
        (ValueError, lambda: mote.World(step_rate=0)),
        (ValueError, lambda: mote.Film(size=(99_999, 1))),
        (
            ValueError,
            lambda: mote.Film().draw_over(mote.DrawList(), (0, 0), np.zeros((2, 2), "u4")),
        ),
        (ValueError, lambda: mote.DrawList().quads.fill(0)),
        (IndexError, lambda: world.particles(ball, 1)),
        (KeyError, lambda: ball.emitter("bal")),
        (mote.SnapshotError, lambda: world.rollback(mote.Checkpoint())),
    ]:
        with pytest.raises(error):
            call()
    assert world.counts(ball).alive == 1


@pytest.mark.filterwarnings("ignore")
def test_no_method_crashes_on_any_two_arguments(ball):
    world = mote.World(max_particles=100)
    objects = [world, ball, world.play(ball), world.add_collider("circle"), mote.Checkpoint()]
    objects += [world.add_field("wind", strength=1), mote.DrawList(), mote.Film(size=(4, 4))]
    objects += [world.particles(ball), mote.World.__new__(mote.World)]
    values = [None, -1, 0, 1, math.inf, "", "power", b"", (), (1, 2), np.zeros((0, 0, 4), "u1")]
    values += objects
    lists = [(), *zip(values), *itertools.product(values, repeat=2)]
    refused = 0
    for owner in objects:
        for name in sorted(set(dir(owner)) - {"close"}):
            for arguments in lists if not name.startswith("_") else ():
                refused += 1
                with contextlib.suppress(TypeError, ValueError, LookupError, mote.Error):
                    getattr(owner, name)(*arguments)
                    refused -= 1
    assert refused > 0
    assert world.steps > 0
