#include "scene/csv/header.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "scene/csv/number.hpp"
#include "scene/csv/rows.hpp"

namespace mote::scene {
namespace {

constexpr std::size_t kLinesSearched = 100;
constexpr std::size_t kBytesSearched = std::size_t{1} << 16;  // from the start of each line

/// In the order of Column.
constexpr std::string_view kNames[] = {"x",     "y", "vx", "vy", "mass", "size", "color",
                                       "label", "r", "g",  "b",  "a",    "time"};
constexpr std::string_view kSimulatedOnly[] = {"emitter",  "id",       "age",
                                               "lifetime", "rotation", "frame"};

std::vector<std::string> main_names() {
  return {kNames, kNames + static_cast<std::size_t>(Column::label) + 1};
}

/// Normalises "# V_x" to "vx". Numerical programs mark a header with a hash.
std::string normalize_name(std::string_view cell) {
  std::string name = lower_case(trim_cell(cell));
  std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '#'; });
  return name == "colour" ? "color" : name;
}

Column column_named(std::string_view cell) {
  const std::string name = normalize_name(cell);
  const auto* found = std::find(std::begin(kNames), std::end(kNames), name);
  if (found != std::end(kNames)) return static_cast<Column>(found - kNames);
  return std::count(std::begin(kSimulatedOnly), std::end(kSimulatedOnly), name) > 0
             ? Column::ignored
             : Column::unknown;
}

std::string_view after_line(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return text;
}

/// The separator that Excel's "sep=;" line declares, or else the usual candidates.
std::string_view candidate_separators(std::string_view text) {
  if (text.starts_with('"')) text.remove_prefix(1);
  const bool declared = lower_case(text.substr(0, 4)) == "sep=" && text.size() > 4 &&
                        text.find_first_of("\"\r\n", 4) != 4;
  return declared ? text.substr(4, 1) : ",;\t|";
}

/// r, g, b and a count only as a full set, and the other extra columns only in the output of `mote
/// simulate`.
void resolve_extra_columns(CsvHeader& header) {
  const auto has = [&](std::string_view name) {
    return std::any_of(header.names.begin(), header.names.end(),
                       [&](const std::string& cell) { return normalize_name(cell) == name; });
  };
  const bool simulated = has("time") && has("emitter") && has("id");
  const bool channels = has("r") && has("g") && has("b") && !has("color");
  for (Column& column : header.columns) {
    const bool is_channel = column >= Column::r && column <= Column::a;
    if (column > Column::label && !(is_channel ? channels : simulated)) column = Column::unknown;
  }
}

void check_duplicate_columns(const CsvHeader& header, std::size_t line) {
  const std::vector<Column>& columns = header.columns;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i] >= Column::ignored) continue;
    for (std::size_t earlier = 0; earlier < i; ++earlier) {
      if (columns[earlier] != columns[i]) continue;
      throw Error("row " + std::to_string(line) + ", " + header.describe(i) + ": repeats " +
                  header.describe(earlier));
    }
  }
}

/// Title rows are skipped, but data rows that sorting has moved above the header are an error.
void check_no_data_above(std::string_view above, const CsvHeader& header) {
  for (CsvRows rows(above, header.separator); rows.next() && rows.quote_error() == nullptr;) {
    std::size_t numbers = 0;
    std::size_t words = 0;
    for (std::size_t i = 0; i < std::min(rows.width(), header.columns.size()); ++i) {
      if (header.columns[i] > Column::size || rows.cells()[i].empty()) continue;
      ++(parse_csv_number(rows.cells()[i]) ? numbers : words);
    }
    if (numbers > 1 && words == 0) {
      throw Error("row " + std::to_string(rows.line()) +
                  ": holds numbers, but comes before the header");
    }
  }
}

}  // namespace

std::string CsvHeader::describe(std::size_t column) const {
  const bool named = column < names.size() && !names[column].empty();
  return "column " + std::to_string(column + 1) +
         (named ? " (" + shorten(names[column]) + ')' : "");
}

std::string CsvHeader::describe_unknown(std::size_t column) const {
  const std::string& name = names[column];
  if (name.empty()) return "has no name, and is not read";
  const std::string stem =
      normalize_name(name.substr(0, name.find_first_of("([")));  // without its unit
  const std::string meant = suggestion(stem, main_names());
  return "is not read" + (meant.empty() ? "; a column is " + alternatives(main_names()) : meant);
}

CsvHeader find_header(std::string_view text) {
  CsvHeader header;
  std::string_view start;
  std::ptrdiff_t best_count = 0;
  std::string_view rest = text;
  for (std::size_t line = 0; line < kLinesSearched && !rest.empty(); ++line) {
    for (const char separator : candidate_separators(text)) {
      CsvRows rows(rest.substr(0, kBytesSearched), separator);
      if (!rows.next() || rows.line() > 1) continue;
      const auto known = std::count_if(rows.cells().begin(), rows.cells().end(), [](auto cell) {
        return column_named(cell) <= Column::label;
      });
      if (known <= best_count) continue;
      best_count = known;
      start = rest;
      header.separator = separator;
    }
    rest = after_line(rest);
  }
  if (best_count == 0) {
    throw Error("has no header: a row at the top must name a column " + alternatives(main_names()) +
                ", with commas, semicolons or tabs between the names");
  }

  const std::string_view above = text.substr(0, text.size() - start.size());
  CsvRows rows(start, header.separator, count_line_ends(above) + 1);
  rows.next();
  if (rows.quote_error() != nullptr) {
    throw Error("row " + std::to_string(rows.line()) + ", " +
                header.describe(rows.cells().size() - 1) + ": " + rows.quote_error());
  }
  for (std::size_t i = 0; i < rows.width(); ++i) {
    header.names.emplace_back(trim_cell(rows.cells()[i]));
    header.columns.push_back(column_named(rows.cells()[i]));
  }
  header.body = rows.rest();
  header.body_line = count_line_ends(text.substr(0, text.size() - header.body.size())) + 1;
  resolve_extra_columns(header);
  check_duplicate_columns(header, rows.line());
  check_no_data_above(above, header);
  return header;
}

}  // namespace mote::scene
