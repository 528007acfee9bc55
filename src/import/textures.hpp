// Finds the textures of an imported effect, and turns them into files to save beside the scene.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>

#include "effect/effect_data.hpp"
#include "effect/image/image_budget.hpp"
#include "files/files.hpp"
#include "image/atlas.hpp"
#include "import/source_value.hpp"
#include "import/texture_search.hpp"
#include "mote/import.hpp"

namespace mote::import {

/// The assumed width of a missing texture, for formats whose sizes are multiples of it.
inline constexpr double kMissingTextureWidth = 48;

struct Texture {
  std::string name{};
  Image image{};
  std::string bytes{};  ///< Its PNG or JPEG file; empty if it has not been encoded.
  double density = 1;   ///< Its pixels for each pixel that it covers at a scale of 1.
};

/// A spawn position and its colour.
struct SpawnPoint {
  Pair position;
  Color color = kWhite;
};

class Textures {
 public:
  /// `given` is ImportOptions::textures. Work on pixels counts as steps of `log`.
  Textures(const std::filesystem::path& file, const files::FileReader& read_file,
           const std::vector<std::string>& given, ImportLog& log);

  /// Reads the given images. Throws if one cannot be read.
  void load_given();
  void warn_unused() const;

  /// Returns the first of these paths that exists, relative to the effect's folder.
  [[nodiscard]] std::optional<std::filesystem::path> locate(const std::vector<std::string>& paths) {
    return search_.locate(paths);
  }

  /// The given images that are not tied to a name.
  std::vector<const Texture*> unnamed();

  /// Searches the given images, the folders of TextureSearch, and then the frames of the atlases in
  /// those. Returns null and a reason if there is no image. Textures live as long as this object.
  const Texture* find(std::string name, std::string& failure);

  /// Like the above, but falls back on a given image, or else warns at `key`.
  const Texture* find(const std::string& name, const SourceValue& key);

  /// Decodes base64 of a PNG, JPEG or TIFF file, which may be gzipped. Returns null, with a
  /// warning, if it is damaged. Throws if it is too large.
  const Texture* unpack(const std::string& name, const SourceValue& data);

  const Texture* add(const std::string& name, Image image, double density = 1);

  /// Resamples a texture with a tent filter, unless it has this size.
  const Texture* resized(const Texture& texture, int width, int height);

  /// Sets an emitter's sprite to these frames, each centred in a cell of one size, and returns that
  /// size. If every frame is missing, the sprite is a soft dot.
  Pair set_sprite(Emitter& emitter, std::vector<const Texture*> frames);

  /// Sets an emitter's shape to an image of these points, which are relative to its position. That
  /// moves to their middle, unless `in_place`.
  void set_stencil(Emitter& emitter, std::span<const SpawnPoint> spawn_points,
                   bool in_place = false);

  [[nodiscard]] const std::vector<ImportedScene::File>& files() const { return files_; }

 private:
  struct Sheet {
    std::filesystem::path file;
    image::AtlasFile atlas;
    std::map<std::size_t, Image> pages{};
  };

  struct Given {
    std::string argument;
    std::string name;  ///< Empty unless the argument is NAME=FILE.
    const Texture* texture = nullptr;
    bool used = false;
  };

  const Texture* keep(Texture texture);
  Texture decode(std::string name, std::string bytes);
  const Texture* find_given(const std::string& name);
  const Texture* find_frame(const std::string& name);
  std::string file_name_for(const Texture& texture);
  void reserve(int width, int height);

  std::string stem_;
  const files::FileReader& read_file_;
  ImportLog& log_;
  TextureSearch search_;
  std::vector<Given> given_;
  std::optional<std::vector<Sheet>> sheets_;
  std::vector<std::unique_ptr<Texture>> kept_;
  std::map<std::string, std::pair<const Texture*, std::string>> found_;
  std::map<std::vector<const Texture*>, const Texture*> packed_;
  std::map<const Texture*, std::string> written_;
  std::vector<ImportedScene::File> files_;
  ImageBudget budget_;
  std::size_t bytes_decoded_ = 0;
};

}  // namespace mote::import
