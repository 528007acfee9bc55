#include "import/godot_resources.hpp"

#include <algorithm>
#include <cmath>

#include "base/portable_math.hpp"
#include "base/strings.hpp"
#include "effect/image/pixels.hpp"
#include "effect/limits.hpp"
#include "files/utf8.hpp"
#include "scene/format_detection.hpp"
#include "scene/source_text.hpp"

namespace mote::import {
namespace {

constexpr int kMaxFolderDepth = 12;
constexpr std::size_t kMaxFiles = 4096;
constexpr std::size_t kMaxBytesRead = 2 * limits::kFileBytes;  // of all other files together
constexpr double kMaxGradientSide = 512;  // a larger one is drawn smaller, and magnified
constexpr double kMaxAnimatedFrames = 256;
constexpr std::size_t kMaxPoints = 250'000;

std::vector<std::string> paths_for(std::string path, const std::string& folder) {
  std::replace(path.begin(), path.end(), '\\', '/');
  const bool rooted = path.starts_with("res://");
  std::vector<std::string> paths{rooted ? path.substr(6) : folder + path};
  for (int up = 0; rooted && up < kMaxFolderDepth; ++up) paths.push_back("../" + paths.back());
  paths.push_back(path.substr(path.find_last_of('/') + 1));
  return paths;
}

/// A Catmull-Rom spline through the colours, as if they were evenly spaced.
Rgba cubic_color(const RgbaStops& ramp, double t) {
  const auto next = std::find_if(ramp.begin(), ramp.end(), [&](const auto& s) { return s.t > t; });
  if (next == ramp.begin() || next == ramp.end()) return value_at(ramp, t);
  const Rgba& before = (next - 1 == ramp.begin() ? next[-1] : next[-2]).value;
  const Rgba& after = (next + 1 == ramp.end() ? *next : next[1]).value;
  const double u = (t - next[-1].t) / (next->t - next[-1].t);
  Rgba color = next[-1].value;
  for (std::size_t c = 0; c < color.size(); ++c) {
    const double from = color[c];
    const double to = next->value[c];
    color[c] += u / 2 *
                (to - before[c] +
                 u * (2 * before[c] - 5 * from + 4 * to - after[c] +
                      u * (3 * (from - to) + after[c] - before[c])));
  }
  return color;
}

/// Each point is a position, two tangents and two tangent modes. The segments are cubic.
Curve read_curve_data(const SourceValue& data) {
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

Pair read_vector(const SourceValue& value, Pair absent) {
  if (!value) return absent;
  const std::vector<double> numbers = value.numbers();
  if (numbers.size() < 2) value.fail("must be a vector");
  return {numbers[0], numbers[1]};
}

Rgba read_godot_color(const SourceValue& value) {
  Rgba rgba{1, 1, 1, 1};
  const std::vector<double> numbers = value.numbers();
  std::copy_n(numbers.begin(), std::min(numbers.size(), rgba.size()), rgba.begin());
  return rgba;
}

GodotResources::GodotResources(std::string_view text, Draft& draft) : draft_(draft) {
  add_file(text, "");
}

void GodotResources::add_file(std::string_view text, std::string folder) {
  GodotFile& file = files_.emplace_back(GodotFile{std::move(folder)});
  for (GodotSection& section : read_godot(text, static_cast<int>(files_.size() - 1))) {
    file.by_id[section.kind + ' ' + read_godot_id(section.heading.find("id"))] =
        file.sections.size();
    file.sections.push_back({section.kind, draft_.keep(std::move(section.heading)),
                             draft_.keep(std::move(section.properties))});
  }
}

const GodotFile::Section* GodotResources::find_section(const SourceValue& reference) {
  if (!reference) return nullptr;
  const GodotFile& file = files_.at(static_cast<std::size_t>(reference.node()->location.setting));
  const auto found = file.by_id.find(reference["resource"].text());
  if (found == file.by_id.end()) reference.fail("refers to a resource that the file does not have");
  return &file.sections[found->second];
}

std::vector<std::string> GodotResources::candidate_paths(const SourceValue& reference) {
  const Node& heading = find_section(reference)->heading;
  return paths_for(draft_.peek(heading)["path"].text(),
                   files_.at(static_cast<std::size_t>(heading.location.setting)).folder);
}

const GodotFile* GodotResources::open(const SourceValue& reference) {
  const SourceValue path = draft_.peek(find_section(reference)->heading)["path"];
  const std::vector<std::string> paths = candidate_paths(reference);
  const auto [known, fresh] = by_path_.try_emplace(paths[0]);
  if (!fresh) return known->second;
  if (by_path_.size() > kMaxFiles)
    reference.fail("is one of more than " + std::to_string(kMaxFiles) + " files that it refers to");
  const auto warn_missing = [&](const std::string& cause) {
    reference.warn(quote(path.text()) + ' ' + cause + ", so it is not carried over");
    return nullptr;
  };
  try {
    const auto found = std::find_if(paths.begin(), paths.end(), [&](const std::string& one) {
      return draft_.textures.locate({one}).has_value();
    });
    if (found == paths.end()) return warn_missing("is not there");
    if (bytes_read_ > kMaxBytesRead) return warn_missing("is too much to read");
    const std::filesystem::path file = *draft_.textures.locate({*found});
    const std::string bytes = files::read_file(file, limits::kFileBytes, draft_.read_file);
    if ((bytes_read_ += bytes.size()) > kMaxBytesRead) return warn_missing("is too much to read");
    if (scene::detect_format(files::skip_bom(bytes)) != scene::Format::godot)
      return warn_missing("is not a resource in text");
    const std::string_view text = scene::check_source_text(bytes);
    draft_.other_files.push_back(files::normalize_path(file));
    add_file(text, found->substr(0, found->find_last_of('/') + 1));
    return known->second = &files_.back();
  } catch (const Error& error) {
    if (error.kind != Error::Kind::scene) return warn_missing(error.cause);
    return warn_missing("cannot be read (line " + std::to_string(error.location.line) + ": " +
                        error.cause + ')');
  } catch (const std::runtime_error& error) {  // from a caller's read_file
    return warn_missing(error.what());
  }
}

GodotObject GodotResources::follow(const SourceValue& reference, bool tracked) {
  const GodotFile::Section* section = find_section(reference);
  if (section == nullptr) return {reference};
  const Node* heading = &section->heading;
  if (section->kind == "ext_resource") {
    const GodotFile* const file = open(reference);
    if (file == nullptr) return {reference[""]};
    const auto main = file->by_id.find("resource ");
    if (main == file->by_id.end()) {
      reference.warn("names a file that is cut off, so it is not carried over");
      return {reference[""]};
    }
    heading = &file->sections[0].heading;
    section = &file->sections[main->second];
  }
  const std::string type = draft_.peek(*heading)["type"].text();
  GodotObject object{tracked ? draft_.keys(section->properties, shorten(type))
                             : draft_.peek(section->properties, shorten(type)),
                     type};
  object.keys.skip_prefixed({"resource_", "metadata/", "__meta__", "_sections_unfolded"});
  object.keys.skip({"flags", "render_priority"});
  return object;
}

Curve GodotResources::curve(const SourceValue& reference, std::string_view axis) {
  GodotObject object = follow(reference);
  object.keys.skip({"width", "texture_mode", "curve_x", "curve_y", "curve_z"});
  if (object.type != "Curve")
    object = follow(object[object.type == "CurveXYZTexture" ? axis : "curve"]);
  // These size the editor's graph and Godot's tables.
  object.keys.skip({"point_count", "min_value", "max_value", "_limits", "bake_resolution"});
  return read_curve_data(object["_data"]);
}

RgbaStops GodotResources::gradient(const SourceValue& reference) {
  GodotObject object = follow(reference);
  object.keys.skip({"width", "use_hdr"});
  if (object.type != "Gradient") object = follow(object["gradient"]);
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
  if (mode.number() > 1) return sampled_gradient([&](double t) { return cubic_color(ramp, t); });
  RgbaStops stops;
  for (const Stop<Rgba>& stop : ramp) {
    if (mode.number() == 1 && !stops.empty()) stops.push_back({stop.t, stops.back().value});
    stops.push_back(stop);
  }
  return simplified(stops);
}

const Texture* GodotResources::draw_gradient(const GodotObject& texture) {
  const RgbaStops ramp = gradient(texture["gradient"]);
  const bool is_strip = texture.type != "GradientTexture2D";
  const Pair size{std::max(texture["width"].number(is_strip ? 256 : 64), 1.0),
                  is_strip ? 1 : std::max(texture["height"].number(64), 1.0)};
  const double density = std::min(kMaxGradientSide / std::max(size.x, size.y), 1.0);
  Image image = make_blank_image(static_cast<int>(std::max(size.x * density + 0.5, 1.0)),
                                 static_cast<int>(std::max(size.y * density + 0.5, 1.0)));
  texture.keys.skip({"use_hdr"});
  const double repeat = texture["repeat"].number();
  const Pair from = read_vector(texture["fill_from"]);
  const Pair to = read_vector(texture["fill_to"], {1, 0});
  const Pair axis{to.x - from.x, to.y - from.y};
  const double squared = std::max(axis.x * axis.x + axis.y * axis.y, 1e-12);
  const double fill = texture["fill"].number();
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Pair d{(x + 0.5) / image.width - from.x, (y + 0.5) / image.height - from.y};
      double t = fill == 0   ? (d.x * axis.x + d.y * axis.y) / squared
                 : fill == 1 ? std::sqrt((d.x * d.x + d.y * d.y) / squared)
                             : std::max(std::abs(d.x), std::abs(d.y)) /
                                   std::max({std::abs(axis.x), std::abs(axis.y), 1e-6});
      if (repeat == 1) t -= std::floor(t);
      if (repeat == 2) t = 1 - std::abs(t - 2 * std::floor(t / 2) - 1);
      image.pixels[pixel_index(image, x, y)] = premultiplied(to_color(value_at(ramp, t)));
    }
  }
  const double drawn = image.width / size.x;
  return draft_.textures.add("gradient", std::move(image), drawn);
}

const Texture* GodotResources::texture(const SourceValue& reference, int depth) {
  const GodotFile::Section* section = find_section(reference);
  if (section == nullptr) return nullptr;
  const std::string path = draft_.peek(section->heading)["path"].text();
  if (!path.empty() && !path.ends_with(".tres")) {
    const std::vector<std::string> paths = candidate_paths(reference);
    const auto is_there = [&](const std::string& candidate) {
      return draft_.textures.locate({candidate}).has_value();
    };
    const auto found = std::find_if(paths.begin(), paths.end(), is_there);
    return draft_.textures.find(found != paths.end() ? *found : paths[0], reference);
  }

  const GodotObject object = follow(reference);
  if (!object) return nullptr;
  const Texture*& made = made_[object.keys.node()];
  if (made != nullptr) return made;
  if (object.type.starts_with("GradientTexture")) return made = draw_gradient(object);
  if (object.type == "AtlasTexture" && depth < 4) return made = cut_region(object, depth);
  if (object.type == "CanvasTexture" && depth < 4) {
    object.keys.skip_prefixed({"normal_", "specular_"});  // they only show under lights
    return texture(object["diffuse_texture"], depth + 1);
  }
  object.keys.skip();
  if (const std::string cached = object["load_path"].text(); !cached.empty()) {
    // Godot's own copy of an image, as in ".godot/imported/fire.png-HASH.ctex".
    const std::string name = cached.substr(cached.find_last_of('/') + 1);
    return draft_.textures.find(name.substr(0, name.find_last_of('-')), reference);
  }
  reference.warn("a texture of the type " + quote(object.type) +
                 " is not carried over; a soft dot stands in");
  return nullptr;
}

GodotFrames GodotResources::frames(const SourceValue& reference) {
  GodotFrames result;
  const GodotFile::Section* const section = find_section(reference);
  if (section == nullptr) return result;
  const SourceValue heading = draft_.peek(section->heading);
  const bool is_image = heading["path"] && !heading["path"].text().ends_with(".tres");
  if (const GodotObject object = is_image ? GodotObject{heading} : follow(reference);
      object.type == "AnimatedTexture") {
    // Godot 3 has a rate and a delay for each frame, and Godot 4 a duration.
    const GodotFile& file = files_.at(static_cast<std::size_t>(section->heading.location.setting));
    const bool is_godot3 = draft_.peek(file.sections[0].heading)["format"].number(2) < 3;
    const double rate = object["fps"].number(4);
    const double usual = !is_godot3 ? 1 : rate > 0 ? 1 / rate : 0;
    const double count = std::clamp(object["frames"].number(1), 1.0, kMaxAnimatedFrames);
    Range seconds{kEndless, 0};
    double total = 0;
    for (int i = 0; i < count; ++i) {
      const std::string prefix = "frame_" + std::to_string(i) + '/';
      const double own =
          object[prefix + "duration"].number(usual) + object[prefix + "delay_sec"].number();
      seconds = {std::min(seconds.low, own), std::max(seconds.high, own)};
      total += own;
      result.textures.push_back(texture(object[prefix + "texture"], 1));
    }
    if (total <= 0 || object["pause"].flag()) {
      result.textures.resize(1);
    } else if (seconds.high > 1.01 * seconds.low) {
      reference.warn("frames of different lengths are not carried over; their mean stands in");
    }
    result.fps = std::min(count / std::max(total, 1e-6) * object["speed_scale"].number(1), 1000.0);
    result.loops = !object.keys.any({"one_shot", "oneshot"}).flag();
  } else {
    result.textures = {texture(reference)};
  }
  std::erase(result.textures, nullptr);
  return result;
}

bool GodotResources::has_line(const std::vector<std::string>& paths, std::string_view line) {
  const auto [known, fresh] = settings_.try_emplace(paths[0]);
  if (!fresh) return known->second;
  if (const auto file = draft_.textures.locate(paths)) {
    binding::catch_error([&, &found = known->second] {  // settings that cannot be read are defaults
      found = files::read_file(*file, limits::kFileBytes, draft_.read_file).find(line) !=
              std::string::npos;
    });
  }
  return known->second;
}

bool GodotResources::is_unfiltered(const SourceValue& texture, bool is_godot3) {
  if (!is_godot3) return has_line(paths_for("res://project.godot", ""), "default_texture_filter=0");
  std::vector<std::string> paths = candidate_paths(texture);
  for (std::string& path : paths) path += ".import";
  return has_line(paths, "flags/filter=false");
}

const Texture* GodotResources::cut_region(const GodotObject& object, int depth) {
  const Texture* sheet = texture(object["atlas"], depth + 1);
  object.keys.skip({"filter_clip"});
  const std::vector<double> region = object["region"].numbers();
  if (sheet == nullptr || region.size() < 4 || region[2] < 1 || region[3] < 1) return sheet;
  const auto within = [](double value, int lower, int upper) {
    return static_cast<int>(std::clamp<double>(value, lower, upper));
  };
  PixelBox box{within(region[0], 0, sheet->image.width - 1),
               within(region[1], 0, sheet->image.height - 1)};
  box.width = within(region[2], 1, sheet->image.width - box.x);
  box.height = within(region[3], 1, sheet->image.height - box.y);
  return draft_.textures.add(sheet->name, cropped(sheet->image, box));
}

std::vector<Rgba> GodotResources::table(const SourceValue& reference, std::size_t count) {
  // Their other keys say how the table is stored.
  const SourceValue data = follow(follow(reference, false)["image"], false)["data"];
  if (!data) return {};
  const std::string format = data["format"].text();
  const std::string bytes = data["data"].text();
  const std::size_t channels = format == "RGFloat" ? 2 : format == "RGBFloat" ? 3 : 4;
  const std::size_t width = format == "RGBA8" ? 1 : 4;
  if (format != "RGBA8" && !(format.starts_with("RG") && format.ends_with("Float"))) {
    reference.warn("an image in the format " + quote(format) + " is not carried over");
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
