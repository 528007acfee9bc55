#pragma once

namespace mote::web {

/// Returns the GL function with this name, or null. Each is an import, defined in
/// src/gl-imports.ts.
void* webgl_function(const char* name);

}  // namespace mote::web
