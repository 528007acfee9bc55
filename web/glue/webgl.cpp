// The GL renderer, on WebGL. Each GL function is an import, defined in src/engine/gl-imports.ts.

#include <cstring>

#include "host.hpp"
#include "mote/mote.h"
#include "render/gl/api.hpp"

namespace mote::web {
namespace imports {

using namespace render::gl;

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration
#define MOTE_DECLARE(name, Result, ...) MOTE_IMPORT("gl", #name) Result name(__VA_ARGS__);
MOTE_GL_FUNCTIONS(MOTE_DECLARE)
#undef MOTE_DECLARE

}  // namespace imports

namespace {

struct Entry {
  const char* name;
  void* function;
};

const char* version(render::gl::Enum /*name*/) { return "WebGL 2.0"; }

#define MOTE_ENTRY(name, ...) {"gl" #name, reinterpret_cast<void*>(imports::name)},
const Entry kEntries[] = {{"glGetString", reinterpret_cast<void*>(version)},
                          MOTE_GL_FUNCTIONS(MOTE_ENTRY)};
#undef MOTE_ENTRY

void* webgl_function(const char* name) {
  for (const Entry& entry : kEntries) {
    if (std::strcmp(entry.name, name) == 0) return entry.function;
  }
  return nullptr;
}

}  // namespace

extern "C" mote_gl* web_gl_create(mote_error* error) {
  return mote_gl_create(webgl_function, error);
}

}  // namespace mote::web
