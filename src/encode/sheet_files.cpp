#include "encode/sheet_files.hpp"

#include <stdexcept>

#include "base/strings.hpp"
#include "encode/fast_png_encoder.hpp"
#include "encode/json_string.hpp"
#include "files/utf8.hpp"

namespace mote::encode {
namespace {

namespace fs = std::filesystem;

std::string size_members(int width, int height) {
  return R"("w": )" + std::to_string(width) + R"(, "h": )" + std::to_string(height);
}

std::string rectangle(int x, int y, PixelBox size) {
  return R"({"x": )" + std::to_string(x) + R"(, "y": )" + std::to_string(y) + ", " +
         size_members(size.width, size.height) + "}";
}

std::string member(const SheetFrame& frame) {
  const PixelBox trimmed = frame.trimmed;
  const bool is_trimmed =
      trimmed.width != frame.source_width || trimmed.height != frame.source_height;
  std::string text = frame.name + R"(: {"frame": )" + rectangle(frame.x, frame.y, trimmed);
  text += R"(, "rotated": false, "trimmed": )";
  text += is_trimmed ? "true" : "false";
  text += R"(, "spriteSourceSize": )" + rectangle(trimmed.x, trimmed.y, trimmed);
  text += R"(, "sourceSize": {)" + size_members(frame.source_width, frame.source_height) + "}";
  if (frame.milliseconds > 0) text += R"(, "duration": )" + std::to_string(frame.milliseconds);
  if (frame.origin) {
    // TexturePacker's name is `pivot`, and Pixi's `anchor`.
    const std::string share = json_point(double{frame.origin->x} / frame.source_width,
                                         double{frame.origin->y} / frame.source_height);
    text += R"(, "pivot": )" + share + R"(, "anchor": )" + share;
  }
  return text + "}";
}

/// A JSON object with one member per line.
std::string object(const std::vector<std::string>& members) {
  std::string text = "{";
  for (const std::string& line : members) {
    text.append(&line == members.data() ? "\n    " : ",\n    ").append(line);
  }
  return text + "\n  }";
}

std::string animation_member(const std::string& name, const std::vector<SheetFrame>& frames) {
  std::string text = name + ": [";
  for (const SheetFrame& frame : frames)
    text.append(&frame == frames.data() ? "" : ", ") += frame.name;
  return text + "]";
}

}  // namespace

std::string json_point(double x, double y) {
  return R"({"x": )" + format_number(x) + R"(, "y": )" + format_number(y) + "}";
}

fs::path json_beside(const fs::path& png) {
  const std::string name = png.string();
  return name.substr(0, name.rfind('.')) + ".json";
}

std::string json_name_string(const std::string& name, const fs::path& file) {
  std::string text = json_string(name);
  if (files::find_invalid_utf8(text) != std::string::npos) {
    throw std::runtime_error(file.string() + ": the name is not UTF-8, so JSON cannot hold it");
  }
  return text;
}

SheetFiles::SheetFiles(const fs::path& png, platform::Inputs inputs)
    : image_name_(json_name_string(png.filename().string(), png)),
      png_(png, inputs),
      json_(json_beside(png), inputs) {}

void SheetFiles::write(const Image& image, Alpha alpha, const std::vector<SheetFrame>& frames,
                       const std::vector<std::string>& extra_meta, const std::string& animation) {
  png_.write(FastPngEncoder(true, FastPngEncoder::Optimize::size).file(image));

  std::vector<std::string> members;
  members.reserve(frames.size());
  for (const SheetFrame& frame : frames) members.push_back(member(frame));
  std::vector<std::string> meta{
      R"("app": "mote")",
      R"("version": ")" + std::string(version()) + '"',
      R"("image": )" + image_name_,
      R"("format": "RGBA8888")",
      R"("size": {)" + size_members(image.width, image.height) + "}",
      R"("scale": "1")",
      alpha == Alpha::premultiplied ? R"("premultipliedAlpha": true)"
                                    : R"("premultipliedAlpha": false)",
  };
  meta.insert(meta.end(), extra_meta.begin(), extra_meta.end());
  std::string text = "{\n  \"frames\": " + object(members);
  if (!animation.empty())
    text += ",\n  \"animations\": " + object({animation_member(animation, frames)});
  json_.write(text + ",\n  \"meta\": " + object(meta) + "\n}\n");
}

}  // namespace mote::encode
