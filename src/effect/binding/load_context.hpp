// What the loaders of a scene's files share.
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
  std::vector<Path> bad;  ///< The values that are known to be at fault.
  ImageBudget budget{};
  std::vector<Problem> problems{};

  /// Whether nothing is at fault in this value, or in a table around it as a whole.
  [[nodiscard]] bool is_valid(const Path& path) const;

  void warn(Path path, std::string cause) {
    problems.push_back({std::move(path), std::move(cause), true});
  }

  /// Reports an error at `path`, unless that value already has one.
  void reject(Path path, const char* cause);

  /// Calls `load`, and lays its error on the key at `path`. Returns whether there was none.
  template <class Load>
  bool attempt(const Path& path, const Load& load) {
    return note(path, catch_error(load));
  }

  /// Lays the error, if there is one, on the key at `path`. Returns whether there is none.
  bool note(const Path& path, std::optional<std::string> error);
};

/// The way to a key of the table at `path`.
Path operator/(Path path, const char* key);

/// For a loader that has no fonts: reports `cause` at every key that needs one.
void reject_text(const EffectData& effect, const char* cause, LoadContext& context);

}  // namespace mote::binding
