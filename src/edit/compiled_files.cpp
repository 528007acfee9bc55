#include "edit/compiled_files.hpp"

#include <algorithm>
#include <utility>

#include "edit/values.hpp"
#include "effect/binding/colors.hpp"
#include "import/codecs.hpp"
#include "scene/compiled_scene.hpp"
#include "scene/join_frames.hpp"

namespace mote::edit {
namespace {

std::string format_rows(const std::vector<PlacedParticle>& particles) {
  std::string csv = "x,y,vx,vy,mass,size,color,label\n";
  const auto add = [&](const std::optional<double>& number) {
    csv += (number ? format_value(*number) : "") + ',';
  };
  for (const PlacedParticle& particle : particles) {
    for (const std::optional<Pair>& pair : {particle.position, particle.velocity}) {
      add(pair ? std::optional(pair->x) : std::nullopt);
      add(pair ? std::optional(pair->y) : std::nullopt);
    }
    add(particle.mass);
    add(particle.size);
    csv += (particle.color ? binding::format_color(*particle.color) : "") + ",\"";
    for (const char letter : particle.label) csv.append(letter == '"' ? 2 : 1, letter);
    csv += "\"\n";
  }
  return csv;
}

class FileExtractor {
 public:
  FileExtractor(const EffectData& effect, const std::string& stem) : effect_(effect), stem_(stem) {}

  void extract(Emitter& emitter) {
    if (emitter.sprite) extract(*emitter.sprite);
    if (emitter.trail) extract(emitter.trail->texture, emitter.trail->image);
    if (emitter.erode) extract(emitter.erode->texture, emitter.erode->image);
    for_each_shape(emitter, [&](Shape& shape, bool /*of_goal*/) {
      if (shape.type == ShapeType::image)
        shape.file = add(import::encode_png(shape.stencil), ".png");
    });
    if (!emitter.particles_file.empty()) {
      emitter.particles_file = add(format_rows(emitter.particles), ".csv");
    }
  }

  Files files;

 private:
  void extract(std::string& name, ImageIndex image) {
    if (!image || scene::is_built_in_texture(name, effect_.images[*image])) return;
    name = add(import::encode_png(*effect_.images[*image]), ".png");
  }

  void extract(Sprite& sprite) {
    if (scene::is_built_in_texture(sprite.file, effect_.images[sprite.first_image])) return;
    const auto count = static_cast<int>(sprite.image_count);
    int columns = 1;
    while (columns * columns < count || count % columns != 0) ++columns;
    const int rows = count / columns;
    const std::span frames(&effect_.images[sprite.first_image], sprite.image_count);
    sprite.file = add(import::encode_png(scene::join_frames(frames, columns)), ".png");
    sprite.grid = {1.0 * columns, 1.0 * rows};
    sprite.atlas.clear();
    sprite.frames.clear();
  }

  /// Returns the file's name.
  std::string add(std::string bytes, const char* extension) {
    const auto same = std::find_if(files.begin(), files.end(),
                                   [&](const auto& file) { return file.second == bytes; });
    if (same != files.end()) return same->first;
    const std::string name = stem_ + '-' + std::to_string(files.size() + 1) + extension;
    return files.emplace(name, std::move(bytes)).first->first;
  }

  const EffectData& effect_;
  const std::string& stem_;
};

}  // namespace

Files extract_files(EffectData& effect, const std::string& stem) {
  FileExtractor extractor(effect, stem);
  for (Emitter& emitter : effect.emitters) extractor.extract(emitter);
  effect.post.palette.file.clear();
  effect.labels.font.clear();
  return std::move(extractor.files);
}

}  // namespace mote::edit
