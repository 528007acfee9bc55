// Splits CSV text into rows of cells: RFC 4180, with any separator and any line endings.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace mote::scene {

/// Removes spaces, tabs and no-break spaces from both ends.
std::string_view trim_cell(std::string_view text);

class CsvRows {
 public:
  /// `line` is the line number at which `text` starts, from 1.
  CsvRows(std::string_view text, char separator, std::size_t line = 1)
      : rest_(text), separator_(separator), next_line_(line) {}

  /// Moves to the next row that is not empty. False at the end.
  bool next();

  /// Unquoted, and trimmed outside the quotes. Valid until next().
  [[nodiscard]] const std::vector<std::string_view>& cells() const { return cells_; }

  /// The number of cells, not counting empty ones at the end.
  [[nodiscard]] std::size_t width() const { return width_; }

  /// The line on which the row starts.
  [[nodiscard]] std::size_t line() const { return line_; }

  /// Null, or the quoting error in the last cell, at which parsing of the row stopped.
  [[nodiscard]] const char* quote_error() const { return quote_error_; }

  /// The text after the row.
  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  void read_row();
  std::string_view take_cell();
  std::string_view take_plain();
  std::string_view take_quoted();

  std::string_view rest_;
  char separator_;
  std::size_t next_line_;
  std::size_t line_ = 0;
  std::size_t width_ = 0;
  const char* quote_error_ = nullptr;
  std::vector<std::string_view> cells_;
  std::deque<std::string> unescaped_;  ///< Storage for cells that had escaped quotes.
};

/// The number of line ends, of any kind.
std::size_t count_line_ends(std::string_view text);

}  // namespace mote::scene
