#include "effect/validate_values.hpp"

#include <cmath>
#include <utility>

#include "base/strings.hpp"
#include "effect/outline.hpp"

namespace mote {
namespace {

bool is_allowed(double value, const Limits& limits) {
  if (value == kEndless) return limits.endless;
  return (limits.above_low ? value > limits.low : value >= limits.low) && value <= limits.high &&
         (!limits.whole || value == std::floor(value));
}

/// Checks each value against its key's limits.
class ValueChecker {
 public:
  ValueChecker(const std::vector<Path>& rejected, std::vector<Problem>& problems)
      : rejected_(rejected), problems_(problems) {}

  template <Table T>
  void check(T* table, const Limits& /*limits*/ = {}) {
    check_keys(keys_of(*table));
  }

  void check_key(const Key& key) {
    std::visit([&](auto slot) { check(slot, key.limits); }, key.slot);
  }

 private:
  void check_keys(const std::vector<Key>& keys) {
    for (const Key& key : keys) {
      path_.emplace_back(std::string(key.name));
      check_key(key);
      path_.pop_back();
    }
  }

  bool fail(std::string cause) {
    if (!is_within(path_, rejected_)) problems_.push_back({path_, std::move(cause)});
    return false;
  }

  bool check_number(double value, const Limits& limits) {
    return is_allowed(value, limits) || fail(number_error(value, limits));
  }

  bool check_length(std::size_t length, std::size_t limit, const char* what) {
    return length <= limit || fail(count_error(length, limit, what));
  }

  void check(const double* value, const Limits& limits) { check_number(*value, limits); }
  void check(const Chance* chance, const Limits& limits) { check_number(chance->value, limits); }

  void check(const Pair* pair, const Limits& limits) {
    if (check_number(pair->x, limits)) check_number(pair->y, limits);
  }

  void check(const Range* range, const Limits& limits) {
    if (!check_number(range->low, limits) || !check_number(range->high, limits)) return;
    if (range->low > range->high) {
      fail(upside_down_error(*range));
    } else if (range->high == kEndless && range->low != kEndless) {
      fail("a range cannot reach to inf");
    }
  }

  void check(const RangePair* pair, const Limits& limits) {
    const std::size_t before = problems_.size();
    check(&pair->x, limits);
    if (problems_.size() == before) check(&pair->y, limits);
  }

  void check(const std::string* text, const Limits& limits) {
    check_length(text->size(), static_cast<std::size_t>(limits.high), " bytes");
  }

  void check(const Names* names, const Limits& /*limits*/) {
    check_length(names->size(), limits::kEmitters, " names");
  }

  void check(const Points* points, const Limits& limits) {
    check_length(points->size(), limits::kPoints, " points");
    for (const Pair& point : *points) {
      if (!check_number(point.x, limits) || !check_number(point.y, limits)) return;
    }
  }

  void check(const TileRows* rows, const Limits& /*limits*/) {
    const std::size_t columns = column_count(*rows);
    if (columns == 0) {
      fail("needs at least one tile");
    } else if (check_length(rows->size(), limits::kTileMapSide, " rows") &&
               check_length(columns, limits::kTileMapSide, " columns")) {
      check_length(columns * rows->size(), limits::kTiles, " tiles");
    }
  }

  void check(const ColorTable* table, const Limits& /*limits*/) {
    check_length(table->file.size(), limits::kTextBytes, " bytes");
    check_length(table->colors.size(), Post::kMaxPaletteSize, " colours");
  }

  void check(const Palette* palette, const Limits& /*limits*/) {
    if (palette->empty()) fail("needs at least one colour");
    check_length(palette->size(), limits::kColors, " colours");
  }

  template <class Value>
  void check(std::vector<Stop<Value>>* stops, const Limits& limits) {
    if (!check_length(stops->size(), limits::kStops, " points")) return;
    double previous = 0;
    for (const Stop<Value>& stop : *stops) {
      if (!(stop.t >= 0 && stop.t <= 1)) {
        fail("t must be from 0 to 1, not " + format_number(stop.t));
        return;
      }
      if (stop.t < previous) {
        fail("the points are out of order: t = " + format_number(stop.t) + " follows " +
             format_number(previous));
        return;
      }
      previous = stop.t;
      check(&stop.value, limits);
    }
  }

  template <class T>
  void check(std::optional<T>* value, const Limits& limits) {
    if (*value) check(&**value, limits);
  }

  template <Table T>
  void check(std::vector<T>* tables, const Limits& limits) {
    if (!check_length(tables->size(), static_cast<std::size_t>(limits.high), " entries")) return;
    for (std::size_t i = 0; i < tables->size() && problems_.size() <= limits::kErrors; ++i) {
      path_.emplace_back(i);
      check(&(*tables)[i]);
      path_.pop_back();
    }
  }

  // check_drivers() has these.
  void check(const Parameters* /*value*/, const Limits& /*limits*/) {}
  void check(const Variants* /*value*/, const Limits& /*limits*/) {}
  void check(const Keyframes* /*value*/, const Limits& /*limits*/) {}

  // Every value of these types is valid.
  void check(const bool* /*value*/, const Limits& /*limits*/) {}
  void check(const Color* /*value*/, const Limits& /*limits*/) {}
  void check(Choice /*value*/, const Limits& /*limits*/) {}

  const std::vector<Path>& rejected_;
  std::vector<Problem>& problems_;
  Path path_;
};

}  // namespace

std::string number_error(double value, const Limits& limits) {
  if (is_allowed(value, limits)) return "";
  const auto must = [&](const std::string& be) {
    return "must be " + be + ", not " + format_number(value);
  };
  if (!std::isfinite(value)) return must("a finite number");
  if (limits.above_low && value <= limits.low) return must("above " + format_number(limits.low));
  if (value < limits.low) return must("at least " + format_number(limits.low));
  if (value > limits.high) return must("at most " + format_number(limits.high));
  return must("a whole number");
}

std::string upside_down_error(Range range) {
  return "the range is upside down; write [" + format_number(range.high) + ", " +
         format_number(range.low) + "]";
}

std::string count_error(std::size_t count, std::size_t limit, const char* what) {
  return "has " + std::to_string(count) + what + "; the limit is " + std::to_string(limit);
}

Failure check_value(const Key& key) {
  const std::vector<Path> none;
  std::vector<Problem> problems;
  ValueChecker(none, problems).check_key(key);
  return problems.empty() ? Failure() : std::move(problems[0].cause);
}

void check_values(EffectData& effect, const std::vector<Path>& rejected,
                  std::vector<Problem>& problems) {
  ValueChecker(rejected, problems).check(&effect);
}

}  // namespace mote
