"""Plots a comet's orbit and its energy, which passes between two kinds while their sum holds.

usage: python orbit_energy.py [PICTURE.png]
"""

import sys

import matplotlib.pyplot as plt
import numpy as np

import mote

# In astronomical units, years and masses of the Sun, G is 4 pi squared.
SYSTEM = mote.parse("""
gravitational_constant = 39.478
step_rate = 3600
[gravitation]
[[emitter]]
particle = [
  { position = [0, 0], mass = 1 },
  { position = [0.4, 0], velocity = [0, -12.6], mass = 0.001 },
]
""")
COMET = 1

world = mote.play(SYSTEM)
years = np.arange(0, 3, 1 / 360)
rows = []
for year in years:
    world.advance_to(year)
    bodies, sums = world.particles(SYSTEM), world.mechanics(SYSTEM)
    x, y = bodies.x, bodies.y
    rows.append((x[COMET] - x[0], y[COMET] - y[0], sums.kinetic_energy, sums.potential_energy))
x, y, kinetic, potential = np.transpose(rows)
total = kinetic + potential

figure, (orbit, energy) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
orbit.plot(x, -y)  # mote's y points down
orbit.plot(0, 0, "o", color="gold")
orbit.set(aspect="equal", xlabel="AU", ylabel="AU", title="The orbit")
for values, label in (kinetic, "kinetic"), (potential, "potential"), (total, "total"):
    energy.plot(years, values, label=label)
energy.set(
    xlabel="years", ylabel="solar masses \N{MULTIPLICATION SIGN} AU² / year²", title="Its energy"
)
energy.legend(loc="lower right")

print(f"The total changes by {np.ptp(total) / abs(total[0]):.1e} of itself.")
if len(sys.argv) > 1:
    figure.savefig(sys.argv[1])
else:
    plt.show()
