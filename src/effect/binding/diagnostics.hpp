// Collects the reader's errors and warnings, and converts them to public diagnostics.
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

/// Sorts by location, and stops after limits::kErrors errors. An error in a setting is attributed
/// to that entry of `settings`, if they are given.
std::vector<Diagnostic> to_diagnostics(Errors errors, std::string_view file,
                                       const std::vector<std::string>& settings);

/// The result of a load that ended with this error.
LoadResult make_failed_result(const Error& error, std::string_view file);

}  // namespace mote::binding
