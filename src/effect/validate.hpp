#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/error.hpp"
#include "effect/capacity.hpp"
#include "effect/schema.hpp"

namespace mote {

/// The path to a value: keys and list indices, as in {"emitter", 1, "rate"}.
using Path = std::vector<std::variant<std::string, std::size_t>>;

struct Problem {
  Path path;
  std::string cause;
  bool warning = false;  ///< The effect can be played, but probably not as intended.
};

/// Whether `path` leads to one of `values`, or into it.
bool is_within(const Path& path, const std::vector<Path>& values);

/// Why a number is outside these limits, as in "must be at least 0, not -1". Empty if it is not.
std::string number_error(double value, const Limits& limits);

std::string upside_down_error(Range range);

/// "has 70 parameters; the limit is 64", where `what` is " parameters".
std::string count_error(std::size_t count, std::size_t limit, const char* what);

/// The path of an emitter's shape, or of its goal's.
Path shape_path(std::size_t emitter, bool of_goal);

/// Finds every error and warning. `effect` is not changed, though the schema needs it mutable.
/// `rejected` lists the values that a reader has already reported; problems that follow from them
/// are left out. After more than limits::kErrors errors it stops, and the rest is unchecked.
std::vector<Problem> validate(EffectData& effect, std::vector<Path> rejected = {});

/// Whether validate() finds no error, so that make_effect() may take it.
bool passes_validation(EffectData& effect);

// Validation for a reader that must be quick, and needs only the first error.

/// Checks the value of a key that holds no table.
Failure check_value(const Key& key);

/// Checks all else, for an effect whose values have each passed that. Unless there is an error, it
/// sets `capacities`.
std::optional<Problem> find_rule_error(EffectData& effect, Capacities& capacities);

}  // namespace mote
