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
#include "mote/import.hpp"

namespace mote::import {

/// The assumed width of a missing texture, for formats whose sizes are multiples of it.
inline constexpr double kMissingTextureWidth = 48;

struct Texture {
  std::string name{};
  Image image{};
  std::string bytes{};  ///< Its PNG or JPEG file; empty if it has not been encoded.
};

/// A spawn position and its colour.
struct SpawnPoint {
  Pair position;
  Color color = kWhite;
};

class Textures {
 public:
  Textures(const std::filesystem::path& file, const files::FileReader& read_file);

  /// Returns the first of these paths that exists, relative to the effect's folder.
  [[nodiscard]] std::optional<std::filesystem::path> locate(
      const std::vector<std::string>& paths) const;

  /// Searches for the name as given, then for its last component, ignoring case and with other
  /// extensions, and then among the frames of the atlases in the folder. Returns null and a reason
  /// if there is no image. Textures live as long as this object.
  const Texture* find(std::string name, std::string& failure);

  /// Like the above, but warns at `key`.
  const Texture* find(const std::string& name, const SourceValue& key);

  /// Decodes base64 of a PNG, JPEG or TIFF file, which may be gzipped. Returns null, with a
  /// warning, if it is damaged. Throws if it is too large.
  const Texture* unpack(const std::string& name, const SourceValue& data);

  const Texture* add(const std::string& name, Image image);

  /// Sets an emitter's sprite to these frames, each centred in a cell of one size, and returns that
  /// size. If every frame is missing, the sprite is a soft dot.
  Pair set_sprite(Emitter& emitter, std::vector<const Texture*> frames);

  /// Sets an emitter's shape to an image of these points, which are relative to its position.
  void set_stencil(Emitter& emitter, std::span<const SpawnPoint> spawn_points);

  [[nodiscard]] const std::vector<ImportedScene::File>& files() const { return files_; }

 private:
  struct Sheet {
    std::filesystem::path file;
    image::AtlasFile atlas;
    std::optional<Image> image{};
  };

  const Texture* keep(Texture texture);
  Texture decode(std::string name, std::string bytes);
  const Texture* find_frame(const std::string& name);
  std::string file_name_for(const Texture& texture);
  void reserve(int width, int height);

  std::filesystem::path folder_;
  std::string stem_;
  const files::FileReader& read_file_;
  std::vector<std::string> folder_files_;  ///< The folder's files, sorted. Empty with a FileReader.
  std::optional<std::vector<Sheet>> sheets_;
  std::vector<std::unique_ptr<Texture>> kept_;
  std::map<std::string, std::pair<const Texture*, std::string>> found_;
  std::map<const Texture*, std::string> written_;
  std::vector<ImportedScene::File> files_;
  ImageBudget budget_;
};

}  // namespace mote::import
