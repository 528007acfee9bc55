// The batches of a draw list, with their materials and shadings.
#pragma once

#include <cstddef>

#include "base/buffer.hpp"
#include "render/list/cull_kernel.hpp"

namespace mote::render {

class BatchList {
 public:
  void clear();

  /// Reserves the next `quads` indices, in the last batch if that is of the same kind.
  void extend(std::size_t quads, Blend blend, Material material = Material::plain,
              const Shading& shading = {});

  /// Empties `materials` and `shadings` if no batch needs them.
  void finish();

  /// After finish(): removes the quads outside the view, and their details.
  void cull(CullKernel kernel, Quad* quads, QuadDetail* details, const Rect& view, float zoom);

  std::size_t count = 0;  ///< Of quads.
  Vector<Batch> batches;
  Vector<Material> materials;
  Vector<Shading> shadings;

 private:
  /// Keeps the batches apart, and the drops of a liquid that reach into the view.
  void cull_each(CullKernel kernel, Quad* quads, QuadDetail* details, const Rect& view, float zoom);

  Vector<Batch> one_batch_;
  Vector<Color> colors_;
};

}  // namespace mote::render
