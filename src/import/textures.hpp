// The images of a foreign effect: finding them, and making them into files beside the scene.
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
#include "import/value.hpp"
#include "mote/import.hpp"

namespace mote::import {

/// The width that a missing texture is taken to have had, where sizes are multiples of it.
inline constexpr double kUsualWidth = 48;

struct Texture {
  std::string name{};
  Image image{};
  std::string bytes{};  ///< Of its PNG or JPEG file; empty if there is none as yet.
};

/// A place of birth.
struct Spot {
  Pair position;
  Color color = kWhite;
};

class Textures {
 public:
  Textures(const std::filesystem::path& file, const files::FileReader& read_file);

  /// The first of these places, from the file's folder, where there is a file.
  [[nodiscard]] std::optional<std::filesystem::path> locate(
      const std::vector<std::string>& paths) const;

  /// Looks for a name as it is, then for its last part, in any case and with other extensions, and
  /// then among the frames of the atlases in the folder. If there is no image it gives null, and
  /// the reason. A texture lives as long as this does.
  const Texture* find(std::string name, std::string& why_not);

  /// The same, with a warning on `key`.
  const Texture* find(const std::string& name, const Keys& key);

  /// From base64 of a PNG, JPEG or TIFF file, which may be gzipped. Null, with a warning, if it is
  /// damaged. One that is too large is refused.
  const Texture* unpack(const std::string& name, const Keys& data);

  const Texture* add(const std::string& name, Image image);

  /// Gives an emitter these frames, each in the middle of a cell of one size, and returns that
  /// size. If none is there, it gets a soft dot.
  Pair set_sprite(Emitter& emitter, std::vector<const Texture*> frames);

  /// Makes an emitter's shape an image of these places, which are measured from its position.
  void set_stencil(Emitter& emitter, std::span<const Spot> spots);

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
  std::string file_of(const Texture& texture);
  void admit(int width, int height);

  std::filesystem::path folder_;
  std::string stem_;
  const files::FileReader& read_file_;
  std::vector<std::string> neighbours_;  ///< In order of name. Empty unless the disk is read.
  std::optional<std::vector<Sheet>> sheets_;
  std::vector<std::unique_ptr<Texture>> kept_;
  std::map<std::string, std::pair<const Texture*, std::string>> found_;
  std::map<const Texture*, std::string> written_;
  std::vector<ImportedScene::File> files_;
  ImageBudget budget_;
};

}  // namespace mote::import
