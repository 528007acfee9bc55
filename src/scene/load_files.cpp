#include "scene/load_files.hpp"

#include <iterator>
#include <utility>

#include "effect/limits.hpp"
#include "scene/csv_particles.hpp"
#include "scene/image_files.hpp"
#include "scene/load_text.hpp"

namespace mote::scene {
namespace {

void load_rows(EffectData& effect, const Folder& folder, FileContext& context) {
  std::size_t room = limits::kBodies;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    Emitter& emitter = effect.emitters[i];
    const Path path{"emitter", i, "particles"};
    if (emitter.particles_file.empty() || !context.is_sound(path)) continue;
    context.attempt(path, [&] {
      const std::filesystem::path file = folder.path / emitter.particles_file;
      CsvParticles rows = naming(file, [&] {
        return read_csv_particles(read_named_file(file, limits::kTableBytes, folder.read_file),
                                  room);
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

}  // namespace

void load_files(EffectData& effect, const Folder& folder, FileContext& context) {
  load_rows(effect, folder, context);
  load_images(effect, ImageFiles(folder), context);
  load_text(effect, folder, context);
}

}  // namespace mote::scene
