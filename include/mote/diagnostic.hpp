// The result of loading or building an effect, with its errors and warnings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mote/api.h"
#include "mote/effect.hpp"

namespace mote {

struct Diagnostic {
  enum class Severity { error, warning };

  Severity severity = Severity::error;
  std::string file;  ///< Or the invalid setting, as "--set PATH=VALUE". Empty for a builder.
  int line = 0;      ///< From 1; 0 if there is no position in a file.
  int column = 0;    ///< From 1, in characters.
  std::string key;   ///< Such as "emitter.sparks.rate"; may be empty.
  std::string cause;
};

/// Formats one line, "file:line:column: key: cause", with control characters escaped.
MOTE_API std::string to_string(const Diagnostic& diagnostic);

struct LoadResult {
  std::optional<Effect> effect;         ///< Empty if there is any error.
  std::vector<Diagnostic> diagnostics;  ///< Errors and warnings, in source order.
};

}  // namespace mote
