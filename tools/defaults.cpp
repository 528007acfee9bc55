#include <cmath>
#include <cstdio>

#include "reference.hpp"

namespace mote::reference {
namespace {

Json written(bool* flag) { return *flag; }
Json written(double* value) { return number(*value); }
Json written(Chance* chance) { return chance->value == 0 ? Json(false) : number(chance->value); }
Json written(Pair* pair) { return Json::array({number(pair->x), number(pair->y)}); }
Json written(Choice choice) { return choice.names[*choice.value]; }

Json written(Range* range) {
  if (range->low == range->high) return number(range->low);
  return Json::array({number(range->low), number(range->high)});
}

Json written(RangePair* pair) { return Json::array({written(&pair->x), written(&pair->y)}); }

Json written(Color* color) {
  char text[10];
  std::snprintf(text, sizeof text, "#%02x%02x%02x%02x", color->r, color->g, color->b, color->a);
  return std::string(text, color->a == 255 ? 7 : 9);
}

Json written(Palette* palette) { return written(&palette->front()); }

Json written(Points* points) {
  Json list = Json::array();
  for (Pair& point : *points) list.push_back(written(&point));
  return list;
}

Json written(TileRows* rows) {
  Json list = Json::array();
  for (const TileRow& row : *rows) list.push_back(row.cells);
  return list;
}

/// Tables, and values that are empty until they are written.
template <class Other>
Json written(Other* /*slot*/) {
  return nullptr;
}

}  // namespace

Json number(double value) {
  if (value == kEndless) return "inf";
  return value == std::floor(value) ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json default_of(const Key& key) {
  return std::visit([](auto slot) { return written(slot); }, key.slot);
}

}  // namespace mote::reference
