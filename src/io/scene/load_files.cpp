#include "load_files.hpp"

#include <iterator>
#include <utility>

#include "csv_particles.hpp"
#include "effect_limits.hpp"
#include "file_context.hpp"
#include "image/decode.hpp"
#include "image/pixels.hpp"
#include "load_sprites.hpp"
#include "load_text.hpp"
#include "named_file.hpp"

namespace mote::scene {
namespace {

void load_rows(EffectData& effect, FileContext& context) {
  std::size_t room = limits::kBodies;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    Emitter& emitter = effect.emitters[i];
    const Path path{"emitter", i, "particles"};
    if (emitter.particles_file.empty() || !context.is_sound(path)) continue;
    context.attempt(path, [&] {
      const std::filesystem::path file = context.folder / emitter.particles_file;
      CsvParticles rows = naming(file, [&] {
        return read_csv_particles(read_named_file(file, limits::kTableBytes), room);
      });
      room -= rows.particles.size();
      for (const std::string& cause : rows.warnings)
        context.warn(path, file.string() + ": " + cause);
      rows.particles.insert(rows.particles.begin(),
                            std::make_move_iterator(emitter.particles.begin()),
                            std::make_move_iterator(emitter.particles.end()));
      emitter.particles = std::move(rows.particles);
    });
  }
}

void load_image_shapes(EffectData& effect, FileContext& context) {
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    Shape& shape = effect.emitters[i].shape;
    const Path path{"emitter", i, "shape"};
    if (shape.type != ShapeType::image || !context.is_sound(path)) continue;
    context.attempt(path / "file", [&] {
      if (shape.file.empty()) throw std::runtime_error("an image shape must name its file");
      const std::filesystem::path file = context.folder / shape.file;
      shape.stencil = read_image(
          file, [&](int width, int height) { context.budget.take_pixels(width, height); });
      if (!has_opaque_pixel(shape.stencil)) {
        throw std::runtime_error(file.string() + ": has no pixel that is at least half opaque");
      }
    });
  }
}

}  // namespace

std::vector<Problem> load_files(EffectData& effect, const std::filesystem::path& folder,
                                const std::vector<Path>& bad) {
  FileContext context{folder, bad};
  load_rows(effect, context);
  load_image_shapes(effect, context);
  load_sprites(effect, context);
  load_text(effect, context);
  return std::move(context.problems);
}

}  // namespace mote::scene
