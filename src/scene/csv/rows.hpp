// CSV text as rows of cells: RFC 4180, with any separator and any line ends.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace mote::scene {

/// Without the spaces, tabs and no-break spaces at its ends.
std::string_view without_blanks(std::string_view text);

class CsvRows {
 public:
  /// `line` is that of the start of `text`, from 1.
  CsvRows(std::string_view text, char separator, std::size_t line = 1)
      : rest_(text), separator_(separator), next_line_(line) {}

  /// Moves to the next row that is not empty. False at the end.
  bool next();

  /// Without their quotes and the blanks outside these. Valid until next().
  [[nodiscard]] const std::vector<std::string_view>& cells() const { return cells_; }

  /// Not counting the empty cells at the end.
  [[nodiscard]] std::size_t width() const { return width_; }

  /// The line on which the row starts.
  [[nodiscard]] std::size_t line() const { return line_; }

  /// Null, or what is wrong with the quotes of the last cell, at which the row was given up.
  [[nodiscard]] const char* flaw() const { return flaw_; }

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
  const char* flaw_ = nullptr;
  std::vector<std::string_view> cells_;
  std::deque<std::string> unescaped_;  ///< The cells that differ from their text in the file.
};

/// The number of line ends, of any kind.
std::size_t count_line_ends(std::string_view text);

}  // namespace mote::scene
