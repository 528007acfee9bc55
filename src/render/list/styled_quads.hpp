// Makes the quads of the emitters with kStyled. How many there are, and their order, may depend on
// the particles' looks, so they are made before the list is laid out, and then copied into it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "base/buffer.hpp"
#include "render/list/drawn_effect.hpp"
#include "render/list/strips.hpp"

namespace mote::render {

class StyledQuads {
 public:
  /// The trails or the particles of one emitter in one layer.
  struct Part {
    std::size_t first;
    std::size_t count;
    float layer;                     ///< That of its instances.
    std::optional<Shading> shading;  ///< With the frames of the atlas.
  };

  explicit StyledQuads(Simd cap)
      : write_quads_(quad_kernel(cap)), trails_(trail_kernels(cap)), orient_(orient_kernel(cap)) {}

  void clear() {
    parts.clear();
    finished_.clear();
  }

  /// Appends the parts of an emitter, those of its trails first.
  void add(const DrawnEffect& drawn, const EmitterRuntime& emitter, float zoom);

  /// Copies a part. `details` may be null if it has no shading.
  void copy(const Part& part, Quad* quads, QuadDetail* details, Jobs* jobs);

  Vector<Part> parts;

 private:
  struct Keyed {
    std::uint32_t key, index;
  };

  /// Plans `jobs_`, and returns how many quads they will write.
  std::size_t plan(const DrawnEffect& drawn, const EmitterRuntime& emitter, bool trails,
                   float zoom);
  void add_lists(const DrawnEffect& drawn, const EmitterRuntime& emitter, bool trails, float zoom);

  /// Sets `order_` to the unsorted quads that are drawn.
  void choose_order(const DrawnEffect& drawn, const EmitterParams& params, std::size_t count,
                    bool trails);
  template <class KeyOf>
  void sort_by(KeyOf key_of);

  /// These append to `finished_`, from some of the unsorted quads. No beam is begun once it has
  /// `limit` quads.
  void gather(std::span<const std::uint32_t> indices, Jobs* jobs);
  void add_strips(const DrawnEffect& drawn, const EmitterParams& params,
                  std::span<const std::uint32_t> indices, float zoom, std::size_t limit);

  QuadKernel write_quads_;
  TrailKernels trails_;
  OrientKernel orient_;
  Vector<QuadJob> jobs_;
  DetailedQuads unsorted_, finished_;
  Buffer<QuadSource> sources_;
  Vector<std::uint32_t> order_;
  Buffer<Keyed> keyed_[2];
};

}  // namespace mote::render
