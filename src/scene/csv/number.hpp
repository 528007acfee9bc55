// Parses numbers as spreadsheets write them in any country, independent of the locale.
#pragma once

#include <optional>
#include <string_view>

namespace mote::scene {

struct CsvNumber {
  double value = 0;  ///< Finite.
  char mark = 0;     ///< The decimal mark that its spelling implies: '.', ',' or none.

  /// For an ambiguous number such as "1,234": its value if the mark is a thousands separator.
  std::optional<double> if_thousands{};
};

/// Takes 1234.5, 1.2345e3, 1234,5, 1,234.5, 1.234,5, 1 234,5 and 1'234.5, with any sign.
std::optional<CsvNumber> parse_csv_number(std::string_view cell);

}  // namespace mote::scene
