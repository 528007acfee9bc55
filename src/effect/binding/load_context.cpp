#include "effect/binding/load_context.hpp"

#include <algorithm>

namespace mote::binding {

bool LoadContext::is_valid(const Path& path) const {
  return std::none_of(invalid.begin(), invalid.end(), [&](const Path& other) {
    const auto shared = static_cast<std::ptrdiff_t>(std::min(path.size(), other.size()));
    return std::equal(path.begin(), path.begin() + shared, other.begin());
  });
}

void LoadContext::reject(Path path, const char* cause) {
  if (is_valid(path)) problems.push_back({std::move(path), cause});
}

bool LoadContext::record(const Path& path, Failure error) {
  if (error) problems.push_back({path, std::move(*error)});
  return !error;
}

Path operator/(Path path, const char* key) {
  path.emplace_back(std::string(key));
  return path;
}

void reject_text(const EffectData& effect, const char* cause, LoadContext& context) {
  if (!effect.labels.font.empty()) context.reject({"labels", "font"}, cause);
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const Emitter& emitter = effect.emitters[i];
    for_each_shape(emitter, [&](const Shape& shape, bool of_goal) {
      if (shape.type == ShapeType::text) context.reject(shape_path(i, of_goal) / "text", cause);
    });
    bool has_csv_label = false;
    for (std::size_t k = 0; k < emitter.particles.size(); ++k) {
      if (emitter.particles[k].label.empty()) continue;
      has_csv_label = !emitter.particles_file.empty();
      if (has_csv_label) break;
      context.reject({"emitter", i, "particle", k, "label"}, cause);
    }
    if (has_csv_label) context.reject({"emitter", i, "particles"}, cause);
  }
}

}  // namespace mote::binding
