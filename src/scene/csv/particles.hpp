// Reads placed particles from a CSV file.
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

/// Throws Error at the first error, as "row 3, column 2 (y): CAUSE". `max_rows` is what the scene's
/// other files have left of limits::kBodies.
CsvParticles read_csv_particles(std::string bytes, std::size_t max_rows, const Loaders& loaders);

}  // namespace mote::scene
