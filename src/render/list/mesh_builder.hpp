// Turns quads into textured triangles.
#pragma once

#include <cstdint>
#include <span>

#include "base/buffer.hpp"
#include "mote/draw_list.hpp"
#include "mote/execution.hpp"
#include "render/atlas/atlas_builder.hpp"
#include "render/list/mesh_kernel.hpp"

namespace mote::render {

/// Every quad becomes four vertices and two triangles, which are degenerate if it is empty. So the
/// indices are written only when the mesh grows, and any thread can convert any quads.
class MeshBuilder {
 public:
  explicit MeshBuilder(Simd cap = Simd::best) : kernel_(mesh_kernel(cap)) {}

  /// The atlas must have the figures. Throws std::length_error if 32 bits cannot index the
  /// vertices.
  void build(std::span<const Quad> quads, std::span<const Batch> batches, const AtlasBuilder& atlas,
             const DrawOptions& options, Jobs* jobs);

  void clear() { batches_.clear(); }

  /// Valid until the next build().
  [[nodiscard]] Mesh view() const;

 private:
  MeshKernel kernel_;
  Buffer<Vertex> storage_;
  Vertex* vertices_ = nullptr;  ///< `storage_`, or the caller's buffer.
  Vector<std::uint32_t> indices_;
  Vector<Batch> batches_;
};

}  // namespace mote::render
