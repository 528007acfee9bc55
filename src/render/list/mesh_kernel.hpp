#pragma once

#include <cstddef>
#include <span>

#include "mote/draw_list.hpp"
#include "mote/execution.hpp"

namespace mote::render {

inline constexpr std::size_t kCorners = 4;

struct MeshSource {
  std::span<const Quad> quads;
  Atlas atlas;
  AtlasFrame sheet;  ///< Where the atlas has the figures.
  float zoom;
};

/// Writes the corners of the quads from `begin` to `end`, at kCorners times their indices. Those of
/// a quad that shows nothing are all zeros.
using MeshKernel = void (*)(const MeshSource& source, std::size_t begin, std::size_t end,
                            Vertex* vertices);

MeshKernel mesh_kernel(Simd cap);

}  // namespace mote::render
