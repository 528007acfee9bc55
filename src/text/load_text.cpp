#include "text/load_text.hpp"

#include <algorithm>
#include <cstdio>
#include <optional>

#include "base/error.hpp"
#include "text/layout.hpp"

namespace mote::text {
namespace {

using binding::operator/;

constexpr std::size_t kFontBytes = std::size_t{256} << 20;
constexpr std::size_t kCharactersNamed = 5;

/// "U+706B, U+661F".
std::string format_code_points(const std::set<char32_t>& characters) {
  std::string list;
  std::size_t named = 0;
  for (const char32_t character : characters) {
    if (named++ == kCharactersNamed) {
      return list + " and " + std::to_string(characters.size() - kCharactersNamed) + " more";
    }
    char code[16];
    std::snprintf(code, sizeof code, "U+%04X", static_cast<unsigned>(character));
    list.append(list.empty() ? "" : ", ").append(code);
  }
  return list;
}

bool has_text(const Emitter& emitter) {
  return emitter.shape.type == ShapeType::text ||
         (emitter.goal && emitter.goal->shape.type == ShapeType::text) ||
         std::any_of(emitter.particles.begin(), emitter.particles.end(),
                     [](const PlacedParticle& particle) { return !particle.label.empty(); });
}

class TextLoader {
 public:
  TextLoader(EffectData& effect, Font& font, binding::LoadContext& context)
      : effect_(effect),
        font_(font),
        context_(context),
        labels_(font, effect.labels.size, effect.images, context.budget) {}

  void load() {
    for (std::size_t i = 0; i < effect_.emitters.size(); ++i) {
      Emitter& emitter = effect_.emitters[i];
      const Path path{"emitter", i};
      for_each_shape(emitter, [&](Shape& shape, bool of_goal) {
        if (shape.type != ShapeType::text || !context_.is_valid(shape_path(i, of_goal))) return;
        try_load(shape_path(i, of_goal) / "text", [&] { draw_shape(shape); });
      });
      if (!context_.is_valid(path / "particle")) continue;
      try_load(path / (emitter.particles_file.empty() ? "particle" : "particles"), [&] {
        for (PlacedParticle& particle : emitter.particles) {
          if (!particle.label.empty()) particle.glyphs = labels_.layout(particle.label);
        }
      });
    }
    if (!first_missing_) return;
    context_.warn(*first_missing_, "the font lacks " + format_code_points(font_.missing()) +
                                       "; set labels.font to one that has every character");
  }

 private:
  template <class Load>
  void try_load(const Path& path, const Load& load) {
    context_.try_load(path, load);
    if (!first_missing_ && !font_.missing().empty()) first_missing_ = path;
  }

  void draw_shape(Shape& shape) {
    if (shape.text.empty()) throw Error("a text shape must have a text");
    shape.stencil = draw_stencil(font_, shape.text, shape.font_size, context_.budget);
    if (shape.stencil.pixels.empty()) throw Error("has nothing to draw");
    if (!has_opaque_pixel(shape.stencil)) {
      throw Error("is too thin to cover a pixel; raise font_size");
    }
  }

  EffectData& effect_;
  Font& font_;
  binding::LoadContext& context_;
  LabelLayout labels_;
  std::optional<Path> first_missing_;  ///< Where a character was first missing from the font.
};

}  // namespace

void load_text(EffectData& effect, const files::Folder& folder, binding::LoadContext& context) {
  const std::string& name = effect.labels.font;
  if (!context.is_valid({"labels"})) return;
  if (name.empty() && std::none_of(effect.emitters.begin(), effect.emitters.end(), has_text))
    return;

  std::optional<Font> font;
  context.try_load({"labels", "font"}, [&] {
    if (name.empty()) {
      font.emplace();
    } else {
      const std::filesystem::path file = folder.path / name;
      files::with_file_name(
          file, [&] { font.emplace(files::read_file(file, kFontBytes, folder.reader)); });
    }
  });
  if (font) TextLoader(effect, *font, context).load();
}

}  // namespace mote::text
