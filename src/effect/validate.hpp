#pragma once

#include <string>
#include <variant>
#include <vector>

#include "effect/effect_data.hpp"

namespace mote {

/// The path to a value: keys and list indices, as in {"emitter", 1, "rate"}.
using Path = std::vector<std::variant<std::string, std::size_t>>;

struct Problem {
  Path path;
  std::string cause;
  bool warning = false;  ///< The effect can be played, but probably not as intended.
};

/// Finds every error and warning. `effect` is not changed, though the schema needs it mutable.
/// `rejected` lists the values that a reader has already reported; problems that follow from them
/// are left out.
std::vector<Problem> validate(EffectData& effect, std::vector<Path> rejected = {});

}  // namespace mote
