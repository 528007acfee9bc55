#include "scene/compiled_scene.hpp"

#include <algorithm>
#include <map>

#include "effect/binding/load_images.hpp"
#include "effect/image/textures.hpp"
#include "effect/shared_effect.hpp"
#include "mote/compiled.hpp"
#include "scene/decompile.hpp"
#include "scene/image_files.hpp"
#include "scene/join_frames.hpp"
#include "scene/load_files.hpp"
#include "scene/read_scene.hpp"

namespace mote::scene {
namespace {

/// The images of a compiled effect, by the names of the files that they came from. Other names are
/// looked up among the files.
class CompiledImages final : public binding::ImageSource {
 public:
  CompiledImages(const EffectData& effect, const ImageFiles& files)
      : effect_(effect), files_(files) {
    for (const Emitter& emitter : effect.emitters) {
      if (const auto& sprite = emitter.sprite; sprite && sprite->atlas.empty()) {
        add(sprite->file, frames_of(*sprite), static_cast<int>(sprite->grid.x));
      }
    }
    // These have the whole file, so they replace what a grid has cut up.
    for (const Emitter& emitter : effect.emitters) {
      if (emitter.trail) add(emitter.trail->texture, emitter.trail->image);
      if (emitter.erode) add(emitter.erode->texture, emitter.erode->image);
      for_each_shape(emitter, [&](const Shape& shape, bool /*of_goal*/) {
        if (shape.type == ShapeType::image) images_[shape.file] = shape.stencil;
      });
    }
  }

  [[nodiscard]] std::string full_name(const std::string& name) const override {
    return files_.full_name(name);
  }
  [[nodiscard]] bool has(const std::string& name) const override {
    return images_.count(name) > 0 || files_.has(name);
  }
  [[nodiscard]] bool hides_texture(const std::string& name) const override {
    return images_.count(name) > 0;
  }

  Failure read(const std::string& name, const binding::AdmitSize& admit,
               Image& image) const override {
    const auto found = images_.find(name);
    if (found == images_.end()) return files_.read(name, admit, image);
    return binding::copy_image(name, found->second, admit, image);
  }

  bool add_atlas(const Sprite& sprite, const Path& path, std::vector<SharedImage>& images,
                 binding::LoadContext& context) const override {
    for (const Emitter& emitter : effect_.emitters) {
      const std::optional<Sprite>& own = emitter.sprite;
      if (!own || own->atlas != sprite.atlas || own->frames != sprite.frames) continue;
      for (const SharedImage& frame : frames_of(*own)) {
        if (!context.record(path, context.budget.take_frames(frame->width, frame->height))) {
          return false;
        }
        images.push_back(frame);
      }
      return true;
    }
    return files_.add_atlas(sprite, path, images, context);
  }

 private:
  [[nodiscard]] std::span<const SharedImage> frames_of(const Sprite& sprite) const {
    return {&effect_.images[sprite.first_image], sprite.image_count};
  }

  void add(const std::string& name, ImageIndex image) {
    if (image) add(name, {&effect_.images[*image], 1}, 1);
  }

  void add(const std::string& name, std::span<const SharedImage> frames, int columns) {
    if (is_built_in_texture(name, frames[0])) return;
    if (frames.size() == 1 || images_.count(name) == 0)
      images_[name] = join_frames(frames, columns);
  }

  const EffectData& effect_;
  const ImageFiles& files_;
  std::map<std::string, Image> images_;
};

/// Everything that decides the glyphs and the stencils of texts.
std::vector<std::pair<std::string, double>> texts_of(const EffectData& effect) {
  std::vector<std::pair<std::string, double>> texts{{effect.labels.font, effect.labels.size}};
  for (const Emitter& emitter : effect.emitters) {
    for_each_shape(emitter, [&](const Shape& shape, bool /*of_goal*/) {
      texts.emplace_back(shape.text, shape.type == ShapeType::text ? shape.font_size : 0);
    });
    for (const PlacedParticle& particle : emitter.particles) texts.emplace_back(particle.label, -1);
  }
  return texts;
}

/// For effects with the same texts.
void copy_texts(const EffectData& from, EffectData& to, binding::LoadContext& context) {
  std::map<std::uint32_t, std::uint32_t> copied;
  for (std::size_t i = 0; i < from.emitters.size(); ++i) {
    const Emitter& source = from.emitters[i];
    for_each_shape(to.emitters[i], [&](Shape& shape, bool of_goal) {
      if (shape.type != ShapeType::text) return;
      shape.stencil = (of_goal ? source.goal->shape : source.shape).stencil;
    });
    for (std::size_t k = 0; k < source.particles.size(); ++k) {
      for (Glyph& glyph : to.emitters[i].particles[k].glyphs = source.particles[k].glyphs) {
        const SharedImage& image = from.images[glyph.image];
        const auto [place, is_new] = copied.try_emplace(glyph.image, to.images.size());
        glyph.image = place->second;
        if (!is_new) continue;
        context.record({"labels"}, context.budget.take_frames(image->width, image->height));
        to.images.push_back(image);
      }
    }
  }
}

/// Like load_files(), but takes from `compiled` what that has.
void load_from(const EffectData& compiled, EffectData& effect, const files::Folder& folder,
               const Loaders& loaders, binding::LoadContext& context) {
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    Emitter& emitter = effect.emitters[i];
    if (emitter.particles_file.empty()) continue;
    if (i < compiled.emitters.size() && emitter.particles.empty() &&
        compiled.emitters[i].particles_file == emitter.particles_file) {
      emitter.particles = compiled.emitters[i].particles;
      for (PlacedParticle& particle : emitter.particles) particle.glyphs.clear();
    } else {
      context.reject({"emitter", i, "particles"}, "cannot be changed in a compiled effect");
    }
  }
  ColorTable& palette = effect.post.palette;
  if (!palette.file.empty() && palette.file == compiled.post.palette.file) {
    palette.colors = compiled.post.palette.colors;
  } else if (!palette.file.empty()) {
    load_palette(palette, folder, loaders, context);
  }
  const ImageFiles files(folder, loaders);
  binding::load_images(effect, CompiledImages(compiled, files), context);
  const auto same_parts = [](const Emitter& a, const Emitter& b) {
    return a.goal.has_value() == b.goal.has_value() && a.particles.size() == b.particles.size();
  };
  if (std::equal(effect.emitters.begin(), effect.emitters.end(), compiled.emitters.begin(),
                 compiled.emitters.end(), same_parts) &&
      texts_of(effect) == texts_of(compiled)) {
    copy_texts(compiled, effect, context);
  } else {
    loaders.load_text(effect, folder, context);
  }
}

}  // namespace

bool is_built_in_texture(const std::string& name, const SharedImage& first_frame) {
  const BuiltInTexture* const texture = find_texture(name);
  return texture != nullptr && texture->images()[0] == first_frame;
}

LoadResult read_compiled(std::string_view bytes, std::string_view name, const files::Folder& folder,
                         const std::vector<std::string>& settings, const Loaders& loaders) {
  LoadResult loaded = load_compiled(std::as_bytes(std::span(bytes.data(), bytes.size())), name);
  if (!loaded.effect || settings.empty()) return loaded;
  const EffectData& compiled = data_of(*loaded.effect);
  if (compiled.loop != kEndless) {
    return binding::make_failed_result(Error("is a compiled loop, which takes no settings"), name);
  }
  const auto load = [&](EffectData& effect, binding::LoadContext& context) {
    load_from(compiled, effect, folder, loaders, context);
  };
  LoadResult result = read_tree([&] { return decompile(compiled); }, load, name, settings);
  // The scene's own warnings were given when it was compiled.
  std::erase_if(result.diagnostics, [&](const Diagnostic& diagnostic) {
    return diagnostic.severity == Diagnostic::Severity::warning && diagnostic.file == name;
  });
  return result;
}

}  // namespace mote::scene
