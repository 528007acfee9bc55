#include "scene/csv/particles.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "effect/binding/colors.hpp"
#include "effect/limits.hpp"
#include "scene/csv/header.hpp"
#include "scene/csv/number.hpp"
#include "scene/csv/rows.hpp"
#include "scene/text_file.hpp"

namespace mote::scene {
namespace {

/// The evidence so far on how the file uses a point, or a comma.
struct MarkUse {
  bool decimal = false;     ///< Some number is valid only with it as the decimal mark.
  std::string ambiguity{};  ///< The error for the first ambiguous number.
};

template <class T>
T& get_or_create(std::optional<T>& value) {
  return value ? *value : value.emplace();
}

class ParticleReader {
 public:
  /// In an ambiguous number, `thousands` is the thousands separator and any other mark is decimal.
  ParticleReader(const CsvHeader& header, char thousands)
      : header_(header),
        thousands_(thousands),
        rows_(header.body, header.separator, header.body_line),
        warned_(header.columns.size()) {}

  CsvParticles read(std::size_t max_rows) {
    result_.particles.reserve(count_rows(max_rows));
    while (rows_.next()) {
      if (is_comment()) continue;
      check_row();
      PlacedParticle& particle = result_.particles.emplace_back();
      channels_.reset();
      for (column_ = 0; column_ < rows_.width(); ++column_) {
        const std::string_view cell = trim_cell(rows_.cells()[column_]);
        if (!cell.empty()) read_cell(cell, particle);
      }
      if (channels_ && *channels_ != 3) fail_row("a colour needs all of r, g and b");
    }
    if (ends_in_footer()) {
      result_.warnings.push_back("the last row, " + quote(result_.particles.back().label) +
                                 ", looks like a total or a note, but is read as a particle");
    }
    return std::move(result_);
  }

  /// Call it after read(). Returns the mark, if any, that the unambiguous numbers show to be the
  /// thousands separator. Throws if they leave it undecided.
  [[nodiscard]] char thousands_mark() const {
    const bool point = point_.decimal || (!comma_.decimal && header_.separator == ',');
    if (!comma_.ambiguity.empty() && point_.decimal == comma_.decimal) {
      throw Error(comma_.ambiguity);
    }
    if (!point_.ambiguity.empty() && point == comma_.decimal) throw Error(point_.ambiguity);
    if (point) return comma_.ambiguity.empty() ? '\0' : ',';
    return point_.ambiguity.empty() ? '\0' : '.';
  }

 private:
  [[nodiscard]] std::string row() const { return "row " + std::to_string(rows_.line()); }

  [[nodiscard]] std::string at_cell(const std::string& cause) const {
    return row() + ", " + header_.describe(column_) + ": " + cause;
  }

  [[noreturn]] void fail(const std::string& cause) const { throw Error(at_cell(cause)); }

  [[noreturn]] void fail_row(const std::string& cause) const { throw Error(row() + ": " + cause); }

  /// An upper bound on the number of rows. Only a file that may exceed the limit is counted
  /// exactly.
  [[nodiscard]] std::size_t count_rows(std::size_t max_rows) const {
    const std::size_t lines = count_line_ends(header_.body) + 1;
    if (lines <= max_rows) return lines;
    std::size_t count = 0;
    for (CsvRows rows = rows_; rows.next();) {
      if (++count <= max_rows) continue;
      throw Error("has too many rows; the limit for a scene's CSV files is " +
                  std::to_string(limits::kBodies));
    }
    return count;
  }

  /// Detects a footer in the `label` column. In any other column its text is already an error.
  [[nodiscard]] bool ends_in_footer() const {
    const std::vector<PlacedParticle>& particles = result_.particles;
    if (particles.size() < 2) return false;
    const auto is_bare = [](const PlacedParticle& one) {
      return !one.position && !one.velocity && !one.mass && !one.size && !one.color;
    };
    const std::string label = lower_case(particles.back().label);
    if (label.empty()) return false;
    return label == "total" || label == "totals" || label == "grand total" || label == "sum" ||
           std::find_if(particles.begin(), particles.end(), is_bare) == particles.end() - 1;
  }

  /// A hash may also start a colour, a label such as "#1", or a spreadsheet's error such as "#N/A".
  [[nodiscard]] bool is_comment() const {
    const std::string_view cell = trim_cell(rows_.cells()[0]);
    if (!cell.starts_with('#') || rows_.quote_error() != nullptr) return false;
    if (cell.size() == 1 || cell[1] == ' ' || cell[1] == '\t' || cell[1] == '#') return true;
    return rows_.width() == 1 && header_.columns.size() > 1 && header_.columns[0] != Column::color;
  }

  void check_row() {
    const std::size_t columns = header_.columns.size();
    if (rows_.quote_error() != nullptr) {
      column_ = rows_.cells().size() - 1;
      fail(rows_.quote_error());
    }
    if (rows_.width() > columns) {
      column_ = rows_.width() - 1;
      fail(
          "lies beyond the header's last column" +
          std::string(header_.separator == ',' ? "; put a cell that holds a comma in quotes" : ""));
    }
    if (rows_.cells().size() < columns && !std::exchange(warned_short_row_, true)) {
      result_.warnings.push_back(row() + ": has only " + std::to_string(rows_.cells().size()) +
                                 " of the header's " + std::to_string(columns) +
                                 " cells; the rest count as empty");
    }
  }

  void read_cell(std::string_view cell, PlacedParticle& particle) {
    constexpr double kMax = limits::kMagnitude;
    // clang-format off
    switch (header_.columns[column_]) {
      case Column::x: get_or_create(particle.position).x = number(cell, -kMax, kMax); break;
      case Column::y: get_or_create(particle.position).y = number(cell, -kMax, kMax); break;
      case Column::vx: get_or_create(particle.velocity).x = number(cell, -kMax, kMax); break;
      case Column::vy: get_or_create(particle.velocity).y = number(cell, -kMax, kMax); break;
      case Column::mass: particle.mass = number(cell, 0, kMax); break;
      case Column::size: particle.size = number(cell, 0, kMax); break;
      case Column::color: particle.color = color(cell); break;
      case Column::label: particle.label = label(cell); break;
      case Column::r: get_or_create(particle.color).r = channel(cell); break;
      case Column::g: get_or_create(particle.color).g = channel(cell); break;
      case Column::b: get_or_create(particle.color).b = channel(cell); break;
      case Column::a: get_or_create(particle.color).a = channel(cell); break;
      case Column::time: check_time(cell); break;
      case Column::unknown: warn_unknown_column(); break;
      case Column::ignored: break;
    }
    // clang-format on
  }

  double number(std::string_view cell, double low, double high) {
    const std::optional<CsvNumber> parsed = parse_csv_number(cell);
    if (!parsed) fail("must be a finite number, not " + quote(cell));
    double value = parsed->value;
    MarkUse& use = parsed->mark == ',' ? comma_ : point_;
    if (!parsed->if_thousands) {
      use.decimal = use.decimal || parsed->mark != 0;
    } else if (parsed->mark == thousands_) {
      value = *parsed->if_thousands;
    } else if (use.ambiguity.empty()) {
      const std::string whole = format_number(*parsed->if_thousands);
      use.ambiguity = at_cell(quote(cell) + " could be " + format_number(value) + " or " + whole +
                              "; write " + std::string(cell) + "0 or " + whole);
    }
    if (value < low)
      fail("must be at least " + format_number(low) + ", not " + format_number(value));
    if (value > high)
      fail("must be at most " + format_number(high) + ", not " + format_number(value));
    return value;
  }

  std::uint8_t channel(std::string_view cell) {
    get_or_create(channels_) += header_.columns[column_] == Column::a ? 0 : 1;
    return static_cast<std::uint8_t>(std::floor(number(cell, 0, 1) * 255 + 0.5));
  }

  [[nodiscard]] Color color(std::string_view cell) const {
    const std::optional<Color> parsed = binding::parse_color(cell);
    if (!parsed) fail(binding::describe_color_error(cell));
    return *parsed;
  }

  [[nodiscard]] std::string_view label(std::string_view cell) const {
    // Drop the apostrophe that keeps a spreadsheet from evaluating a formula.
    if (cell.starts_with('\'') && cell.find_first_of("=+-@\t\r") == 1) cell.remove_prefix(1);
    if (cell.size() > limits::kTextBytes) {
      fail("has " + std::to_string(cell.size()) + " bytes; the limit is " +
           std::to_string(limits::kTextBytes));
    }
    return cell;
  }

  void check_time(std::string_view cell) {
    if (time_.empty()) time_ = cell;
    if (cell == time_) return;
    fail("is " + shorten(cell) + " after " + shorten(time_) + "; keep the rows of just one time");
  }

  void warn_unknown_column() {
    if (warned_[column_] || result_.warnings.size() >= limits::kErrors) return;
    warned_[column_] = true;
    result_.warnings.push_back(header_.describe(column_) + ": " +
                               header_.describe_unknown(column_));
  }

  const CsvHeader& header_;
  char thousands_;
  CsvRows rows_;
  std::size_t column_ = 0;
  std::optional<int> channels_;  ///< How many of r, g and b this row has given, if it has any.
  MarkUse point_;
  MarkUse comma_;
  std::string time_;
  std::vector<bool> warned_;
  bool warned_short_row_ = false;
  CsvParticles result_;
};

bool is_workbook(std::string_view bytes) {
  return bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0");
}

}  // namespace

CsvParticles read_csv_particles(std::string bytes, std::size_t max_rows, const Loaders& loaders) {
  if (is_workbook(bytes)) throw Error("is a workbook or an archive; save it as CSV");
  const files::DecodedText decoded = clean_text_file(loaders.decode_text(std::move(bytes)));
  const CsvHeader header = find_header(decoded.text);

  ParticleReader reader(header, 0);
  CsvParticles result = reader.read(max_rows);
  if (const char thousands = reader.thousands_mark(); thousands != 0) {
    result = {};
    result = ParticleReader(header, thousands).read(max_rows);
  }

  if (result.particles.empty()) result.warnings.emplace_back("has no rows below its header");
  const auto is_labelled = [](const PlacedParticle& particle) { return !particle.label.empty(); };
  if (decoded.was_windows_1252 &&
      std::any_of(result.particles.begin(), result.particles.end(), is_labelled)) {
    result.warnings.emplace_back("is not UTF-8, so its labels are read as Windows-1252");
  }
  return result;
}

}  // namespace mote::scene
