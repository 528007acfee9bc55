#include "import/godot_resources.hpp"

#include <algorithm>
#include <cmath>

#include "base/portable_math.hpp"
#include "base/strings.hpp"
#include "effect/image/pixels.hpp"
#include "effect/limits.hpp"
#include "scene/format_detection.hpp"
#include "scene/source_text.hpp"

namespace mote::import {
namespace {

constexpr int kMaxFolderDepth = 12;
constexpr int kMaxGradientSide = 512;
constexpr std::size_t kMaxPoints = 250'000;

std::string read_id(const Node* id) {
  if (id == nullptr) return "";
  if (const auto* number = id->as<double>()) return format_number(*number);
  return id->as<std::string>() != nullptr ? *id->as<std::string>() : "";
}

std::vector<std::string> candidate_paths(std::string path) {
  std::replace(path.begin(), path.end(), '\\', '/');
  const bool rooted = path.starts_with("res://");
  std::vector<std::string> paths{path.substr(rooted ? 6 : 0)};
  for (int up = 0; rooted && up < kMaxFolderDepth; ++up) paths.push_back("../" + paths.back());
  paths.push_back(path.substr(path.find_last_of('/') + 1));
  return paths;
}

/// Each point is a position, two tangents and two tangent modes. The segments are cubic.
Curve read_curve(const SourceValue& data) {
  struct Point {
    Pair position;
    double left, right;
  };
  std::vector<Point> points;
  const std::vector<SourceValue> items = data.items();
  for (std::size_t i = 0; i + 2 < items.size(); i += 5) {
    points.push_back({read_vector(items[i]), items[i + 1].number(), items[i + 2].number()});
  }
  if (points.empty()) return {};
  return sampled([&](double t) {
    const auto next = std::find_if(points.begin(), points.end(),
                                   [&](const Point& p) { return p.position.x > t; });
    if (next == points.begin() || next == points.end())
      return (next == points.end() ? points.back() : *next).position.y;
    const Point& a = next[-1];
    const double width = next->position.x - a.position.x;
    const double u = (t - a.position.x) / width;
    const double v = 1 - u;
    return v * v * v * a.position.y + 3 * v * v * u * (a.position.y + width / 3 * a.right) +
           3 * v * u * u * (next->position.y - width / 3 * next->left) +
           u * u * u * next->position.y;
  });
}

}  // namespace

GodotFile::GodotFile(std::string_view text) : sections(read_godot(text)) {
  for (const GodotSection& section : sections)
    by_id[section.kind + ' ' + read_id(section.heading.find("id"))] = &section;
}

Pair read_vector(const SourceValue& value, Pair absent) {
  if (!value) return absent;
  const std::vector<double> numbers = value.numbers();
  if (numbers.size() < 2) value.fail("must be a vector");
  return {numbers[0], numbers[1]};
}

Rgba read_color(const SourceValue& value) {
  Rgba rgba{1, 1, 1, 1};
  const std::vector<double> numbers = value.numbers();
  std::copy_n(numbers.begin(), std::min(numbers.size(), rgba.size()), rgba.begin());
  return rgba;
}

std::optional<std::filesystem::path> GodotResources::locate(const std::string& path) const {
  return draft_.textures.locate(candidate_paths(path));
}

const GodotSection* GodotResources::find_section(const GodotObject& owner,
                                                 const SourceValue& reference) {
  if (!reference) return nullptr;
  const SourceValue inner = reference["SubResource"];
  const std::string id =
      inner ? "sub_resource " + inner.text() : "ext_resource " + reference["ExtResource"].text();
  const auto found = owner.file->by_id.find(id);
  if (found == owner.file->by_id.end())
    reference.fail("refers to a resource that the file does not have");
  return found->second;
}

GodotObject GodotResources::open(const std::string& path, const SourceValue& reference) {
  const auto warn_missing = [&](const std::string& cause) {
    reference.warn(quote(path) + ' ' + cause + ", so it is not carried over");
    return GodotObject{reference[""]};
  };
  std::unique_ptr<GodotFile>& file = files_[path];
  try {
    if (!file) {
      const auto found = locate(path);
      if (!found) return warn_missing("is not there");
      const std::string bytes = files::read_file(*found, limits::kFileBytes, draft_.read_file);
      if ((bytes_read_ += bytes.size()) > 2 * limits::kFileBytes)
        return warn_missing("is too much to read");
      const std::string_view text = scene::check_source_text(bytes);
      if (scene::detect_format(text) != scene::Format::godot)
        return warn_missing("is not a resource in text");
      file = std::make_unique<GodotFile>(text);
    }
  } catch (const Error& error) {
    if (error.kind != Error::Kind::scene) return warn_missing(error.cause);
    return warn_missing("cannot be read (line " + std::to_string(error.location.line) + ": " +
                        error.cause + ')');
  } catch (const std::runtime_error& error) {  // from a caller's read_file
    return warn_missing(error.what());
  }
  const auto main = file->by_id.find("resource ");
  if (main == file->by_id.end()) return warn_missing("is cut off");
  return {draft_.keys(main->second->properties, shorten(path)), file.get(),
          draft_.keys(file->sections[0].heading)["type"].text()};
}

GodotObject GodotResources::follow(const GodotObject& owner, std::string_view key) {
  const SourceValue reference = owner[key];
  const GodotSection* section = find_section(owner, reference);
  if (section == nullptr) return {reference};
  const SourceValue heading = draft_.keys(section->heading);
  if (section->kind == "ext_resource") return open(heading["path"].text(), reference);
  const std::string type = heading["type"].text();
  return {draft_.keys(section->properties, shorten(type)), owner.file, type};
}

Curve GodotResources::curve(const GodotObject& owner, std::string_view key, std::string_view axis) {
  GodotObject object = follow(owner, key);
  if (object.type != "Curve")
    object = follow(object, object.type == "CurveXYZTexture" ? axis : "curve");
  return read_curve(object["_data"]);
}

RgbaStops GodotResources::gradient(const GodotObject& owner, std::string_view key) {
  GodotObject object = follow(owner, key);
  if (object.type != "Gradient") object = follow(object, "gradient");
  if (!object) return {};
  const std::vector<double> offsets =
      object["offsets"] ? object["offsets"].numbers() : std::vector{0.0, 1.0};
  const std::vector<double> colors =
      object["colors"] ? object["colors"].numbers() : std::vector<double>{0, 0, 0, 1, 1, 1, 1, 1};
  RgbaStops ramp;
  for (std::size_t i = 0; i < std::min({offsets.size(), colors.size() / 4, kMaxKeys}); ++i) {
    ramp.push_back(
        {offsets[i], {colors[4 * i], colors[4 * i + 1], colors[4 * i + 2], colors[4 * i + 3]}});
  }
  std::stable_sort(ramp.begin(), ramp.end(),
                   [](const auto& a, const auto& b) { return a.t < b.t; });
  const SourceValue mode = object["interpolation_mode"];
  if (mode.number() > 1) mode.warn("a cubic gradient is not carried over; a linear one stands in");
  RgbaStops stops;
  for (const Stop<Rgba>& stop : ramp) {
    if (mode.number() == 1 && !stops.empty()) stops.push_back({stop.t, stops.back().value});
    stops.push_back(stop);
  }
  return simplified(stops);
}

const Texture* GodotResources::draw_gradient(const GodotObject& texture) {
  const RgbaStops ramp = gradient(texture, "gradient");
  const auto side = [&](const char* key) {
    return static_cast<int>(std::clamp(texture[key].number(64), 1.0, 1.0 * kMaxGradientSide));
  };
  Image image = make_blank_image(side("width"), side("height"));
  const Pair from = read_vector(texture["fill_from"]);
  const Pair to = read_vector(texture["fill_to"], {1, 0});
  const Pair axis{to.x - from.x, to.y - from.y};
  const double squared = std::max(axis.x * axis.x + axis.y * axis.y, 1e-12);
  const double fill = texture["fill"].number();
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Pair d{(x + 0.5) / image.width - from.x, (y + 0.5) / image.height - from.y};
      const double t = fill == 0   ? (d.x * axis.x + d.y * axis.y) / squared
                       : fill == 1 ? std::sqrt((d.x * d.x + d.y * d.y) / squared)
                                   : std::max(std::abs(d.x), std::abs(d.y)) /
                                         std::max({std::abs(axis.x), std::abs(axis.y), 1e-6});
      image.pixels[pixel_index(image, x, y)] = premultiplied(to_color(value_at(ramp, t)));
    }
  }
  return draft_.textures.add("gradient", std::move(image));
}

const Texture* GodotResources::texture(const GodotObject& owner, std::string_view key, int depth) {
  const SourceValue reference = owner[key];
  const GodotSection* section = find_section(owner, reference);
  if (section == nullptr) return nullptr;
  const std::string path = draft_.keys(section->heading)["path"].text();
  if (!path.empty() && !path.ends_with(".tres")) {
    const std::vector<std::string> paths = candidate_paths(path);
    const auto is_there = [&](const std::string& candidate) {
      return draft_.textures.locate({candidate}).has_value();
    };
    const auto found = std::find_if(paths.begin(), paths.end(), is_there);
    return draft_.textures.find(found != paths.end() ? *found : paths[0], reference);
  }

  const GodotObject object = follow(owner, key);
  if (!object) return nullptr;
  const Texture*& made = made_[object.keys.node()];
  if (made != nullptr) return made;
  if (object.type == "GradientTexture2D") return made = draw_gradient(object);
  if (object.type == "CanvasTexture" && depth < 4)
    return texture(object, "diffuse_texture", depth + 1);
  if (object.type != "AtlasTexture" || depth >= 4) {
    reference.warn("a texture of the type " + quote(object.type) +
                   " is not carried over; a soft dot stands in");
    return nullptr;
  }
  const Texture* sheet = texture(object, "atlas", depth + 1);
  const std::vector<double> region = object["region"].numbers();
  if (sheet == nullptr || region.size() < 4 || region[2] < 1 || region[3] < 1) return sheet;
  const auto within = [](double value, int lower, int upper) {
    return static_cast<int>(std::clamp<double>(value, lower, upper));
  };
  PixelBox box{within(region[0], 0, sheet->image.width - 1),
               within(region[1], 0, sheet->image.height - 1)};
  box.width = within(region[2], 1, sheet->image.width - box.x);
  box.height = within(region[3], 1, sheet->image.height - box.y);
  return made = draft_.textures.add(sheet->name, cropped(sheet->image, box));
}

std::vector<Rgba> GodotResources::table(const GodotObject& owner, std::string_view key,
                                        std::size_t count) {
  const SourceValue data = follow(follow(owner, key), "image")["data"];
  if (!data) return {};
  const std::string format = data["format"].text();
  const std::string bytes = data["data"].text();
  const std::size_t channels = format == "RGFloat" ? 2 : format == "RGBFloat" ? 3 : 4;
  const std::size_t width = format == "RGBA8" ? 1 : 4;
  if (format != "RGBA8" && !(format.starts_with("RG") && format.ends_with("Float"))) {
    owner[key].warn("an image in the format " + quote(format) + " is not carried over");
    return {};
  }
  std::vector<Rgba> rows(std::min({count, bytes.size() / (channels * width), kMaxPoints}),
                         Rgba{0, 0, 0, 1});
  for (std::size_t i = 0; i < rows.size() * channels; ++i) {
    std::uint32_t word = 0;
    for (std::size_t b = 0; b < width; ++b)
      word |= std::uint32_t{static_cast<unsigned char>(bytes[i * width + b])} << 8 * b;
    const double value = width == 1 ? word / 255.0 : bit_cast<float>(word);
    rows[i / channels][i % channels] = std::abs(value) <= limits::kMagnitude ? value : 0;
  }
  return rows;
}

}  // namespace mote::import
