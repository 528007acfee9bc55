#pragma once

namespace mote::web {

/// The GL function of a name, or null. Each is an import, which src/gl-imports.ts fills in.
void* webgl_function(const char* name);

}  // namespace mote::web
