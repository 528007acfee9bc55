import matplotlib.image
import numpy as np
import pygame
import pytest

import mote
import mote.pygame


def test_a_picture_has_the_bytes_of_the_command(command):
    command("render", "blast", "--time", "0.3", "--size", "200x150", "-o", "a.png")
    expected = np.round(matplotlib.image.imread("a.png") * 255)
    picture = mote.render(mote.built_in("blast"), 0.3, (200, 150))
    assert np.array_equal(picture[..., :3], expected[..., :3])


def test_quads_and_the_mesh(world, ball):
    world.play(ball, (50, 60), params={"power": 8})
    draw_list = mote.DrawList()
    draw_list.collect(world, mesh=True)
    (quad,) = draw_list.quads
    assert (quad["x"], quad["y"], quad["width"], list(quad["color"])) == (
        50,
        60,
        8,
        [255, 0, 0, 255],
    )
    assert draw_list.batches == [(0, 1, "over")]
    assert draw_list.mesh_batches == [(0, 6, "over")]
    corners, atlas = draw_list.vertices, draw_list.atlas
    assert set(draw_list.indices) == set(range(len(corners)))
    assert (corners["x"].mean(), corners["y"].mean()) == (50, 60)
    row, column = corners["v"].mean() * atlas.shape[0], corners["u"].mean() * atlas.shape[1]
    assert list(atlas[int(row), int(column)]) == [255] * 4


def test_quads_that_are_kept_never_change():
    world, draw_list = mote.play(mote.built_in("fountain")), mote.DrawList()
    kept = []
    for frame in range(60):
        world.step()
        draw_list.collect(world)
        if frame % 7 < 4:
            kept.append((draw_list.quads["y"][1:], draw_list.quads["y"][1:].copy()))
    del draw_list
    assert len(kept[-1][0]) > 100
    assert all(np.array_equal(view, copy) for view, copy in kept)


@pytest.mark.parametrize("masks", [(0xFF, 0xFF00, 0xFF0000, 0), (0xFF0000, 0xFF00, 0xFF, 0)])
def test_pygame_gets_the_picture_of_an_opaque_film(masks):
    effect = mote.parse("""
        canvas = { size = [150, 101], background = "#405080", center = [10, 20], scale = 2 }
        emitter = [{ burst = 30, speed = 40, spread = 180, size = 9, color = "#ff402080" },
          { burst = 30, speed = 30, spread = 180, size = 14, color = "gold", blend = "add" }]""")
    world = mote.play(effect)
    expected = mote.Film(effect).shoot(world, 0.5)[..., :3].astype(int)
    whole = pygame.Surface((170, 120), 0, 32, masks)
    whole.fill("#405080")
    surface = whole.subsurface((7, 9, 150, 101))
    mote.pygame.draw(surface, world, pygame.Vector2(10 - 150 / 4, 20 - 101 / 4), zoom=2)
    got = pygame.surfarray.array3d(surface).swapaxes(0, 1)
    assert np.ptp(expected[..., 0]) > 150
    assert np.abs(got - expected).max() <= 2
    assert not surface.get_locked()


def test_pygame_draws_only_the_layers_asked_for(world, ball):
    world.play(
        ball, pygame.Vector2(2, 2), layer=3, params={"power": 4, "main": pygame.Color("red")}
    )
    surface = pygame.Surface((8, 8), 0, 32)
    mote.pygame.draw(surface, world, layers=(0, 2))
    assert surface.get_at((1, 1))[:3] == (0, 0, 0)
    mote.pygame.draw(surface, world, layers=(3, 3))
    assert surface.get_at((1, 1))[:3] == (255, 0, 0)
    with pytest.raises(ValueError, match="32-bit"):
        mote.pygame.draw(pygame.Surface((8, 8), 0, 16), world)
