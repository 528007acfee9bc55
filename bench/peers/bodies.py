"""Times a step of REBOUND, and prints its best nanoseconds for each body, and their number.

usage: bodies.py direct|tree BODIES

REBOUND is under the GPL, so it runs as a program of its own.
"""

import math
import random
import sys
import time

import rebound

RADIUS = 500.0


def morton(place: tuple[float, float]) -> int:
    x, y = (int((value / RADIUS + 1) * 511) for value in place)
    return sum((x >> bit & 1) << 2 * bit | (y >> bit & 1) << 2 * bit + 1 for bit in range(10))


def main(method: str, count: int) -> None:
    simulation = rebound.Simulation()
    simulation.integrator = "leapfrog"
    simulation.dt = 1e-6
    simulation.softening = RADIUS / 100
    if method == "tree":
        simulation.root_size = 2.02 * RADIUS
        simulation.gravity = "tree"
        simulation.opening_angle2 = 0.25

    random.seed(1)
    polar = ((RADIUS * math.sqrt(random.random()), math.tau * random.random()) for _ in range(count))
    # Its tree is more than twice as fast on bodies that are in order.
    for x, y in sorted(((r * math.cos(a), r * math.sin(a)) for r, a in polar), key=morton):
        simulation.add(m=1 / count, x=x, y=y)

    best = math.inf
    for _ in range(5):
        start = time.process_time()
        simulation.steps(1)
        best = min(best, time.process_time() - start)
    print("result", best / simulation.N * 1e9, simulation.N)


main(sys.argv[1], int(sys.argv[2]))
