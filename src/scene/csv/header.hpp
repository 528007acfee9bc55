// Finds the header row of a CSV file of particles, and detects the separator.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mote::scene {

/// `unknown` gets a warning. `ignored` is a column of `mote simulate` that a particle cannot take.
enum class Column : std::uint8_t {
  x,
  y,
  vx,
  vy,
  mass,
  size,
  color,
  label,
  r,
  g,
  b,
  a,
  time,
  ignored,
  unknown
};

struct CsvHeader {
  char separator = ',';
  std::vector<std::string> names{};  ///< As written.
  std::vector<Column> columns{};
  std::string_view body{};  ///< The text after the header.
  std::size_t body_line = 1;

  /// "column 3 (mass)", for an index from 0.
  [[nodiscard]] std::string describe(std::size_t column) const;

  /// The warning for an unknown column, with a suggestion.
  [[nodiscard]] std::string describe_unknown(std::size_t column) const;
};

/// Picks the line near the top that names the most known columns. Throws Error if there is none.
CsvHeader find_header(std::string_view text);

}  // namespace mote::scene
