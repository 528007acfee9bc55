#pragma once

#include "effect/binding/load_images.hpp"
#include "scene/named_file.hpp"

namespace mote::scene {

/// The image of an atlas. They often keep a path from their author's disk, or an older name.
std::filesystem::path find_sheet(const std::filesystem::path& atlas, std::string named,
                                 const ReadFile& read_file);

/// The PNG, JPEG and atlas files in a scene's folder.
class ImageFiles final : public ImageSource {
 public:
  explicit ImageFiles(const Folder& folder) : folder_(folder) {}

  [[nodiscard]] std::string full_name(const std::string& name) const override;
  [[nodiscard]] bool has(const std::string& name) const override;
  [[nodiscard]] Image read(const std::string& name, const SizeCheck& check) const override;
  bool add_atlas(const Sprite& sprite, const Path& path, std::vector<Image>& images,
                 FileContext& context) const override;

 private:
  const Folder& folder_;
};

}  // namespace mote::scene
