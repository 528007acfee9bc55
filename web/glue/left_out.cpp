// Stubs for code that a page cannot reach, although the linker cannot prove it.

#include <cstdlib>
#include <cstring>

#include "effect/signature.hpp"
#include "render/atlas/figure_sheet.hpp"
#include "render/list/cull_kernel.hpp"
#include "render/list/mesh_builder.hpp"
#include "scene/settings.hpp"

namespace mote {

void render::MeshBuilder::build(std::span<const Quad> /*quads*/, std::span<const Batch> /*batches*/,
                                const AtlasBuilder& /*atlas*/, const DrawOptions& /*options*/,
                                Jobs* /*jobs*/) {
  __builtin_trap();
}

Mesh render::MeshBuilder::view() const { __builtin_trap(); }

render::MeshKernel render::mesh_kernel(Simd /*cap*/) { return nullptr; }

Image render::figure_sheet() { __builtin_trap(); }

render::CullKernel render::cull_kernel(Simd /*cap*/) { return nullptr; }

Signature signature_of(const Effect& /*effect*/) { __builtin_trap(); }

void scene::apply_setting(binding::Node& /*root*/, std::string_view /*setting*/,
                          SourceLocation /*place*/) {
  __builtin_trap();
}

}  // namespace mote

#ifdef __wasm__
// The C library's version would import the environment at startup.
char* getenv(const char* /*name*/) { return nullptr; }

// No system call can fail here, and its version would bring the text of every error.
char* strerror(int /*number*/) { return const_cast<char*>("error"); }
#endif
