// Effects, and the functions that load them.

#include <nanobind/stl/filesystem.h>

#include "binding.hpp"

namespace mote::python {
namespace {

using Strings = std::vector<std::string>;

Effect adopt(mote_effect* effect) { return {{effect, mote_effect_destroy}}; }

/// Raises all errors as one, and passes each warning to Python's `warnings`.
template <class Load>
Effect load_with(const Strings& settings, const Load& load) {
  struct Diagnostics {
    std::string errors;
    Strings warnings;
  } found;
  std::vector<const char*> texts;
  texts.reserve(settings.size());
  for (const std::string& setting : settings) texts.push_back(setting.c_str());
  auto options = defaults(mote_load_defaults);
  options.settings = texts.data();
  options.setting_count = texts.size();
  options.user = &found;
  options.diagnose = [](void* user, const mote_diagnostic* diagnostic) {
    auto& all = *static_cast<Diagnostics*>(user);
    if (!diagnostic->is_error)
      return static_cast<void>(all.warnings.emplace_back(diagnostic->text));
    all.errors.append(all.errors.empty() ? "" : "\n").append(diagnostic->text);
  };
  mote_error error;
  Effect effect = adopt(load(&options, &error));
  if (!found.errors.empty()) throw SceneError(found.errors);
  check(error);
  for (const std::string& warning : found.warnings) {
    if (PyErr_WarnEx(PyExc_UserWarning, warning.c_str(), 1) != 0) throw nb::python_error();
  }
  return effect;
}

/// For the C functions that return null past their last name.
template <class NameAt>
Strings list_names(const NameAt& name_at) {
  Strings names;
  while (const char* const name = name_at(static_cast<std::int32_t>(names.size()))) {
    names.emplace_back(name);
  }
  return names;
}

std::int32_t found_index(std::int32_t index, const std::string& name) {
  if (index < 0) throw nb::key_error(name.c_str());
  return index;
}

void bind_loaders(nb::module_& module) {
  module.def(
      "load",
      [](const std::filesystem::path& file, const Strings& settings) {
        return load_with(settings, [&](const mote_load_options* options, mote_error* error) {
          return mote_load_scene(reinterpret_cast<const char*>(file.u8string().c_str()), options,
                                 error);
        });
      },
      "file"_a, "settings"_a = nb::tuple(),
      nb::sig("def load(file: str | os.PathLike[str], settings: collections.abc.Sequence[str] = "
              "()) -> Effect"),
      "Reads a scene, a .motefx or another tool's effect. A setting is \"PATH=VALUE\", as for "
      "--set.");
  module.def(
      "parse",
      [](const std::string& text, const Strings& settings, const std::string& name) {
        return load_with(settings, [&](const mote_load_options* options, mote_error* error) {
          return mote_parse_scene(text.data(), text.size(), name.c_str(), options, error);
        });
      },
      "text"_a, "settings"_a = nb::tuple(), "name"_a = "scene",
      "Reads TOML or JSON. The files that it names are relative to the folder of `name`.");
  module.def(
      "built_in",
      [](const std::string& name, const Strings& settings) {
        return load_with(settings, [&](const mote_load_options* options, mote_error* error) {
          return mote_load_built_in(name.c_str(), options, error);
        });
      },
      "name"_a, "settings"_a = nb::tuple(), "One of the scenes of the gallery.");
  module.def("built_in_names", [] {
    return list_names(
        [](std::int32_t i) { return mote_built_in_name(static_cast<std::size_t>(i)); });
  });
  module.def(
      "load_compiled",
      [](const nb::bytes& data) {
        return adopt(call(mote_load_compiled, data.data(), data.size()));
      },
      "data"_a, "Reads the bytes of a .motefx file.");
}

}  // namespace

void bind_effect(nb::module_& module) {
  nb::class_<Effect>(module, "Effect", "What a scene describes. It is immutable; a World plays it.")
      .def_prop_ro("seed", [](const Effect& self) { return self.info().seed; })
      .def_prop_ro(
          "step_rate", [](const Effect& self) { return self.info().step_rate; },
          "The steps per second that it asks for. The world's own rate is the one that applies.")
      .def_prop_ro(
          "capacity", [](const Effect& self) { return self.info().capacity; },
          "The most particles that one instance holds at once.")
      .def_prop_ro(
          "size",
          [](const Effect& self) { return std::pair(self.info().width, self.info().height); },
          "The width and the height of its canvas.")
      .def_prop_ro(
          "duration", [](const Effect& self) { return self.info().duration; },
          "The seconds of its canvas.")
      .def_prop_ro(
          "emitters",
          [](const Effect& self) {
            return list_names([&](std::int32_t i) { return mote_emitter_name(self.get(), i); });
          })
      .def_prop_ro(
          "variants",
          [](const Effect& self) {
            return list_names([&](std::int32_t i) { return mote_variant_name(self.get(), i); });
          })
      .def_prop_ro(
          "params",
          [](const Effect& self) {
            std::map<std::string, ParamResult> all;
            mote_param param;
            for (std::int32_t i = 0; mote_effect_param(self.get(), i, &param); ++i) {
              all[param.name] = from_param(param);
            }
            return all;
          },
          "Its parameters, with their defaults.")
      .def(
          "emitter",
          [](const Effect& self, const std::string& name) {
            return found_index(mote_find_emitter(self.get(), name.c_str()), name);
          },
          "name"_a, "The number of this emitter. Raises KeyError if there is none.")
      .def(
          "field",
          [](const Effect& self, const std::string& name) {
            return found_index(mote_find_field(self.get(), name.c_str()), name);
          },
          "name"_a, "The number of this field. Raises KeyError if there is none.")
      .def(
          "compile",
          [](const Effect& self) {
            return saved_bytes([&](void* to, std::size_t size) {
              return mote_save_compiled(self.get(), to, size);
            });
          },
          "The bytes of its .motefx file.")
      .def(
          "loop",
          [](const Effect& self, double seconds, std::optional<std::uint64_t> seed) {
            double start = 0;
            Effect looped = adopt(
                call(mote_make_loop, self.get(), seconds, seed.value_or(self.info().seed), &start));
            return std::pair(looped, start);
          },
          "seconds"_a, "seed"_a = nb::none(),
          "An effect that repeats seamlessly when it is played with that seed at its own step "
          "rate, "
          "and the time from which it does.");
  bind_loaders(module);
}

}  // namespace mote::python
