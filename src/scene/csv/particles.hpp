// Placed particles from a CSV file, as people save it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "effect/effect_data.hpp"
#include "scene/loaders.hpp"

namespace mote::scene {

struct CsvParticles {
  std::vector<PlacedParticle> particles{};
  std::vector<std::string> warnings{};
};

/// Throws std::runtime_error at the first fault, as "row 3, column 2 (y): CAUSE". `room` is what
/// the scene's other files have left of limits::kBodies.
CsvParticles read_csv_particles(std::string bytes, std::size_t room, const Loaders& loaders);

}  // namespace mote::scene
