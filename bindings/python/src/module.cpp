// The module, its errors, and the conversions that its parts share.

#include "binding.hpp"

namespace mote::python {

void check(const mote_error& error) {
  switch (error.code) {
    case MOTE_OK:
      return;
    case MOTE_ERROR_ARGUMENT:
      throw nb::value_error(error.message);
    case MOTE_ERROR_MEMORY:
      throw std::bad_alloc();
    case MOTE_ERROR_SCENE:
      throw SceneError(error.message);
    case MOTE_ERROR_DAMAGED:
    case MOTE_ERROR_NEWER_FORMAT:
    case MOTE_ERROR_UNKNOWN_EFFECT:
    case MOTE_ERROR_DOES_NOT_FIT:
      throw SnapshotError(error.message);
    default:
      throw Error(error.message);
  }
}

mote_color to_color(const std::vector<double>& channels) {
  const auto is_channel = [](double value) { return value >= 0 && value <= 255; };
  if (channels.size() < 3 || channels.size() > 4 ||
      !std::all_of(channels.begin(), channels.end(), is_channel)) {
    throw nb::value_error("a colour is 3 or 4 numbers from 0 to 255");
  }
  const auto channel = [&](std::size_t i) {
    return static_cast<std::uint8_t>(i < channels.size() ? std::lround(channels[i]) : 255);
  };
  return {channel(0), channel(1), channel(2), channel(3)};
}

ParamResult from_param(const mote_param& param) {
  if (param.type == MOTE_PARAM_NUMBER) return param.number;
  if (param.type == MOTE_PARAM_PAIR) return to_tuple(param.pair);
  return Rgba{param.color.r, param.color.g, param.color.b, param.color.a};
}

std::int32_t choose(const std::string& name, std::initializer_list<const char*> names) {
  const auto* const found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return static_cast<std::int32_t>(found - names.begin());
  std::string message = '"' + name + "\" is not one of:";
  for (const char* const known : names) message.append(" ").append(known);
  throw nb::value_error(message.c_str());
}

Owned<mote_pool> make_pool(int threads) {
  if (threads < 0 || threads > 1024) throw nb::value_error("threads must be from 0 to 1024");
  return {threads != 1 ? call(mote_pool_create, threads) : nullptr, mote_pool_destroy};
}

namespace {

template <class Exception>
nb::handle bind_error(nb::module_& module, const char* name, nb::handle base, const char* help) {
  const nb::exception<Exception> type(module, name, base);
  type.attr("__doc__") = help;
  return type.ptr();
}

}  // namespace
}  // namespace mote::python

NB_MODULE(_native, module) {
  using namespace mote::python;
  nb::set_leak_warnings(false);  // a game's globals outlive the module
  module.attr("version") = mote_version();
  const nb::handle base =
      bind_error<Error>(module, "Error", PyExc_RuntimeError, "The base of mote's own errors.");
  bind_error<SceneError>(module, "SceneError", base,
                         "An effect is invalid. Each line has a file, a place, a key and a cause.");
  bind_error<SnapshotError>(module, "SnapshotError", base,
                            "A snapshot was refused, and the world is unchanged.");
  bind_error<ClosedError>(module, "ClosedError", base, "The world was closed.");
  bind_error<StaleViewError>(module, "StaleViewError", base,
                             "The world has changed since this view of it was made.");

  bind_effect(module);
  nb::class_<World> world(
      module, "World", "Plays any number of instances of any number of effects, at a fixed step.");
  bind_instance(module, world);
  bind_level(module, world);
  bind_particles(module, world);
  bind_world(module, world);
  bind_drawing(module);
}
