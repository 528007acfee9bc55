"""Draws a world into a pygame surface."""

from collections.abc import Sequence
from functools import lru_cache

import pygame

from mote._native import DrawList, Effect, Film, World

__all__ = ["draw"]

_RGB_MASKS = (0xFF, 0xFF00, 0xFF0000)


@lru_cache(maxsize=4)
def _film(size: tuple[int, int], zoom: float, post: Effect | None, threads: int) -> Film:
    return Film(post, size, scale=zoom, transparent=True, threads=threads)


_draw_list = DrawList()


def draw(
    surface: pygame.Surface,
    world: World,
    camera: Sequence[float] | pygame.Vector2 = (0, 0),
    *,
    zoom: float = 1,
    layers: tuple[float, float] | None = None,
    post: Effect | None = None,
    threads: int = 1,
) -> None:
    """Blends the world's particles over an opaque 32-bit surface, such as the screen.

    `camera` is the position in the world of the surface's top left corner. `layers` is (lowest,
    highest), to draw between your own sprites. `post` is an effect whose bloom or palette applies.
    """
    masks = tuple(mask & 0xFFFFFFFF for mask in surface.get_masks()[:3])
    if surface.get_bitsize() != 32 or masks not in (_RGB_MASKS, _RGB_MASKS[::-1]):
        raise ValueError("the surface must have 32-bit RGB or BGR pixels; see Surface.convert(32)")
    _draw_list.collect(world, zoom=zoom, layers=layers)
    width, height = surface.get_size()
    if width == 0 or height == 0 or not _draw_list.batches:
        return
    center = (camera[0] + width / zoom / 2, camera[1] + height / zoom / 2)
    pixels = pygame.surfarray.pixels2d(surface).T
    film = _film((width, height), zoom, post, threads)
    film.draw_over(_draw_list, center, pixels, blue_first=masks != _RGB_MASKS)
