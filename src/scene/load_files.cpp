#include "scene/load_files.hpp"

#include <iterator>
#include <utility>

#include "effect/limits.hpp"
#include "scene/csv/particles.hpp"
#include "scene/image_files.hpp"
#include "scene/palette_file.hpp"
#include "scene/text_file.hpp"

namespace mote::scene {
namespace {

void load_rows(EffectData& effect, const files::Folder& folder, const Loaders& loaders,
               binding::LoadContext& context) {
  std::size_t max_rows = limits::kBodies;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    Emitter& emitter = effect.emitters[i];
    const Path path{"emitter", i, "particles"};
    if (emitter.particles_file.empty() || !context.is_valid(path)) continue;
    context.try_load(path, [&] {
      const std::filesystem::path file = folder.path / emitter.particles_file;
      CsvParticles rows = files::with_file_name(file, [&] {
        return read_csv_particles(files::read_file(file, limits::kTableBytes, folder.reader),
                                  max_rows, loaders);
      });
      max_rows -= rows.particles.size();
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

void load_palette(ColorTable& table, const files::Folder& folder, const Loaders& loaders,
                  binding::LoadContext& context) {
  const Path path{"post", "palette"};
  if (!context.is_valid(path)) return;
  context.try_load(path, [&] {
    const std::filesystem::path file = folder.path / table.file;
    table.colors = files::with_file_name(file, [&] {
      std::string bytes = files::read_file(file, limits::kFileBytes, folder.reader);
      return parse_palette(clean_text_file(loaders.decode_text(std::move(bytes))).text);
    });
  });
}

void load_files(EffectData& effect, const files::Folder& folder, const Loaders& loaders,
                binding::LoadContext& context) {
  load_rows(effect, folder, loaders, context);
  if (!effect.post.palette.file.empty())
    load_palette(effect.post.palette, folder, loaders, context);
  binding::load_images(effect, ImageFiles(folder, loaders), context);
  loaders.load_text(effect, folder, context);
}

}  // namespace mote::scene
