#include "scene/csv/number.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "scene/parse_number.hpp"

namespace mote::scene {
namespace {

constexpr std::string_view kMinusSign = "\u2212";
constexpr std::string_view kGroupMarks[] = {",", ".", " ", "'", "\u00a0", "\u202f", "\u2019"};

std::size_t count_digits(std::string_view text) {
  std::size_t count = 0;
  while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
  return count;
}

std::optional<double> parse_plain(std::string_view text) {
  const std::optional<double> value = parse_number(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

/// Parses a number with either decimal mark, or none, and no thousands separators.
std::optional<CsvNumber> parse_ungrouped(std::string_view text) {
  const std::size_t whole = count_digits(text);
  const char mark =
      whole < text.size() && (text[whole] == '.' || text[whole] == ',') ? text[whole] : '\0';
  if (whole == 0 && mark == 0) return std::nullopt;
  const std::optional<double> value =
      mark == ',' ? parse_plain(std::string(text).replace(whole, 1, 1, '.')) : parse_plain(text);
  if (!value) return std::nullopt;
  return CsvNumber{*value, mark};
}

/// Parses a number with thousands separators, and optionally a different decimal mark.
std::optional<CsvNumber> parse_grouped(std::string_view text) {
  const std::size_t lead = count_digits(text);
  if (lead == 0 || lead > 3 || text[0] == '0') return std::nullopt;
  std::string digits(text.substr(0, lead));
  text.remove_prefix(lead);
  const auto* mark = std::find_if(std::begin(kGroupMarks), std::end(kGroupMarks),
                                  [&](std::string_view one) { return text.starts_with(one); });
  if (mark == std::end(kGroupMarks)) return std::nullopt;
  while (text.starts_with(*mark)) {
    text.remove_prefix(mark->size());
    if (count_digits(text) != 3) return std::nullopt;
    digits += text.substr(0, 3);
    text.remove_prefix(3);
  }
  std::optional<CsvNumber> number = parse_ungrouped(digits.append(text));
  if (number && *mark == ",") number->mark = '.';
  if (number && *mark == ".") number->mark = ',';
  return number;
}

}  // namespace

std::optional<CsvNumber> parse_csv_number(std::string_view cell) {
  const bool negative = cell.starts_with('-') || cell.starts_with(kMinusSign);
  if (negative || cell.starts_with('+')) {
    cell.remove_prefix(cell.starts_with(kMinusSign) ? kMinusSign.size() : 1);
  }
  std::optional<CsvNumber> number = parse_ungrouped(cell);
  if (!number) {
    number = parse_grouped(cell);
  } else if (const std::size_t whole = count_digits(cell);
             number->mark != 0 && whole >= 1 && whole <= 3 && cell[0] != '0' &&
             cell.size() == whole + 4 && count_digits(cell.substr(whole + 1)) == 3) {
    number->if_thousands = std::round(number->value * (negative ? -1000 : 1000));
  }
  if (number && negative) number->value = -number->value;
  return number;
}

}  // namespace mote::scene
