#include "render/list/batch_list.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/portable_math.hpp"
#include "render/common/constants.hpp"

namespace mote::render {

void BatchList::clear() {
  count = 0;
  batches.clear();
  materials.clear();
  shadings.clear();
}

void BatchList::extend(std::size_t quads, Blend blend, Material material, const Shading& shading) {
  if (quads == 0) return;
  if (batches.empty() || batches.back().blend != blend || materials.back() != material ||
      shadings.back().group != shading.group ||
      (material == Material::shaded && shadings.back() != shading)) {
    batches.push_back({count, 0, blend});
    materials.push_back(material);
    shadings.push_back(shading);
  }
  batches.back().count += quads;
  count += quads;
}

void BatchList::finish() {
  const auto has = [&](Material material) {
    return std::find(materials.begin(), materials.end(), material) != materials.end();
  };
  if (!has(Material::shaded)) shadings.clear();
  if (shadings.empty() && !has(Material::liquid)) materials.clear();
}

void BatchList::cull(CullKernel kernel, Quad* quads, QuadDetail* details, const Rect& view,
                     float zoom) {
  if (!materials.empty()) return cull_each(kernel, quads, details, view, zoom);
  count = kernel(quads, batches, view, zoom);
}

void BatchList::cull_each(CullKernel kernel, Quad* quads, QuadDetail* details, const Rect& view,
                          float zoom) {
  count = 0;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < batches.size(); ++i) {
    const Batch batch = batches[i];
    const std::span<Quad> own(quads + batch.first, batch.count);
    const bool shaded = materials[i] == Material::shaded;
    float margin = 0;
    for (std::size_t k = 0; materials[i] == Material::liquid && k < own.size(); ++k) {
      margin = std::max(margin, own[k].width * (kDropReach - 0.5F));
    }
    // The kernel ignores colours, so each quad carries its index through it there.
    colors_.clear();
    for (std::uint32_t k = 0; shaded && k < own.size(); ++k) {
      colors_.push_back(std::exchange(own[k].color, bit_cast<Color>(k)));
    }
    const Rect wider{
        std::min(view.left, view.right) - margin, std::min(view.top, view.bottom) - margin,
        std::max(view.left, view.right) + margin, std::max(view.top, view.bottom) + margin};
    one_batch_.assign(1, {batch.first - count, batch.count, batch.blend});
    const std::size_t visible = kernel(quads + count, one_batch_, wider, zoom);
    for (std::size_t k = count; shaded && k < count + visible; ++k) {
      const auto index = bit_cast<std::uint32_t>(quads[k].color);
      quads[k].color = colors_[index];
      details[k] = details[batch.first + index];
    }
    if (visible == 0) continue;
    batches[kept] = {count, visible, batch.blend};
    if (!shadings.empty()) shadings[kept] = shadings[i];
    materials[kept++] = materials[i];
    count += visible;
  }
  batches.resize(kept);
  materials.resize(kept);
  if (!shadings.empty()) shadings.resize(kept);
  finish();
}

}  // namespace mote::render
