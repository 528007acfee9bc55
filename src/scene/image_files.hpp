#pragma once

#include "effect/binding/load_images.hpp"
#include "files/files.hpp"
#include "image/atlas.hpp"
#include "scene/loaders.hpp"

namespace mote::scene {

/// Finds the image of an atlas. Atlases often keep a path from their author's disk, or an old name.
std::filesystem::path find_sheet(const std::filesystem::path& atlas,
                                 const image::AtlasFile& contents, std::size_t page,
                                 const files::FileReader& read_file);

/// The PNG, JPEG and atlas files in a scene's folder.
class ImageFiles final : public binding::ImageSource {
 public:
  ImageFiles(const files::Folder& folder, const Loaders& loaders)
      : folder_(folder), loaders_(loaders) {}

  [[nodiscard]] std::string full_name(const std::string& name) const override;
  [[nodiscard]] bool has(const std::string& name) const override;
  [[nodiscard]] bool hides_texture(const std::string& name) const override;
  Failure read(const std::string& name, const binding::AdmitSize& admit,
               Image& image) const override;
  bool add_atlas(const Sprite& sprite, const Path& path, std::vector<SharedImage>& images,
                 binding::LoadContext& context) const override;

 private:
  const files::Folder& folder_;
  const Loaders& loaders_;
};

}  // namespace mote::scene
