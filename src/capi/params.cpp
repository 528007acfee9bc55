// Parameters and variants.

#include <algorithm>
#include <cmath>

#include "capi/internal.hpp"

using namespace mote;
using namespace mote::capi;

namespace {

static_assert(has_value(MOTE_PARAM_NUMBER, ParamValue::Type::number) &&
              has_value(MOTE_PARAM_COLOR, ParamValue::Type::color) &&
              has_value(MOTE_PARAM_PAIR, ParamValue::Type::pair));

mote_param to_param_record(const char* name, const ParamValue& value) {
  return {name, value.number, to_c(value.pair), to_c(value.color),
          static_cast<mote_param_type>(value.type)};
}

bool set_named(mote_world* world, mote_instance instance, const char* name,
               const ParamValue& value) {
  return world != nullptr && name != nullptr && world->world.set_param({instance}, name, value);
}

}  // namespace

void capi::read_params(const mote_play_options& from, const Effect& effect, ParamList& list,
                       PlayOptions& to) {
  if (from.param_count > list.size())
    throw_or_abort(std::invalid_argument("there are more than 64 params"));
  for (std::size_t i = 0; i < from.param_count; ++i) {
    const mote_param& given = required(from.params, "params")[i];
    Param& param = list[i] = {required(given.name, "a param's name"), given.number};
    param.value.type = checked_enum(given.type, ParamValue::Type::pair, "a param's type");
    param.value.color = from_c(given.color);
    param.value.pair = from_c(given.pair);
    const auto is_declared = [&](const Param& declared) {
      return declared.name == param.name && declared.value.type == param.value.type;
    };
    if (std::none_of(effect.params().begin(), effect.params().end(), is_declared)) {
      throw_or_abort(std::invalid_argument("the effect has no parameter \"" +
                                           std::string(param.name) + "\" of that type"));
    }
    const bool is_pair = param.value.type == ParamValue::Type::pair;
    if (given.type != MOTE_PARAM_COLOR &&
        !std::isfinite(is_pair ? double{given.pair.x} + given.pair.y : given.number)) {
      throw_or_abort(
          std::invalid_argument("the parameter \"" + std::string(param.name) + "\" is not finite"));
    }
  }
  to.params = std::span(list).first(from.param_count);
  to.variant = from.variant != nullptr ? from.variant : "";
  if (!to.variant.empty() &&
      std::count(effect.variants().begin(), effect.variants().end(), to.variant) == 0) {
    throw_or_abort(
        std::invalid_argument("the effect has no variant \"" + std::string(to.variant) + '"'));
  }
}

MOTE_API bool mote_effect_param(const mote_effect* effect, int32_t index, mote_param* param) {
  const auto at = static_cast<std::size_t>(index);
  if (effect == nullptr || at >= effect->effect.params().size()) return false;
  const Param& declared = effect->effect.params()[at];
  if (param != nullptr) *param = to_param_record(declared.name.data(), declared.value);
  return true;
}

MOTE_API const char* mote_variant_name(const mote_effect* effect, int32_t index) {
  const auto at = static_cast<std::size_t>(index);
  if (effect == nullptr || at >= effect->effect.variants().size()) return nullptr;
  return effect->effect.variants()[at].data();
}

MOTE_API bool mote_set_number(mote_world* world, mote_instance instance, const char* name,
                              double number) {
  return set_named(world, instance, name, number);
}

MOTE_API bool mote_set_color(mote_world* world, mote_instance instance, const char* name,
                             mote_color color) {
  return set_named(world, instance, name, from_c(color));
}

MOTE_API bool mote_set_pair(mote_world* world, mote_instance instance, const char* name, float x,
                            float y) {
  return set_named(world, instance, name, Vec2{x, y});
}

MOTE_API bool mote_set_variant(mote_world* world, mote_instance instance, const char* name) {
  return world != nullptr && world->world.set_variant({instance}, name != nullptr ? name : "");
}

MOTE_API bool mote_get_param(const mote_world* world, mote_instance instance, const char* name,
                             mote_param* param) {
  if (world == nullptr || name == nullptr) return false;
  const std::optional<ParamValue> value = world->world.param({instance}, name);
  if (value && param != nullptr) *param = to_param_record(name, *value);
  return value.has_value();
}
