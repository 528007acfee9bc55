#include "render/gl/quad_renderer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/buffer.hpp"
#include "render/gl/shader_constants.hpp"
#include "render/gl/shader_sources.hpp"

namespace mote::render::gl {
namespace {

constexpr Size kQuadBytes = sizeof(Quad);

/// A ribbon reads the quads before and after its own, so the buffer has an empty quad at each end.
constexpr std::array<Attribute, 7> kAttributes{{{0, offsetof(Quad, x), 4, kFloat},
                                                {0, offsetof(Quad, color), 4, kUnsignedByte},
                                                {0, offsetof(Quad, rotation), 2, kUnsignedShort},
                                                {1, offsetof(Quad, x), 4, kFloat},
                                                {1, offsetof(Quad, color), 4, kUnsignedByte},
                                                {1, offsetof(Quad, rotation), 2, kUnsignedShort},
                                                {-1, offsetof(Quad, rotation), 2, kUnsignedShort}}};

/// One texel of the frame table, which lists the frames and then the mipmaps. Pairs are packed as x
/// | y << 16.
struct FrameEntry {
  std::int32_t corner, size;
  std::int32_t smaller;
  std::int32_t mean;  // the corner of the last mipmap
};

/// The table is padded to whole rows, and has at least one.
Vector<FrameEntry> make_frame_table(const Atlas& atlas) {
  Vector<FrameEntry> table;
  for (const auto frames : {atlas.frames, atlas.mipmaps}) {
    for (const AtlasFrame& frame : frames) {
      const AtlasFrame* last = &frame;
      while (last->smaller >= 0) last = &atlas.mipmaps[static_cast<std::size_t>(last->smaller)];
      const auto first_mipmap = static_cast<std::int32_t>(atlas.frames.size());
      table.push_back({frame.x | frame.y << 16, frame.width | frame.height << 16,
                       frame.smaller < 0 ? -1 : first_mipmap + frame.smaller,
                       last->x | last->y << 16});
    }
  }
  table.resize((table.size() / kFramesPerRow + 1) * kFramesPerRow);
  return table;
}

}  // namespace

QuadRenderer::QuadRenderer(const Api& gl)
    : gl_(gl),
      program_(gl, {kQuadCommonShader}, {kQuadVertexShader}, {kQuadFragmentShader}),
      vertex_array_(gl.GenVertexArrays, gl.DeleteVertexArrays),
      buffer_(gl.GenBuffers, gl.DeleteBuffers),
      atlas_(gl),
      frames_(gl) {
  upload(Atlas{});
}

void QuadRenderer::draw(StateGuard& state, std::span<const Quad> quads,
                        std::span<const Batch> batches, const Atlas& atlas, const Rect& view,
                        std::span<const Material> materials, const Shaded& shaded,
                        bool only_distortion) {
  if (quads.empty()) return;
  // A list with no sprites can be drawn with any atlas.
  if (!atlas.frames.empty() && atlas.version != atlas_version_) upload(atlas);
  gl_.BindVertexArray(vertex_array_.name());
  upload(quads);
  const ViewUniforms uniforms(state, view);
  EraseGroups groups;
  bool is_bound = false;
  for (std::size_t i = 0; i < batches.size(); ++i) {
    const Batch& batch = batches[i];
    const Material material = materials.empty() ? Material::plain : materials[i];
    const Shading shading = shaded.shadings.empty() ? Shading{} : shaded.shadings[i];
    if (only_distortion && shading.output != Shading::Output::distort) continue;
    if (groups.needs_copy(shading)) {
      shaded_renderer().copy_picture(state);
      is_bound = false;
    }
    gl_.BindBuffer(kArrayBuffer, buffer_.name());
    point_attributes(gl_, 0, kAttributes, kQuadBytes, batch.first + 1);
    if (material == Material::liquid) {
      draw_liquid(state, batch, uniforms);
    } else if (material == Material::shaded) {
      shaded_renderer().draw(state, {atlas, atlas_, frames_, uniforms}, batch.blend, shading,
                             shaded.details.subspan(batch.first, batch.count));
    } else {
      if (!is_bound) {
        atlas_.bind(0);
        frames_.bind(1);
        program_.set_view(state.viewport(), uniforms, atlas.frames.size());
      }
      program_.draw(state, batch.blend, batch.count);
    }
    is_bound = material == Material::plain;
  }
}

ShadedRenderer& QuadRenderer::shaded_renderer() {
  if (!shaded_) shaded_.emplace(gl_);
  return *shaded_;
}

void QuadRenderer::draw_liquid(StateGuard& state, const Batch& batch, const ViewUniforms& view) {
  if (!liquid_) liquid_.emplace(gl_);
  liquid_->draw(state, batch, view, blend_factors(batch.blend));
}

void QuadRenderer::upload(const Atlas& atlas) {
  const Vector<FrameEntry> table = make_frame_table(atlas);
  const AtlasRegion region = atlas.changed_since(atlas_version_);
  if (region.height == atlas.height) {
    atlas_.upload("the atlas", kRgba8Format, std::max(atlas.width, 1), std::max(atlas.height, 1),
                  atlas.pixels.data());
  } else if (region.height > 0) {
    atlas_.upload_rows(region.y, atlas.width, region.height,
                       atlas.pixels.data() + static_cast<std::ptrdiff_t>(region.y) * atlas.width);
  }
  frames_.upload("the table of frames", {kRgba32i, kRgbaInteger, kInt}, kFramesPerRow,
                 static_cast<int>(table.size() / kFramesPerRow), table.data());
  atlas_version_ = atlas.version;
}

// Orphaning the old storage, at the same size, lets the driver recycle it without waiting for the
// GPU.
void QuadRenderer::upload(std::span<const Quad> quads) {
  if (quads.size() > capacity_) capacity_ = quads.size() + quads.size() / 4;
  const auto bytes = static_cast<Size>(quads.size_bytes());
  const Quad empty{};
  gl_.BindBuffer(kArrayBuffer, buffer_.name());
  gl_.BufferData(kArrayBuffer, static_cast<Size>(capacity_ + 2) * kQuadBytes, nullptr, kStreamDraw);
  gl_.BufferSubData(kArrayBuffer, 0, kQuadBytes, &empty);
  gl_.BufferSubData(kArrayBuffer, kQuadBytes, bytes, quads.data());
  gl_.BufferSubData(kArrayBuffer, kQuadBytes + bytes, kQuadBytes, &empty);
}

}  // namespace mote::render::gl
