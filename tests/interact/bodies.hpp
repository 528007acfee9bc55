// Sets of bodies for the solvers, and a plain sum of their gravity in doubles.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <random>
#include <vector>

#include "interact/body_arrays.hpp"

namespace mote::test {

using namespace interact;

struct Bodies {
  void add(double at_x, double at_y, double own_mass = 1, double own_radius = 1) {
    x.push_back(static_cast<float>(at_x));
    y.push_back(static_cast<float>(at_y));
    mass.push_back(static_cast<float>(own_mass));
    radius.push_back(static_cast<float>(own_radius));
    ++count;
  }

  /// No body may be added after this.
  BodyArrays bodies() {
    for (std::vector<float>* column : {&x, &y, &mass, &radius, &ax, &ay}) {
      column->resize(count + kArrayPadding);
    }
    return {.count = count,
            .x = x.data(),
            .y = y.data(),
            .mass = mass.data(),
            .radius = radius.data(),
            .ax = ax.data(),
            .ay = ay.data()};
  }

  /// The acceleration of one body for G = 1, and the magnitude of its potential.
  std::array<double, 3> exact(std::size_t i, double softening) const {
    std::array<double, 3> sum{};
    for (std::size_t j = 0; j < count; ++j) {
      const double dx = double{x[j]} - x[i];
      const double dy = double{y[j]} - y[i];
      const double distance = std::sqrt(dx * dx + dy * dy + softening * softening);
      if (j == i || distance == 0) continue;
      const double pull = mass[j] / (distance * distance * distance);
      sum = {sum[0] + dx * pull, sum[1] + dy * pull, sum[2] + mass[j] / distance};
    }
    return sum;
  }

  /// The relative errors of ax and ay in about `samples` bodies, in order of size.
  std::vector<double> errors(double softening, std::size_t samples) const {
    std::vector<double> found;
    for (std::size_t i = 0; i < count; i += std::max<std::size_t>(count / samples, 1)) {
      const std::array<double, 3> a = exact(i, softening);
      found.push_back(std::hypot(ax[i] - a[0], ay[i] - a[1]) / std::hypot(a[0], a[1]));
    }
    std::sort(found.begin(), found.end());
    return found;
  }

  std::size_t count = 0;
  std::vector<float> x, y, mass, radius, ax, ay;
};

/// Bodies about the origin, each at the distance that `radius_at` gives for a uniform number.
template <class Radius>
Bodies round_bodies(std::size_t count, Radius radius_at) {
  std::mt19937 engine(7);
  std::uniform_real_distribution<double> unit;
  Bodies bodies;
  for (std::size_t i = 0; i < count; ++i) {
    const double radius = radius_at(unit(engine));
    const double angle = 2 * std::numbers::pi * unit(engine);
    bodies.add(radius * std::cos(angle), radius * std::sin(angle));
  }
  return bodies;
}

/// Of radius 500.
inline Bodies even_disc(std::size_t count) {
  return round_bodies(count, [](double u) { return 500 * std::sqrt(u); });
}

/// Plummer's profile: half lie within 2 px, and a few beyond 200.
inline Bodies tight_cluster(std::size_t count) {
  return round_bodies(count, [](double u) { return 2 * std::sqrt(u / (1 - u)); });
}

}  // namespace mote::test
