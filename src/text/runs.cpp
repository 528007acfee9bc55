#include "text/runs.hpp"

#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <cstdint>
#include <memory>

#include "base/error.hpp"

namespace mote::text {
namespace {

void check(UErrorCode status) {
  if (status <= U_ZERO_ERROR) return;
  throw Error(std::string("the text cannot be laid out: ") + u_errorName(status));
}

std::u16string printable(std::string_view utf8) {
  constexpr UChar32 kReplacement = 0xfffd;
  std::u16string text(utf8.size(), u' ');
  const auto size = static_cast<std::int32_t>(utf8.size());
  std::int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8WithSub(text.data(), size, &length, utf8.data(), size, kReplacement, nullptr,
                       &status);
  check(status);
  text.resize(static_cast<std::size_t>(length));
  std::replace_if(
      text.begin(), text.end(),
      [](char16_t unit) { return u_iscntrl(unit) != 0 && u_charType(unit) != U_FORMAT_CHAR; },
      u' ');
  return text;
}

/// For each UTF-16 unit. Marks, digits and punctuation take the script of the letters before them,
/// or at the start, of those after.
std::vector<UScriptCode> resolve_scripts(const Line& line) {
  std::vector<UScriptCode> scripts;
  UScriptCode current = USCRIPT_COMMON;
  for (std::size_t i = 0; i < line.text.size(); ++i) {
    UErrorCode status = U_ZERO_ERROR;
    const UScriptCode own = uscript_getScript(static_cast<UChar32>(line.at(i)), &status);
    if (own > USCRIPT_INHERITED && own != USCRIPT_UNKNOWN) {
      if (current == USCRIPT_COMMON) std::fill(scripts.begin(), scripts.end(), own);
      current = own;
    }
    scripts.push_back(current);
  }
  return scripts;
}

}  // namespace

char32_t Line::at(std::size_t offset) const {
  const char32_t unit = text[offset];
  if (unit < 0xd800 || unit >= 0xdc00) return unit;
  return 0x10000 + ((unit - 0xd800) << 10) + (char32_t{text[offset + 1]} - 0xdc00);
}

Line split_into_runs(std::string_view utf8) {
  Line line{printable(utf8), {}};
  const std::vector<UScriptCode> scripts = resolve_scripts(line);
  const auto script_at = [&](int offset) { return scripts[static_cast<std::size_t>(offset)]; };

  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<UBiDi, void (*)(UBiDi*)> bidi(ubidi_open(), ubidi_close);
  ubidi_setPara(bidi.get(), line.text.data(), static_cast<std::int32_t>(line.text.size()),
                UBIDI_DEFAULT_LTR, nullptr, &status);
  const std::int32_t count = ubidi_countRuns(bidi.get(), &status);
  check(status);

  for (std::int32_t i = 0; i < count; ++i) {
    std::int32_t start = 0;
    std::int32_t length = 0;
    const bool right_to_left = ubidi_getVisualRun(bidi.get(), i, &start, &length) == UBIDI_RTL;
    const auto first = static_cast<std::ptrdiff_t>(line.runs.size());
    for (int at = start; at < start + length; ++at) {
      if (at == start || script_at(at) != script_at(at - 1)) {
        line.runs.push_back({at, 0, right_to_left, uscript_getShortName(script_at(at))});
      }
      ++line.runs.back().length;
    }
    if (right_to_left) std::reverse(line.runs.begin() + first, line.runs.end());
  }
  return line;
}

}  // namespace mote::text
