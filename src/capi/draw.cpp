// The draw list and the OpenGL renderer.

#include "capi/internal.hpp"
#include "mote/draw_list.hpp"
#include "mote/gl.hpp"

struct mote_gl {
  mote::GlRenderer renderer;
};

using namespace mote;
using namespace mote::capi;

namespace {

static_assert(has_value(MOTE_FIGURE_CIRCLE, Figure::circle) &&
              has_value(MOTE_FIGURE_SQUARE, Figure::square) &&
              has_value(MOTE_FIGURE_GLOW, Figure::glow) &&
              has_value(MOTE_FIGURE_STREAK, Figure::streak) &&
              has_value(MOTE_FIGURE_RIBBON, Figure::ribbon) &&
              has_value(MOTE_FIGURE_RIBBON_END, Figure::ribbon_end) &&
              has_value(MOTE_FIGURE_SPRITE, Figure::sprite));
static_assert(has_value(MOTE_BLEND_OVER, Blend::over) &&
              has_value(MOTE_BLEND_MULTIPLY, Blend::multiply) &&
              has_value(MOTE_BLEND_SCREEN, Blend::screen));

template <class Options>
std::optional<Rect> optional_view(const Options& options) {
  return options.has_view ? std::optional(from_c(options.view)) : std::nullopt;
}

template <class Cpp, class C>
std::span<Cpp> output_buffer(C* data, std::size_t capacity) {
  static_assert(sizeof(Cpp) == sizeof(C));
  return {reinterpret_cast<Cpp*>(data), data != nullptr ? capacity : 0};
}

}  // namespace

MOTE_API mote_draw_list* mote_draw_list_create(mote_error* error) {
  return guarded_result(error, [] { return new mote_draw_list; });
}

MOTE_API void mote_draw_list_destroy(mote_draw_list* list) { delete list; }

MOTE_API void mote_draw_defaults(mote_draw_options* options, size_t size) {
  mote_draw_options defaults{};
  const DrawOptions from;
  defaults.zoom = from.zoom;
  defaults.min_layer = from.min_layer;
  defaults.max_layer = from.max_layer;
  defaults.interpolation = from.interpolation;
  write_sized(options, size, defaults);
}

MOTE_API mote_result mote_collect(mote_draw_list* list, const mote_world* world,
                                  const mote_draw_options* options, mote_error* error) {
  return guarded(error, [&] {
    const mote_draw_options o = read_options(options, mote_draw_defaults);
    const DrawOptions draw{
        .markers = o.markers,
        .view = optional_view(o),
        .mesh = o.mesh,
        .zoom = o.zoom,
        .min_layer = o.min_layer,
        .max_layer = o.max_layer,
        .interpolation = o.interpolation,
        .quad_buffer = output_buffer<Quad>(o.quad_buffer, o.quad_capacity),
        .vertex_buffer = output_buffer<Vertex>(o.vertex_buffer, o.vertex_capacity)};
    required(list, "list")->list.collect(required(world, "world")->world, draw);
  });
}

MOTE_API mote_quads mote_get_quads(const mote_draw_list* list) {
  if (list == nullptr) return {};
  return {.quads = reinterpret_array<mote_quad>(list->list.quads().data()),
          .batches = reinterpret_array<mote_batch>(list->list.batches().data()),
          .quad_count = list->list.quads().size(),
          .batch_count = list->list.batches().size()};
}

MOTE_API int32_t mote_get_material(const mote_draw_list* list, size_t batch) {
  static_assert(has_value(MOTE_MATERIAL_PLAIN, Material::plain) &&
                has_value(MOTE_MATERIAL_LIQUID, Material::liquid) &&
                has_value(MOTE_MATERIAL_SHADED, Material::shaded));
  if (list == nullptr || batch >= list->list.materials().size()) return MOTE_MATERIAL_PLAIN;
  return static_cast<int32_t>(list->list.materials()[batch]);
}

MOTE_API bool mote_get_shading(const mote_draw_list* list, size_t batch, mote_shading* shading,
                               size_t size) {
  static_assert(has_value(MOTE_OUTPUT_ERASE, Shading::Output::erase) &&
                has_value(MOTE_OUTPUT_DISTORT, Shading::Output::distort) &&
                has_value(MOTE_SHADED_RING, Shading::Shape::ring) &&
                has_value(MOTE_SHADED_POLYGON, Shading::Shape::polygon));
  if (list == nullptr || shading == nullptr || batch >= list->list.shadings().size()) return false;
  const Shading& from = list->list.shadings()[batch];
  write_sized(shading, size,
              mote_shading{.struct_size = 0,
                           .output = static_cast<int32_t>(from.output),
                           .shape = static_cast<int32_t>(from.shape),
                           .sides = from.sides,
                           .group = from.group,
                           .ribbon_frame = from.ribbon_frame,
                           .color_map = from.color_map,
                           .erosion_map = from.erosion_map,
                           .erosion_repeats = from.erosion_repeats,
                           .softness = from.softness,
                           .edge_width = from.edge_width,
                           .arc_middle = from.arc_middle,
                           .arc_length = from.arc_length,
                           .antialias = from.antialias,
                           .nearest = from.nearest,
                           .repeat = from.repeat,
                           .blend_frames = from.blend_frames,
                           .erode_self = from.erode_self,
                           .map_straight = from.map_straight});
  return true;
}

MOTE_API const mote_quad_detail* mote_get_details(const mote_draw_list* list) {
  if (list == nullptr || list->list.details().empty()) return nullptr;
  return reinterpret_array<mote_quad_detail>(list->list.details().data());
}

MOTE_API mote_mesh mote_get_mesh(const mote_draw_list* list) {
  if (list == nullptr) return {};
  const Mesh mesh = list->list.mesh();
  return {.vertices = reinterpret_array<mote_vertex>(mesh.vertices.data()),
          .indices = mesh.indices.data(),
          .batches = reinterpret_array<mote_batch>(mesh.batches.data()),
          .vertex_count = mesh.vertices.size(),
          .index_count = mesh.indices.size(),
          .batch_count = mesh.batches.size()};
}

MOTE_API mote_atlas mote_get_atlas(const mote_draw_list* list) {
  if (list == nullptr) return {};
  const Atlas atlas = list->list.atlas();
  return {.version = atlas.version,
          .width = atlas.width,
          .height = atlas.height,
          .pixels = reinterpret_array<mote_color>(atlas.pixels.data()),
          .frames = reinterpret_array<mote_atlas_frame>(atlas.frames.data()),
          .mipmaps = reinterpret_array<mote_atlas_frame>(atlas.mipmaps.data()),
          .frame_count = atlas.frames.size(),
          .mipmap_count = atlas.mipmaps.size()};
}

MOTE_API mote_atlas_region mote_atlas_changed(const mote_draw_list* list, uint64_t since) {
  if (list == nullptr) return {};
  const AtlasRegion region = list->list.atlas().changed_since(since);
  return {region.x, region.y, region.width, region.height};
}

MOTE_API mote_gl* mote_gl_create(void* (*get_proc_address)(const char* name), mote_error* error) {
  return guarded_result(error, [&] {
    return new mote_gl{GlRenderer(required(get_proc_address, "get_proc_address"))};
  });
}

MOTE_API void mote_gl_destroy(mote_gl* gl) { delete gl; }

MOTE_API mote_result mote_gl_draw(mote_gl* gl, const mote_draw_list* list, const mote_rect* view,
                                  mote_error* error) {
  return guarded(error, [&] {
    required(gl, "gl")->renderer.draw(required(list, "list")->list,
                                      from_c(*required(view, "view")));
  });
}

MOTE_API mote_result mote_gl_draw_with_post(mote_gl* gl, const mote_draw_list* list,
                                            const mote_rect* view, const mote_effect* post,
                                            mote_error* error) {
  return guarded(error, [&] {
    required(gl, "gl")->renderer.draw(required(list, "list")->list, from_c(*required(view, "view")),
                                      required(post, "post")->effect.canvas().post);
  });
}

MOTE_API void mote_shot_defaults(mote_shot_options* options, size_t size) {
  write_sized(options, size, mote_shot_options{});
}

MOTE_API mote_result mote_gl_shoot(mote_gl* gl, mote_world* world, const mote_effect* canvas,
                                   double time, const mote_shot_options* options,
                                   mote_error* error) {
  return guarded(error, [&] {
    const mote_shot_options o = read_options(options, mote_shot_defaults);
    required(gl, "gl")->renderer.shoot(required(world, "world")->world,
                                       required(canvas, "canvas")->effect.canvas(), time,
                                       {.view = optional_view(o), .transparent = o.transparent});
  });
}

MOTE_API void mote_gl_wipe(mote_gl* gl) {
  if (gl != nullptr) guarded(nullptr, [&] { gl->renderer.wipe(); });
}
