#include "render/gl/api.hpp"

#include <stdexcept>
#include <string>

#include "base/error.hpp"

namespace mote::render::gl {
namespace {

using Loader = std::function<void*(const char*)>;

template <class Function>
void load_function(const Loader& get_proc_address, const char* name, Function& function) {
  void* const address = get_proc_address ? get_proc_address(name) : nullptr;
  if (address == nullptr) {
    throw_or_abort(
        std::runtime_error(std::string(name) + " was not found: is an OpenGL context current?"));
  }
  function = reinterpret_cast<Function>(address);
}

/// The first "major.minor" in the text as 10 * major + minor, or 0 if there is none.
int parse_version(std::string_view text) {
  const std::size_t at = text.find_first_of("0123456789");
  if (at == std::string_view::npos || text.size() < at + 3) return 0;
  return (text[at] - '0') * 10 + (text[at + 2] - '0');
}

}  // namespace

Api::Api(const Loader& get_proc_address) {
  const char*(MOTE_GL_CALL * get_string)(Enum) = nullptr;
  load_function(get_proc_address, "glGetString", get_string);
  const char* const version_string = get_string(kVersion);
  if (version_string == nullptr) throw_or_abort(std::runtime_error("no OpenGL context is current"));

  const std::string_view text = version_string;
  web = text.find("WebGL") != std::string_view::npos;
  es = web || text.starts_with("OpenGL ES");
  version = parse_version(text) + (text.starts_with("WebGL") ? 10 : 0);
  if (version < (es ? 30 : 33)) {
    throw_or_abort(std::runtime_error(
        "OpenGL 3.3, OpenGL ES 3.0 or WebGL 2 is needed, but this is " + std::string(text)));
  }

#define MOTE_GL_LOAD(name, ...) load_function(get_proc_address, "gl" #name, name);
  MOTE_GL_FUNCTIONS(MOTE_GL_LOAD)
  if (!es || version >= 32) {
    MOTE_GL_INDEXED_MASK_FUNCTIONS(MOTE_GL_LOAD)
  }
  if (version >= (es ? 32 : 40)) {
    MOTE_GL_INDEXED_BLEND_FUNCTIONS(MOTE_GL_LOAD)
  }
  if (!es) {
    MOTE_GL_DESKTOP_FUNCTIONS(MOTE_GL_LOAD)
  }
#undef MOTE_GL_LOAD

  compatibility = !es && (static_cast<Enum>(integer(kContextProfileMask)) &
                          kContextCompatibilityProfileBit) != 0;
  srgb_control = !es || has_extension("EXT_sRGB_write_control");
  clip_control = has_extension("ARB_clip_control") || has_extension("EXT_clip_control");
}

int Api::integer(Enum name) const {
  int value = 0;
  GetIntegerv(name, &value);
  return value;
}

bool Api::has_extension(std::string_view name) const {
  const auto count = static_cast<Name>(integer(kNumExtensions));
  for (Name i = 0; i < count; ++i) {
    const char* const found = GetStringi(kExtensions, i);
    std::string_view text = found != nullptr ? found : "";
    if (text.starts_with("GL_")) text.remove_prefix(3);
    if (text == name) return true;
  }
  return false;
}

void Texture::bind(Name unit) const {
  gl_.ActiveTexture(kTexture0 + unit);
  gl_.BindTexture(kTexture2D, name());
}

void Texture::upload(const char* what, TexelFormat format, int width, int height,
                     const void* texels) const {
  if (const int max_size = gl_.integer(kMaxTextureSize); width > max_size || height > max_size) {
    throw_or_abort(std::runtime_error(std::string(what) + " is " + std::to_string(width) + " x " +
                                      std::to_string(height) + ", but this GL's textures end at " +
                                      std::to_string(max_size)));
  }
  bind(0);
  const auto filter = static_cast<int>(format.format == kRgbaInteger ? kNearest : kLinear);
  gl_.TexParameteri(kTexture2D, kTextureMinFilter, filter);
  gl_.TexParameteri(kTexture2D, kTextureMagFilter, filter);
  gl_.TexImage2D(kTexture2D, 0, static_cast<int>(format.internal_format), width, height, 0,
                 format.format, format.type, texels);
}

void Texture::upload_rows(int first_row, int width, int rows, const void* texels) const {
  bind(0);
  gl_.TexSubImage2D(kTexture2D, 0, 0, first_row, width, rows, kRgba8Format.format,
                    kRgba8Format.type, texels);
}

}  // namespace mote::render::gl
