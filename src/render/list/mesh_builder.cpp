#include "render/list/mesh_builder.hpp"

#include <array>
#include <stdexcept>

#include "base/error.hpp"
#include "base/parallel.hpp"

namespace mote::render {
namespace {

constexpr std::array<std::uint32_t, 6> kTriangles{0, 1, 2, 2, 1, 3};
constexpr std::size_t kQuadsPerJob = 4096;

}  // namespace

void MeshBuilder::build(std::span<const Quad> quads, std::span<const Batch> batches,
                        const AtlasBuilder& atlas, const DrawOptions& options, Jobs* jobs) {
  batches_.clear();
  if (quads.size() > UINT32_MAX / kTriangles.size()) {
    throw_or_abort(std::length_error("there are too many quads for a mesh"));
  }
  vertices_ = options.vertex_buffer.data();
  if (quads.size() * kCorners > options.vertex_buffer.size()) {
    storage_.reserve_discard(quads.size() * kCorners);
    vertices_ = storage_.data();
  }
  const std::size_t indices = quads.size() * kTriangles.size();
  if (indices > indices_.capacity()) indices_.reserve(indices + indices / 4);
  for (std::size_t i = indices_.size() / kTriangles.size(); i < quads.size(); ++i) {
    for (const std::uint32_t corner : kTriangles) {
      indices_.push_back(static_cast<std::uint32_t>(i * kCorners) + corner);
    }
  }
  batches_.reserve(batches.size());

  parallel_chunks(jobs, quads.size(), kQuadsPerJob, [&](std::size_t begin, std::size_t end) {
    kernel_({quads, atlas.view(), atlas.figures(), options.zoom}, begin, end, vertices_);
  });
  for (const Batch& batch : batches) {
    batches_.push_back(
        {batch.first * kTriangles.size(), batch.count * kTriangles.size(), batch.blend});
  }
}

Mesh MeshBuilder::view() const {
  if (batches_.empty()) return {};
  const std::size_t count = batches_.back().first + batches_.back().count;
  return {{vertices_, count / kTriangles.size() * kCorners},
          {indices_.data(), count},
          {batches_.data(), batches_.size()}};
}

}  // namespace mote::render
