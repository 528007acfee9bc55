#include "effect/binding/diagnostics.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/heap_sort.hpp"
#include "effect/limits.hpp"

namespace mote {
namespace {

/// Keeps a message on one line, and keeps a file's contents from sending terminal escapes.
std::string escape_controls(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool upper_control = text[i] == '\xc2' && i + 1 < text.size() &&
                               (static_cast<unsigned char>(text[i + 1]) & 0xe0) == 0x80;
    if (upper_control) ++i;  // U+0080 to U+009F
    const auto byte = static_cast<unsigned char>(text[i]);
    if (byte == '\n') {
      escaped += "\\n";
    } else if (byte < 0x20 || byte == 0x7f || upper_control) {
      escaped += {'\\', 'x', kDigits[byte / 16U], kDigits[byte % 16U]};
    } else {
      escaped += text[i];
    }
  }
  return escaped;
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic) {
  std::string text = diagnostic.file;
  if (diagnostic.line > 0) {
    text += ':' + std::to_string(diagnostic.line);
    if (diagnostic.column > 0) text += ':' + std::to_string(diagnostic.column);
  }
  if (!text.empty()) text += ": ";
  if (diagnostic.severity == Diagnostic::Severity::warning) text += "warning: ";
  if (!diagnostic.key.empty()) text += diagnostic.key + ": ";
  return escape_controls(text + diagnostic.cause);
}

namespace binding {

void fail_at(SourceLocation location, std::string key, std::string cause) {
  throw_or_abort(Error(location, std::move(key), std::move(cause)));
}

std::size_t count_errors(const Errors& errors) {
  return static_cast<std::size_t>(std::count_if(
      errors.begin(), errors.end(), [](const Error& error) { return !error.is_warning(); }));
}

std::vector<Diagnostic> to_diagnostics(Errors errors, std::string_view file,
                                       const std::vector<std::string>& settings) {
  using Severity = Diagnostic::Severity;
  std::vector<Error*> order;
  order.reserve(errors.size());
  for (Error& error : errors) order.push_back(&error);
  heap_sort(order, [](const Error* a, const Error* b) {
    return a->location == b->location ? a < b : a->location < b->location;
  });
  std::vector<Diagnostic> diagnostics;
  std::size_t error_count = 0;
  for (Error* const next : order) {
    Error& error = *next;
    if (!error.is_warning() && ++error_count > limits::kErrors) {
      diagnostics.push_back({Severity::error, std::string(file), 0, 0, "",
                             "stopped after " + std::to_string(limits::kErrors) + " errors"});
      break;
    }
    const auto setting = static_cast<std::size_t>(error.location.setting);
    const bool in_setting = setting > 0 && !settings.empty();
    diagnostics.push_back({error.is_warning() ? Severity::warning : Severity::error,
                           in_setting ? "--set " + settings[setting - 1] : std::string(file),
                           error.location.line, error.location.column, std::move(error.key),
                           std::move(error.cause)});
  }
  return diagnostics;
}

LoadResult make_failed_result(const Error& error, std::string_view file) {
  return {std::nullopt, to_diagnostics({error}, file, {})};
}

}  // namespace binding
}  // namespace mote
