// Parameters: the named values of an effect's [params], which a game sets for each instance.
//
//   const mote::Param weak[] = {{"power", 0.2}, {"main", mote::Color{64, 192, 255}}};
//   const mote::Instance flame = world.play(effect, {.params = weak});
//   world.set_param(flame, "power", 1.5);
#pragma once

#include <string_view>

#include "mote/types.hpp"

namespace mote {

/// A number, a colour or a pair. Only the member that `type` names has a meaning.
struct ParamValue {
  enum class Type { number, color, pair };

  ParamValue(double value = 0) : number(value) {}
  ParamValue(Color value) : type(Type::color), color(value) {}
  ParamValue(Vec2 value) : type(Type::pair), pair(value) {}

  Type type = Type::number;
  double number = 0;
  Color color{};
  Vec2 pair{};
};

struct Param {
  std::string_view name;
  ParamValue value;
};

}  // namespace mote
