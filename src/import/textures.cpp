#include "import/textures.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "image/decode.hpp"
#include "import/codecs.hpp"
#include "import/curves.hpp"
#include "import/importer.hpp"
#include "scene/atlas/atlas_file.hpp"
#include "scene/image_files.hpp"
#include "scene/join_frames.hpp"

namespace mote::import {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kTextureBytes = std::size_t{64} << 20;  // per texture, after inflating
constexpr std::size_t kAllTextureBytes = 4 * kTextureBytes;
constexpr std::size_t kMaxAtlases = 200;
constexpr std::size_t kAtlasBytes = std::size_t{1} << 20;
constexpr double kStencilSide = 1024;

/// A damaged texture only gets a warning, but a scene error ends the import.
void rethrow_if_fatal(const std::runtime_error& error) {
  const auto* own = dynamic_cast<const Error*>(&error);
  if (own != nullptr && own->kind == Error::Kind::scene) throw *own;
}

std::string last_part(const std::string& name) { return name.substr(name.find_last_of('/') + 1); }

std::string without_extension(const std::string& name) {
  return name.substr(0, name.find_last_of('.'));
}

bool has_unread_format(const std::string& name) {
  const std::string extension = lower_case(name.substr(without_extension(name).size()));
  return extension == ".svg" || extension == ".webp" || extension == ".tga" ||
         extension == ".bmp" || extension == ".gif";
}

std::string file_stem(std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  return sanitize_name(without_extension(last_part(name)), "texture");
}

/// For each pixel along one axis: the first source pixel that it takes, and the weights from there.
std::vector<std::pair<int, std::vector<double>>> tent_weights(int from, int to) {
  const double step = 1.0 * from / to;
  const double reach = std::max(step, 1.0);
  std::vector<std::pair<int, std::vector<double>>> all;
  for (int i = 0; i < to; ++i) {
    const double centre = (i + 0.5) * step - 0.5;
    auto& [first, weights] = all.emplace_back();
    first = std::max(static_cast<int>(std::ceil(centre - reach)), 0);
    for (int k = first; k < from && k < centre + reach; ++k)
      weights.push_back(1 - std::abs(k - centre) / reach);
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight /= sum;
  }
  return all;
}

Image resampled(const Image& image, int width, int height) {
  const auto columns = tent_weights(image.width, width);
  Image result{width, height};
  for (const auto& [top, down] : tent_weights(image.height, height)) {
    for (const auto& [left, across] : columns) {
      Rgba sum{};
      int y = top;
      for (const double row_weight : down) {
        const Color* pixel = &image.pixels[pixel_index(image, left, y++)];
        for (const double column_weight : across) {
          const double weight = row_weight * column_weight / 255;
          sum = {sum[0] + pixel->r * weight, sum[1] + pixel->g * weight, sum[2] + pixel->b * weight,
                 sum[3] + pixel->a * weight};
          ++pixel;
        }
      }
      result.pixels.push_back(to_color(sum));
    }
  }
  return result;
}

}  // namespace

Textures::Textures(const fs::path& file, const files::FileReader& read_file,
                   const std::vector<std::string>& given, ImportLog& log)
    : stem_(file_stem(file.filename().string())),
      read_file_(read_file),
      log_(log),
      search_(file, read_file) {
  for (const std::string& argument : given) {
    std::error_code error;
    if (fs::is_directory(argument, error)) {
      search_.add_folder(argument);
    } else {
      given_.push_back({argument, ""});
    }
  }
}

void Textures::load_given() {
  for (Given& given : given_) {
    std::string file = given.argument;
    const std::size_t equals = file.find('=');
    if (equals != std::string::npos && !files::file_exists(file, read_file_)) {
      given.name = file.substr(0, equals);
      file.erase(0, equals + 1);
    }
    given.texture = files::with_file_name(file, [&] {
      return keep(decode(last_part(file), files::read_file(file, kTextureBytes, read_file_)));
    });
  }
}

void Textures::warn_unused() const {
  for (const Given& given : given_) {
    if (!given.used) log_.warn({}, "", quote(given.argument) + " replaces none of its textures");
  }
}

const Texture* Textures::find_given(const std::string& name) {
  for (Given& given : given_) {
    const std::string& own = given.name.empty() ? given.texture->name : given.name;
    if (!equals_ignore_case(without_extension(last_part(own)), without_extension(last_part(name))))
      continue;
    given.used = true;
    return given.texture;
  }
  return nullptr;
}

std::vector<const Texture*> Textures::unnamed() {
  std::vector<const Texture*> textures;
  for (Given& given : given_) {
    if (!given.name.empty()) continue;
    given.used = true;
    textures.push_back(given.texture);
  }
  return textures;
}

void Textures::reserve(int width, int height) {
  try {
    throw_on(budget_.take_frames(width, height));
  } catch (const std::runtime_error& error) {
    binding::fail_at({}, "", std::string("a texture ") + error.what());
  }
}

const Texture* Textures::keep(Texture texture) {
  return kept_.emplace_back(std::make_unique<Texture>(std::move(texture))).get();
}

Texture Textures::decode(std::string name, std::string bytes) {
  if ((bytes_decoded_ += bytes.size()) > kAllTextureBytes) {
    binding::fail_at(
        {}, "", "has more than " + std::to_string(kAllTextureBytes >> 20) + " MiB of textures");
  }
  const SizeCheck check = [this](int width, int height) { reserve(width, height); };
  if (bytes.starts_with("version https://git-lfs"))
    throw Error("is not there, but for a pointer of Git LFS");
  if (is_tiff(bytes)) return {std::move(name), decode_tiff(bytes, check)};
  Image image = image::decode_image(bytes, check);
  return {std::move(name), std::move(image), std::move(bytes)};
}

const Texture* Textures::find_frame(const std::string& name) {
  if (!sheets_) {
    sheets_.emplace();
    std::size_t tried = 0;
    for (const fs::path& file : search_.files_with({".json", ".xml", ".atlas"})) {
      if (++tried > kMaxAtlases) break;
      try {
        sheets_->push_back(
            {file,
             scene::parse_atlas(files::read_file(file, kAtlasBytes, read_file_), kAllLoaders)});
      } catch (const std::runtime_error&) {  // it is not an atlas
      }
    }
  }
  const std::string stem = without_extension(name);
  const std::string as_png = name + ".png";
  for (Sheet& sheet : *sheets_) {
    log_.count_steps(4 * sheet.atlas.frames.size());
    for (const image::PackedFrame& frame : sheet.atlas.frames) {
      if (frame.name != name && frame.name != stem && frame.name != as_png &&
          last_part(frame.name) != name)
        continue;
      if (!sheet.pages.contains(frame.page)) {
        sheet.pages[frame.page] = image::read_image(
            scene::find_sheet(sheet.file, sheet.atlas, frame.page, read_file_),
            [this](int width, int height) { reserve(width, height); }, read_file_);
      }
      reserve(std::max(frame.source.width, 1), std::max(frame.source.height, 1));
      const double scale = sheet.atlas.pages[frame.page].scale;
      return keep({name, image::cut_frame(sheet.pages[frame.page], frame), "",
                   scale >= 0.01 && scale <= 100 ? scale : 1});
    }
  }
  return nullptr;
}

const Texture* Textures::find(std::string name, std::string& failure) {
  std::replace(name.begin(), name.end(), '\\', '/');
  const auto [known, fresh] = found_.try_emplace(name);
  auto& [texture, reason] = known->second;
  if (found_.size() > limits::kImages)
    binding::fail_at({}, "", "names more than " + std::to_string(limits::kImages) + " textures");
  if (fresh) texture = find_given(name);
  if (fresh && texture == nullptr) {
    const std::string last = last_part(name);
    const std::string stem = without_extension(last);
    try {
      std::vector<std::string> paths{name, last, last + ".png", stem + ".png", stem + ".jpg"};
      if (has_unread_format(last))
        paths = {without_extension(name) + ".png", stem + ".png", stem + ".jpg", name, last};
      const auto file = search_.find(paths);
      if (file && has_unread_format(file->filename().string()))
        throw Error("is not read, but a PNG of its name beside it would be");
      texture = file ? keep(decode(last, files::read_file(*file, kTextureBytes, read_file_)))
                     : find_frame(name);
      if (texture == nullptr && last != name) texture = find_frame(last);
      if (texture == nullptr) reason = "is not there";
    } catch (const std::runtime_error& error) {
      rethrow_if_fatal(error);
      reason = error.what();
    }
  }
  failure = reason;
  return texture;
}

const Texture* Textures::find(const std::string& name, const SourceValue& key) {
  std::string failure;
  const Texture* texture = find(name, failure);
  if (texture != nullptr) return texture;
  if (const std::vector<const Texture*> given = unnamed(); !given.empty()) return given[0];
  key.warn("the texture " + quote(name.substr(name.find_last_of("/\\") + 1)) + ' ' + failure +
           "; a soft dot stands in");
  return nullptr;
}

const Texture* Textures::unpack(const std::string& name, const SourceValue& data) {
  try {
    std::string stored = data.text();
    // A binary property list may hold raw bytes. Every image format has a zero near its start.
    if (stored.find('\0') > 64) stored = from_base64(std::move(stored));
    std::optional<std::string> bytes = inflated(std::move(stored), kTextureBytes);
    if (!bytes) {
      data.fail("inflates to more than " + std::to_string(kTextureBytes >> 20) +
                " MiB, the limit for a texture");
    }
    return keep(decode(name.empty() ? stem_ : name, std::move(*bytes)));
  } catch (const std::runtime_error& error) {
    rethrow_if_fatal(error);
    if (std::string_view(error.what()).find("the limit") != std::string_view::npos)
      data.fail(error.what());
    data.warn(std::string(error.what()) + "; a soft dot stands in");
    return nullptr;
  }
}

const Texture* Textures::add(const std::string& name, Image image, double density) {
  log_.count_steps(image.pixels.size() + kept_.size());
  for (const auto& other : kept_) {
    const Image& known = other->image;
    if (known.width != image.width || known.height != image.height || other->density != density)
      continue;
    const auto differs =
        std::mismatch(known.pixels.begin(), known.pixels.end(), image.pixels.begin()).first;
    if (differs == known.pixels.end()) return other.get();
    log_.count_steps(static_cast<std::size_t>(differs - known.pixels.begin()) / 4);
  }
  reserve(image.width, image.height);
  return keep({stem_ + '-' + file_stem(name), std::move(image), "", density});
}

const Texture* Textures::resized(const Texture& texture, int width, int height) {
  if (texture.image.width == width && texture.image.height == height) return &texture;
  log_.count_steps(4 * std::max(texture.image.pixels.size(), static_cast<std::size_t>(width) *
                                                                 static_cast<std::size_t>(height)));
  return add(texture.name, resampled(texture.image, width, height));
}

std::string Textures::file_name_for(const Texture& texture) {
  std::string& name = written_[&texture];
  if (!name.empty()) return name;
  std::string bytes = texture.bytes.empty() ? encode_png(texture.image) : texture.bytes;
  for (const ImportedScene::File& file : files_) {
    if (file.bytes == bytes) return name = file.name;
  }
  const std::string stem = file_stem(texture.name);
  const char* const extension = bytes.starts_with("\x89PNG") ? ".png" : ".jpg";
  const auto is_taken = [&] {
    return std::any_of(files_.begin(), files_.end(),
                       [&](const auto& file) { return equals_ignore_case(file.name, name); });
  };
  name = stem + extension;
  for (int nth = 2; is_taken(); ++nth) name = stem + '-' + std::to_string(nth) + extension;
  files_.push_back({name, std::move(bytes)});
  return name;
}

Pair Textures::set_sprite(Emitter& emitter, std::vector<const Texture*> frames) {
  Sprite& sprite = emitter.sprite ? *emitter.sprite : emitter.sprite.emplace();
  std::erase(frames, nullptr);
  if (frames.empty()) {
    sprite = {.file = "dot"};
    return {kMissingTextureWidth, kMissingTextureWidth};
  }
  int width = 0;
  int height = 0;
  for (const Texture* frame : frames) {
    width = std::max(width, frame->image.width);
    height = std::max(height, frame->image.height);
  }
  const Pair cell{width / frames[0]->density, height / frames[0]->density};
  if (std::equal(frames.begin() + 1, frames.end(), frames.begin())) {
    sprite.file = file_name_for(*frames[0]);
    return cell;
  }

  const auto count = static_cast<int>(frames.size());
  int columns = count;
  while (count % columns != 0 || (columns > 1 && columns * width > 4096)) --columns;
  const int rows = count / columns;
  if (rows * height > limits::kImageSide)
    binding::fail_at({}, "", "the frames of a particle are too large for one image");
  const Texture*& packed = packed_[frames];
  if (packed == nullptr) {
    reserve(columns * width, rows * height);
    std::vector<const Image*> images;
    images.reserve(frames.size());
    for (const Texture* frame : frames) images.push_back(&frame->image);
    packed = keep({stem_ + "-frames", scene::join_frames(images, columns)});
  }
  sprite.grid = {1.0 * columns, 1.0 * rows};
  sprite.file = file_name_for(*packed);
  return cell;
}

void Textures::set_stencil(Emitter& emitter, std::span<const SpawnPoint> spawn_points,
                           bool in_place) {
  if (spawn_points.empty()) return;
  log_.count_steps(4 * spawn_points.size());
  Pair low = spawn_points[0].position;
  Pair high = low;
  bool colored = false;
  for (const auto& [position, color] : spawn_points) {
    low = {std::min(low.x, position.x), std::min(low.y, position.y)};
    high = {std::max(high.x, position.x), std::max(high.y, position.y)};
    colored = colored || color != kWhite;
  }
  if (in_place) {
    high = {std::ceil(std::max(high.x, -low.x)), std::ceil(std::max(high.y, -low.y))};
    low = high * -1;
  }
  const double scale =
      std::max(std::ceil(std::max(high.x - low.x, high.y - low.y) / kStencilSide), 1.0);
  const auto pixel = [&](double offset) {
    return static_cast<int>(std::floor(offset / scale + 0.5));
  };
  const int width = pixel(high.x - low.x) + 1;
  const int height = pixel(high.y - low.y) + 1;
  Image image = make_blank_image(width, height);
  for (const auto& [position, color] : spawn_points) {
    image.pixels[pixel_index(image, pixel(position.x - low.x), pixel(position.y - low.y))] = {
        color.r, color.g, color.b, 255};
  }
  emitter.shape = {.type = ShapeType::image,
                   .file = file_name_for(*add("shape", std::move(image))),
                   .scale = scale,
                   .colors = colored};
  emitter.position.x += low.x + (width - 1) * scale / 2;
  emitter.position.y += low.y + (height - 1) * scale / 2;
}

}  // namespace mote::import
