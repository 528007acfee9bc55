// Faults as the reader finds them, and how they become the public diagnostics.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "mote/diagnostic.hpp"

namespace mote::binding {

using Errors = std::vector<Error>;

/// Throws an Error of the kind `scene`, for input that cannot be read any further.
[[noreturn]] void fail_at(SourceLocation location, std::string key, std::string cause);

/// Not counting warnings.
std::size_t count_errors(const Errors& errors);

/// In order of place, and cut off after limits::kErrors errors. A fault in a setting is laid on
/// that one of `settings`, if they are given.
std::vector<Diagnostic> to_diagnostics(Errors errors, std::string_view file,
                                       const std::vector<std::string>& settings);

/// The result of a load that ended with this error.
LoadResult make_failed_result(const Error& error, std::string_view file);

}  // namespace mote::binding
