#include "scene/csv/rows.hpp"

namespace mote::scene {

std::string_view trim_cell(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\xc2\xa0";
  const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
  while (!text.empty()) {
    if (is_blank(text.front())) {
      text.remove_prefix(1);
    } else if (is_blank(text.back())) {
      text.remove_suffix(1);
    } else if (text.starts_with(kNoBreakSpace)) {
      text.remove_prefix(kNoBreakSpace.size());
    } else if (text.ends_with(kNoBreakSpace)) {
      text.remove_suffix(kNoBreakSpace.size());
    } else {
      break;
    }
  }
  return text;
}

std::size_t count_line_ends(std::string_view text) {
  std::size_t count = 0;
  char previous = 0;
  for (const char c : text) {
    if (c == '\r' || (c == '\n' && previous != '\r')) ++count;
    previous = c;
  }
  return count;
}

bool CsvRows::next() {
  while (!rest_.empty()) {
    read_row();
    if (width_ > 0 || quote_error_ != nullptr) return true;
  }
  return false;
}

void CsvRows::read_row() {
  cells_.clear();
  unescaped_.clear();
  width_ = 0;
  quote_error_ = nullptr;
  line_ = next_line_++;
  while (true) {
    cells_.push_back(take_cell());
    if (!trim_cell(cells_.back()).empty()) width_ = cells_.size();
    if (quote_error_ != nullptr || !rest_.starts_with(separator_)) break;
    rest_.remove_prefix(1);
  }
  if (rest_.starts_with('\r')) rest_.remove_prefix(1);
  if (rest_.starts_with('\n')) rest_.remove_prefix(1);
}

std::string_view CsvRows::take_cell() {
  const std::string_view start = rest_;
  const std::string_view plain = take_plain();
  if (!plain.starts_with('"')) return plain;
  rest_ = start.substr(start.find('"') + 1);
  return take_quoted();
}

std::string_view CsvRows::take_plain() {
  std::size_t end = 0;
  for (const char c : rest_) {
    if (c == separator_ || c == '\n' || c == '\r') break;
    ++end;
  }
  const std::string_view cell = rest_.substr(0, end);
  rest_.remove_prefix(end);
  return trim_cell(cell);
}

std::string_view CsvRows::take_quoted() {
  std::size_t end = rest_.find('"');
  while (end != std::string_view::npos && rest_.substr(end).starts_with("\"\"")) {
    end = rest_.find('"', end + 2);
  }
  if (end == std::string_view::npos) {
    quote_error_ = "its quote is never closed";
    return {};
  }
  const std::string_view cell = rest_.substr(0, end);
  next_line_ += count_line_ends(cell);
  rest_.remove_prefix(end + 1);
  if (!take_plain().empty())
    quote_error_ = "text follows its closing quote; double any quote in a cell";
  if (cell.find('"') == std::string_view::npos) return cell;

  std::string& text = unescaped_.emplace_back();
  for (std::size_t i = 0; i < cell.size(); i += cell[i] == '"' ? 2U : 1U) text += cell[i];
  return text;
}

}  // namespace mote::scene
