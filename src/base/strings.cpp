#include "base/strings.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <locale>
#include <numeric>
#include <sstream>

namespace mote {
namespace {

constexpr std::size_t kMaxQuoteBytes = 60;

/// The Damerau-Levenshtein distance: insertions, deletions, substitutions and adjacent swaps.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> above(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, replace});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string format_number(double number) {
  if (std::isnan(number)) return "nan";
#ifdef __EMSCRIPTEN__  // it has no locales, and iostreams would be larger than the engine
  char text[32];
  std::snprintf(text, sizeof text, "%.12g", number);
  return text;
#else
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(12);
  text << number;
  return text.str();
#endif
}

std::string shorten(std::string_view text) {
  if (text.size() <= kMaxQuoteBytes) return std::string(text);
  std::size_t cut = kMaxQuoteBytes;
  while (cut > 0 && (static_cast<unsigned char>(text[cut]) & 0xc0) == 0x80)
    --cut;  // UTF-8 boundary
  return std::string(text.substr(0, cut)) + "...";
}

std::string quote(std::string_view text) { return '"' + shorten(text) + '"'; }

const std::string* closest_match(std::string_view word, const std::vector<std::string>& known) {
  const std::string typed = lower_case(word.substr(0, kMaxQuoteBytes));
  const std::string* found = nullptr;
  std::size_t best = typed.size() / 2 + 1;
  for (const std::string& candidate : known) {
    const std::string other = lower_case(candidate.substr(0, kMaxQuoteBytes));
    std::size_t distance = edit_distance(typed, other);
    // A prefix such as "life" matches "lifetime" better than its edit distance suggests.
    const bool prefix = other.starts_with(typed) || typed.starts_with(other);
    if (prefix && std::min(typed.size(), other.size()) >= 3) {
      distance = std::min<std::size_t>(distance, 1);
    }
    if (distance < best) {
      best = distance;
      found = &candidate;
    }
  }
  return found;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& known) {
  const std::string* meant = closest_match(word, known);
  return meant != nullptr ? "; did you mean " + quote(*meant) + "?" : "";
}

std::string alternatives(const std::vector<std::string>& words) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 < words.size() ? ", " : " or ";
    text += words[i];
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

bool equals_ignore_case(std::string_view a, std::string_view b) {
  return a.size() == b.size() && lower_case(a) == lower_case(b);
}

std::string_view trim(std::string_view text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

}  // namespace mote
