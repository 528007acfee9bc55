#pragma once

#include <string>
#include <variant>
#include <vector>

#include "effect/effect_data.hpp"

namespace mote {

/// The way to a value: keys and list indices, as in {"emitter", 1, "rate"}.
using Path = std::vector<std::variant<std::string, std::size_t>>;

struct Problem {
  Path path;
  std::string cause;
  bool warning = false;  ///< The effect can be played, but hardly does what its author meant.
};

/// Everything that is wrong with an effect. It is left unchanged; the schema binds mutable members.
/// `unread` are the values that a reader has already refused. What follows from them is left out.
std::vector<Problem> validate(EffectData& effect, std::vector<Path> unread = {});

}  // namespace mote
