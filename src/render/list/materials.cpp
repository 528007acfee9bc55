#include "render/list/materials.hpp"

#include <algorithm>

#include "render/common/constants.hpp"

namespace mote::render {

std::size_t cull_with_materials(CullKernel cull, Quad* quads, std::vector<Batch>& batches,
                                std::vector<Material>& materials, std::vector<Batch>& scratch,
                                const Rect& view, float zoom) {
  std::size_t count = 0;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < batches.size(); ++i) {
    const Batch batch = batches[i];
    float widest = 0;
    for (std::size_t k = 0; materials[i] == Material::liquid && k < batch.count; ++k) {
      widest = std::max(widest, quads[batch.first + k].width);
    }
    const float margin = widest * (kDropReach - 0.5F);
    const Rect wider{
        std::min(view.left, view.right) - margin, std::min(view.top, view.bottom) - margin,
        std::max(view.left, view.right) + margin, std::max(view.top, view.bottom) + margin};
    scratch.assign(1, {batch.first - count, batch.count, batch.blend});
    const std::size_t visible = cull(quads + count, scratch, wider, zoom);
    if (visible == 0) continue;
    batches[kept] = {count, visible, batch.blend};
    materials[kept++] = materials[i];
    count += visible;
  }
  batches.resize(kept);
  materials.resize(kept);
  return count;
}

}  // namespace mote::render
