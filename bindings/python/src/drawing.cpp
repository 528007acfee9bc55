// Draw lists, and the software renderer.

#include <cstring>

#include "record_arrays.hpp"

namespace mote::python {
namespace {

using Pixels = Array<std::uint8_t, 3>;
using Batches = std::vector<std::tuple<std::size_t, std::size_t, const char*>>;

Pixels copy_pixels(const mote_color* pixels, std::int32_t width, std::int32_t height) {
  const auto* const first = reinterpret_cast<const std::uint8_t*>(pixels);
  return to_array(std::vector(first, first + std::ptrdiff_t{4} * width * height), height, width, 4);
}

Batches list_batches(const mote_batch* batches, std::size_t count) {
  static constexpr const char* kBlends[] = {"over", "multiply", "screen"};
  Batches all;
  for (const mote_batch& batch : std::span(batches, count)) {
    all.emplace_back(batch.first, batch.count, kBlends[batch.blend]);
  }
  return all;
}

nb::list fields(std::initializer_list<std::pair<const char*, const char*>> names_and_types) {
  nb::list all;
  for (const auto& field : names_and_types) all.append(field);
  return all;
}

class DrawList {
 public:
  DrawList() { quads_.next(); }

  void collect(const World& world, std::optional<Box> view, float zoom, std::optional<Point> layers,
               float interpolation, bool mesh, bool markers) {
    auto options = defaults(mote_draw_defaults);
    options.has_view = view.has_value();
    options.view = to_rect(view.value_or(Box{}));
    options.zoom = zoom;
    options.min_layer = layers ? (*layers)[0] : options.min_layer;
    options.max_layer = layers ? (*layers)[1] : options.max_layer;
    options.interpolation = interpolation;
    options.mesh = mesh;
    options.markers = markers;
    is_whole_ = false;
    for (std::size_t count = 0; !is_whole_;) {
      const std::span<mote_quad> memory = quads_.next(count);
      options.quad_buffer = memory.data();
      options.quad_capacity = memory.size();
      call(mote_collect, list_.get(), world.state->read(), &options);
      count = mote_get_quads(list_.get()).quad_count;
      is_whole_ = count <= memory.size();
    }
  }

  /// After a failure, the C list may still point into an array that is gone.
  [[nodiscard]] const mote_draw_list* get() const {
    if (!is_whole_) throw Error("the last collect() of this list failed");
    return list_.get();
  }

  [[nodiscard]] nb::object quads() const { return quads_.first(mote_get_quads(get()).quad_count); }

  [[nodiscard]] nb::object vertices() const {
    const mote_mesh mesh = mote_get_mesh(get());
    const auto* const first = reinterpret_cast<const std::uint8_t*>(mesh.vertices);
    const std::size_t size = mesh.vertex_count * sizeof(mote_vertex);
    return nb::cast(to_array(std::vector(first, first + size), size))
        .attr("view")(
            fields({{"x", "f4"}, {"y", "f4"}, {"color", "4u1"}, {"u", "f4"}, {"v", "f4"}}));
  }

 private:
  Owned<mote_draw_list> list_{call(mote_draw_list_create), mote_draw_list_destroy};
  RecordArrays<mote_quad> quads_{fields({{"x", "f4"},
                                         {"y", "f4"},
                                         {"width", "f4"},
                                         {"height", "f4"},
                                         {"color", "4u1"},
                                         {"rotation", "u2"},
                                         {"figure", "u2"}})};
  bool is_whole_ = true;
};

/// Blends premultiplied RGBA over pixels whose alpha, if they have one, is their last byte.
template <bool kBlueFirst>
void blend_row(const mote_color* from, std::uint32_t* to, std::size_t count) {
  constexpr std::uint32_t kPairs = 0x00ff00ff;  // two channels, each with room to overflow
  for (std::size_t x = 0; x < count; ++x) {
    std::uint32_t source = 0;
    std::memcpy(&source, &from[x], sizeof source);
    const std::uint32_t kept = 255 - (source >> 24);
    const auto over = [kept](std::uint32_t top, std::uint32_t bottom) {
      const std::uint32_t product = (bottom & kPairs) * kept + 0x00800080;
      const std::uint32_t sum =
          (top & kPairs) + ((product + (product >> 8 & kPairs)) >> 8 & kPairs);
      return (sum | (0x01000100 - (sum >> 8 & 0x00010001))) & kPairs;
    };
    const std::uint32_t red_and_blue = kBlueFirst ? source << 16 | source >> 16 : source;
    to[x] = over(red_and_blue, to[x]) | over(source >> 8, to[x] >> 8) << 8;
  }
}

class Film {
 public:
  Film(const Effect* canvas, std::optional<std::array<std::int32_t, 2>> size,
       std::optional<double> scale, bool transparent, int threads)
      : pool_(make_pool(threads)) {
    auto options = defaults(mote_film_defaults);
    options.width = size ? (*size)[0] : 0;
    options.height = size ? (*size)[1] : 0;
    options.scale = scale.value_or(0);
    options.transparent = transparent;
    options.run_jobs = pool_ ? mote_pool_run : nullptr;
    options.jobs_user = pool_.get();
    film_.reset(call(mote_film_create, canvas != nullptr ? canvas->get() : nullptr, &options));
  }

  Pixels shoot(World& world, double time) {
    const mote_picture picture = call(mote_film_shoot, film_.get(), world.state->change(), time);
    return copy_pixels(picture.pixels, picture.width, picture.height);
  }

  Pixels draw(const DrawList& list, Point center) {
    const mote_picture picture =
        call(mote_film_draw, film_.get(), list.get(), center[0], center[1]);
    return copy_pixels(picture.pixels, picture.width, picture.height);
  }

  using Surface = nb::ndarray<std::uint32_t, nb::ndim<2>, nb::device::cpu>;

  void draw_over(const DrawList& list, Point center, const Surface& surface, bool blue_first) {
    static constexpr std::size_t kRun = 32;  // a clear run of so many pixels is skipped
    static constexpr mote_color kClear[kRun] = {};
    const mote_picture picture =
        call(mote_film_draw, film_.get(), list.get(), center[0], center[1]);
    const auto width = static_cast<std::size_t>(picture.width);
    if (surface.shape(0) != static_cast<std::size_t>(picture.height) || surface.shape(1) != width ||
        (surface.stride(1) != 1 && width > 1)) {
      throw nb::value_error("the pixels must be rows of the film's size");
    }
    for (std::int64_t y = 0; y < picture.height; ++y) {
      const mote_color* const from = picture.pixels + y * picture.width;
      std::uint32_t* const to = surface.data() + y * surface.stride(0);
      for (std::size_t x = 0; x < width; x += kRun) {
        const std::size_t count = std::min(kRun, width - x);
        if (count == kRun && std::memcmp(from + x, kClear, sizeof kClear) == 0) continue;
        (blue_first ? blend_row<true> : blend_row<false>)(from + x, to + x, count);
      }
    }
  }

  void set_backdrop(const nb::ndarray<const std::uint8_t, nb::shape<-1, -1, 4>, nb::c_contig,
                                      nb::device::cpu>& image) {
    if (std::max(image.shape(0), image.shape(1)) > INT32_MAX)
      throw nb::value_error("it is too large");
    const mote_picture picture{static_cast<std::int32_t>(image.shape(1)),
                               static_cast<std::int32_t>(image.shape(0)),
                               reinterpret_cast<const mote_color*>(image.data())};
    call(mote_film_set_backdrop, film_.get(), &picture);
  }

 private:
  Owned<mote_pool> pool_;
  Owned<mote_film> film_{nullptr, mote_film_destroy};
};

void bind_draw_list(nb::module_& module) {
  constexpr auto kOwned = nb::rv_policy::automatic;
  nb::class_<DrawList>(
      module, "DrawList",
      "What to draw, for a film or your own renderer. Keep one from frame to frame. "
      "Its arrays may be kept too. Colours are premultiplied.")
      .def(nb::init<>())
      .def("collect", &DrawList::collect, "world"_a, nb::kw_only(), "view"_a = nb::none(),
           "zoom"_a = 1.0, "layers"_a = nb::none(), "interpolation"_a = 1.0, "mesh"_a = false,
           "markers"_a = false,
           "Replaces the contents with the world at its present time.\n\n"
           "`view` is (left, top, right, bottom), outside which quads are culled. `layers` is "
           "(lowest, highest). `mesh` also makes triangles.")
      .def_prop_ro(
          "quads", &DrawList::quads, nb::sig("def quads(self) -> numpy.typing.NDArray[numpy.void]"),
          "Records of x, y, width, height, color, rotation (1/65536 of a turn) and figure.")
      .def_prop_ro(
          "batches",
          [](const DrawList& self) {
            const mote_quads quads = mote_get_quads(self.get());
            return list_batches(quads.batches, quads.batch_count);
          },
          "Each is (first quad, count, blend).")
      .def_prop_ro("vertices", &DrawList::vertices,
                   nb::sig("def vertices(self) -> numpy.typing.NDArray[numpy.void]"),
                   "The mesh's records of x, y, color, u and v.")
      .def_prop_ro(
          "indices",
          [](const DrawList& self) {
            const mote_mesh mesh = mote_get_mesh(self.get());
            return to_array(std::vector(mesh.indices, mesh.indices + mesh.index_count),
                            mesh.index_count);
          },
          kOwned, "Three for each triangle of the mesh.")
      .def_prop_ro(
          "mesh_batches",
          [](const DrawList& self) {
            const mote_mesh mesh = mote_get_mesh(self.get());
            return list_batches(mesh.batches, mesh.batch_count);
          },
          "Each is (first index, count, blend).")
      .def_prop_ro(
          "atlas",
          [](const DrawList& self) {
            const mote_atlas atlas = mote_get_atlas(self.get());
            return copy_pixels(atlas.pixels, atlas.width, atlas.height);
          },
          kOwned, "The texture of the mesh and of sprites.")
      .def_prop_ro(
          "atlas_frames",
          [](const DrawList& self) {
            const mote_atlas atlas = mote_get_atlas(self.get());
            std::vector<std::uint16_t> boxes;
            for (const mote_atlas_frame& frame : std::span(atlas.frames, atlas.frame_count)) {
              boxes.insert(boxes.end(), {frame.x, frame.y, frame.width, frame.height});
            }
            return to_array(std::move(boxes), atlas.frame_count, 4);
          },
          kOwned, "Rows of x, y, width and height. A quad's figure of 16 is the first.")
      .def_prop_ro(
          "atlas_version", [](const DrawList& self) { return mote_get_atlas(self.get()).version; },
          "Upload the atlas again when it changes.");
}

}  // namespace

void bind_drawing(nb::module_& module) {
  bind_draw_list(module);
  nb::class_<Film>(module, "Film",
                   "The software renderer. A picture is an array of height x width x RGBA, "
                   "premultiplied, with the same bytes on every machine.")
      .def(nb::init<const Effect*, std::optional<std::array<std::int32_t, 2>>,
                    std::optional<double>, bool, int>(),
           "canvas"_a.none() = nb::none(), "size"_a = nb::none(), nb::kw_only(),
           "scale"_a = nb::none(), "transparent"_a = false, "threads"_a = 1,
           "It takes the background, the afterimage and the [post] of the effect `canvas`.\n\n"
           "The canvas is fitted to `size`, unless `scale` gives the pixels for each unit.")
      .def("shoot", &Film::shoot, "world"_a, "time"_a,
           "Advances the world to `time`, and draws it with its afterimage.")
      .def("draw", &Film::draw, "draw_list"_a, "center"_a = nb::make_tuple(0, 0),
           "Draws a list as it is, about that position of the world.")
      .def("draw_over", &Film::draw_over, "draw_list"_a, "center"_a, "pixels"_a.noconvert(),
           nb::kw_only(), "blue_first"_a = false,
           "Blends a transparent film's picture over rows of 32-bit RGBA or BGRA pixels, in place.")
      .def("set_backdrop", &Film::set_backdrop, "image"_a,
           "Draws later pictures over this image, scaled to cover them.");
}

}  // namespace mote::python
