// Scene files: the part that needs mote::io.

#include "mote/scene.hpp"
#include "capi/internal.hpp"

using namespace mote;
using namespace mote::capi;

namespace {

LoadOptions to_load_options(const mote_load_options& from) {
  LoadOptions options;
  for (std::size_t i = 0; i < from.setting_count; ++i) {
    options.settings.emplace_back(required(required(from.settings, "settings")[i], "a setting"));
  }
  if (from.read_file != nullptr) {
    options.read_file = [from](const std::string& path) -> std::optional<std::string> {
      std::size_t size = 0;
      const void* bytes = from.read_file(from.user, path.c_str(), &size);
      if (bytes == nullptr) return std::nullopt;
      return std::string(static_cast<const char*>(bytes), size);
    };
  }
  return options;
}

template <class Load>
mote_effect* load_effect(const mote_load_options* given, mote_error* error,
                         const Load& load) noexcept {
  return guarded_result(error, [&] {
    const mote_load_options options = read_options(given, mote_load_defaults);
    return make_effect_handle(load(to_load_options(options)), options.diagnose, options.user);
  });
}

}  // namespace

MOTE_API void mote_load_defaults(mote_load_options* options, size_t size) {
  write_sized(options, size, mote_load_options{});
}

MOTE_API mote_effect* mote_load_scene(const char* file, const mote_load_options* options,
                                      mote_error* error) {
  return load_effect(options, error, [&](const LoadOptions& o) {
    const std::string_view name = required(file, "file");
    return load_scene(std::u8string(name.begin(), name.end()), o);
  });
}

MOTE_API mote_effect* mote_parse_scene(const char* text, size_t size, const char* name,
                                       const mote_load_options* options, mote_error* error) {
  return load_effect(options, error, [&](const LoadOptions& o) {
    return parse_scene({required(text, "text"), size}, required(name, "name"), o);
  });
}

MOTE_API mote_effect* mote_load_built_in(const char* name, const mote_load_options* options,
                                         mote_error* error) {
  return load_effect(options, error, [&](const LoadOptions& o) {
    const std::string wanted = required(name, "name");
    for (const BuiltInScene& scene : built_in_scenes()) {
      if (scene.name == wanted) return parse_scene(scene.text, scene.name, o);
    }
    throw Error(Error::Kind::scene, "no built-in scene is called \"" + wanted + '"');
  });
}

// The names are views of whole string literals, so they are null-terminated.
MOTE_API const char* mote_built_in_name(size_t index) {
  const auto scenes = guarded_result(nullptr, built_in_scenes);
  return index < scenes.size() ? scenes[index].name.data() : nullptr;
}
