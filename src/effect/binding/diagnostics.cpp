#include "effect/binding/diagnostics.hpp"

#include <algorithm>
#include <utility>

#include "base/heap_sort.hpp"
#include "effect/limits.hpp"

namespace mote {
namespace {

/// Keeps a message to one line, and a file's contents from steering the terminal.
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

namespace scene {

void refuse(Place place, std::string key, std::string cause) {
  throw Refusal{{place, std::move(key), std::move(cause)}};
}

std::size_t count_errors(const Faults& faults) {
  return static_cast<std::size_t>(std::count_if(faults.begin(), faults.end(),
                                                [](const Fault& fault) { return !fault.warning; }));
}

std::vector<Diagnostic> to_diagnostics(Faults faults, std::string_view file,
                                       const std::vector<std::string>& settings) {
  using Severity = Diagnostic::Severity;
  std::vector<Fault*> order;
  order.reserve(faults.size());
  for (Fault& fault : faults) order.push_back(&fault);
  heap_sort(order, [](const Fault* a, const Fault* b) {
    return a->place == b->place ? a < b : a->place < b->place;
  });
  std::vector<Diagnostic> diagnostics;
  std::size_t errors = 0;
  for (Fault* const next : order) {
    Fault& fault = *next;
    if (!fault.warning && ++errors > limits::kErrors) {
      diagnostics.push_back({Severity::error, std::string(file), 0, 0, "",
                             "stopped after " + std::to_string(limits::kErrors) + " errors"});
      break;
    }
    const auto setting = static_cast<std::size_t>(fault.place.setting);
    const bool in_setting = setting > 0 && !settings.empty();
    diagnostics.push_back({fault.warning ? Severity::warning : Severity::error,
                           in_setting ? "--set " + settings[setting - 1] : std::string(file),
                           fault.place.line, fault.place.column, std::move(fault.key),
                           std::move(fault.cause)});
  }
  return diagnostics;
}

}  // namespace scene
}  // namespace mote
