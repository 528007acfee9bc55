"""The measurement of frame.cpp, from Python."""

import sys
import timeit

import mote

world = mote.World()
world.play(mote.load(sys.argv[1]))
world.advance_to(4)
draw_list = mote.DrawList()


def frame() -> int:
    world.update(1 / 60)
    draw_list.collect(world)
    return len(draw_list.quads)


best = min(timeit.repeat(frame, repeat=300, number=60)) / 60
print(f"{best * 1e6:.2f} {len(draw_list.quads)}")
