// Playing an effect, and the calls on the instance.

#include "binding.hpp"

namespace mote::python {
namespace {

/// A sequence is tried first, since pygame's Color converts to a number too.
using ParamArgument = std::variant<std::vector<double>, double>;
using Channels = std::vector<double>;

/// The result points into `name`.
mote_param to_param(const std::string& name, const ParamArgument& value) {
  mote_param param{};
  param.name = name.c_str();
  const auto* const list = std::get_if<std::vector<double>>(&value);
  if (list == nullptr) {
    param.number = finite(std::get<double>(value));
  } else if (list->size() == 2) {
    param.type = MOTE_PARAM_PAIR;
    param.pair = to_vec2({static_cast<float>(list->front()), static_cast<float>(list->back())});
  } else {
    param.type = MOTE_PARAM_COLOR;
    param.color = to_color(*list);
  }
  return param;
}

Instance play(World& world, const Effect& effect, Point position, float rotation, float scale,
              bool mirror, const std::optional<Channels>& tint, std::optional<std::uint64_t> seed,
              float layer, bool keep, bool cosmetic, const std::optional<std::string>& variant,
              const std::optional<std::map<std::string, ParamArgument>>& params) {
  std::vector<mote_param> values;
  if (params) {
    for (const auto& [name, value] : *params) values.push_back(to_param(name, value));
  }
  auto options = defaults(mote_play_defaults);
  options.position = to_vec2(position);
  options.rotation = rotation;
  options.scale = scale;
  options.mirror = mirror;
  if (tint) options.tint = to_color(*tint);
  options.has_seed = seed.has_value();
  options.seed = seed.value_or(0);
  options.layer = layer;
  options.keep = keep;
  options.cosmetic = cosmetic;
  options.allow_full = true;
  options.variant = variant ? variant->c_str() : nullptr;
  options.params = values.data();
  options.param_count = values.size();
  return {world.state, call(mote_play, world.state->change(), effect.get(), &options)};
}

/// A C function of a world, an instance and more, as a method of the instance.
template <class Result, class... Arguments>
auto method(Result (*function)(mote_world*, mote_instance, Arguments...)) {
  return [function](Instance& self, Arguments... arguments) {
    return function(self.world->change(), self.id, finite(arguments)...);
  };
}

auto placing(decltype(mote_move)* function) {
  return [function](Instance& self, Point position, float rotation, float scale, bool mirror) {
    const mote_vec2 to = to_vec2(position);
    function(self.world->change(), self.id, to.x, to.y, finite(rotation), finite(scale), mirror);
  };
}

void set_param(Instance& self, const std::string& name, const ParamArgument& value) {
  const mote_param param = to_param(name, value);
  mote_world* const world = self.world->change();
  const bool done = param.type == MOTE_PARAM_NUMBER
                        ? mote_set_number(world, self.id, param.name, param.number)
                    : param.type == MOTE_PARAM_COLOR
                        ? mote_set_color(world, self.id, param.name, param.color)
                        : mote_set_pair(world, self.id, param.name, param.pair.x, param.pair.y);
  if (done || !mote_playing(world, self.id)) return;
  throw nb::value_error(("the effect has no parameter \"" + name + "\" of that type").c_str());
}

void set_variant(Instance& self, const std::optional<std::string>& name) {
  mote_world* const world = self.world->change();
  if (mote_set_variant(world, self.id, name ? name->c_str() : nullptr)) return;
  if (!mote_playing(world, self.id)) return;
  throw nb::value_error(("the effect has no variant \"" + name.value_or("") + '"').c_str());
}

}  // namespace

void bind_instance(nb::module_& module, nb::class_<World>& world) {
  bind_handle<Instance>(module, "Instance",
                        "One playback of an effect. Once it has finished, its calls do nothing.")
      .def_prop_ro("playing",
                   [](const Instance& self) { return mote_playing(self.world->read(), self.id); })
      .def_prop_ro(
          "bounds",
          [](const Instance& self) -> std::optional<std::tuple<float, float, float, float>> {
            mote_rect box;
            if (!mote_get_bounds(self.world->read(), self.id, &box)) return std::nullopt;
            return std::tuple(box.left, box.top, box.right, box.bottom);
          },
          "(left, top, right, bottom) around its particles, or None if it has none.")
      .def("move", placing(mote_move), "position"_a, "rotation"_a = 0.0, "scale"_a = 1.0,
           "mirror"_a = false,
           "Sets the whole transform, as of the end of the next update. Particles spawn along the "
           "way.")
      .def("teleport", placing(mote_teleport), "position"_a, "rotation"_a = 0.0, "scale"_a = 1.0,
           "mirror"_a = false, "Moves instantly: nothing spawns along the way.")
      .def("set_param", set_param, "name"_a, "value"_a,
           "The value is a number, (x, y), or a colour of 3 or 4 numbers from 0 to 255.")
      .def(
          "param",
          [](const Instance& self, const std::string& name) -> std::optional<ParamResult> {
            mote_param param;
            if (!mote_get_param(self.world->read(), self.id, name.c_str(), &param))
              return std::nullopt;
            return from_param(param);
          },
          "name"_a)
      .def("set_variant", set_variant, "name"_a.none(), "None selects the defaults.")
      .def(
          "set_tint",
          [](Instance& self, const Channels& tint) {
            mote_set_tint(self.world->change(), self.id, to_color(tint));
          },
          "tint"_a)
      .def("set_paused", method(mote_set_paused), "paused"_a)
      .def("set_time_scale", method(mote_set_time_scale), "scale"_a, "From 0 to 16.")
      .def("set_visible", method(mote_set_visible), "visible"_a)
      .def("set_layer", method(mote_set_layer), "layer"_a)
      .def("burst", method(mote_burst), "emitter"_a, "count"_a, "Spawns particles now.")
      .def("set_rate", method(mote_set_rate), "emitter"_a, "rate"_a, "In particles per second.")
      .def(
          "move_field",
          [](Instance& self, std::int32_t field, Point position) {
            const mote_vec2 to = to_vec2(position);
            mote_move_field(self.world->change(), self.id, field, to.x, to.y);
          },
          "field"_a, "position"_a, "Fixes one of its own fields at a position in the world.")
      .def("stop", method(mote_stop), "Ends emission. Its particles live out their lifetimes.")
      .def("stop_emitter", method(mote_stop_emitter), "emitter"_a)
      .def("kill", method(mote_kill), "Removes it and its particles now.")
      .def("kill_particle", method(mote_kill_particle), "emitter"_a, "id"_a,
           "Returns whether the particle was alive.");

  world.def(
      "play", play, "effect"_a, "position"_a = nb::make_tuple(0, 0), nb::kw_only(),
      "rotation"_a = 0.0, "scale"_a = 1.0, "mirror"_a = false, "tint"_a = nb::none(),
      "seed"_a = nb::none(), "layer"_a = 0.0, "keep"_a = false, "cosmetic"_a = false,
      "variant"_a = nb::none(), "params"_a = nb::none(),
      "Starts an instance. If the world is full, the result is one that is not playing.\n\n"
      "`keep` keeps it until it is stopped. `cosmetic` keeps it out of snapshots and the hash.");
}

}  // namespace mote::python
