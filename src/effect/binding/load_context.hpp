// State that the loaders of a scene's files share.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "effect/binding/catch_error.hpp"
#include "effect/effect_data.hpp"
#include "effect/image/image_budget.hpp"
#include "effect/validate.hpp"

namespace mote::binding {

struct LoadContext {
  std::vector<Path> invalid;  ///< The paths of values that have errors.
  ImageBudget budget{};
  std::vector<Problem> problems{};

  /// Whether there is no error in this value, inside it, or on an enclosing table as a whole.
  [[nodiscard]] bool is_valid(const Path& path) const;

  void warn(Path path, std::string cause) {
    problems.push_back({std::move(path), std::move(cause), true});
  }

  /// Reports an error at `path`, unless that value already has one.
  void reject(Path path, const char* cause);

  /// Calls `load`, and reports any error at `path`. Returns whether it succeeded.
  template <class Load>
  bool try_load(const Path& path, const Load& load) {
    return record(path, catch_error(load));
  }

  /// Reports the error, if there is one, at `path`. Returns true if there is none.
  bool record(const Path& path, Failure error);
};

/// Appends a key to a path.
Path operator/(Path path, const char* key);

/// For a loader that has no fonts: reports `cause` at every key that needs one.
void reject_text(const EffectData& effect, const char* cause, LoadContext& context);

}  // namespace mote::binding
