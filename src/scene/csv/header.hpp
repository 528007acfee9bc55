// Finds the header of a CSV file of particles, and with it the separator.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mote::scene {

/// `unknown` gets a warning. `ignored` is a column of `mote simulate` that cannot be placed.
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

  /// Why this unknown column is not read, with advice.
  [[nodiscard]] std::string why_unknown(std::size_t column) const;
};

/// Of the first lines, the one that names the most columns. Throws std::runtime_error.
CsvHeader find_header(std::string_view text);

}  // namespace mote::scene
