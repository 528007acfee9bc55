// Colours as a scene file writes them, for parameters and tints.

#include "capi/internal.hpp"
#include "effect/binding/colors.hpp"

extern "C" bool web_parse_color(const char* text, mote_color* color) {
  const std::optional<mote::Color> parsed = mote::binding::parse_color(text);
  if (parsed) *color = mote::capi::to_c(*parsed);
  return parsed.has_value();
}
