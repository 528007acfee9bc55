// The rows of the schema for [[export]], and its rules.
#ifndef __EMSCRIPTEN__

#include "effect/export_schema.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/strings.hpp"
#include "effect/schema_rows.hpp"

namespace mote {

using namespace schema_rows;

namespace {

constexpr Limits kSide{.low = 1, .high = limits::kCanvasSide, .whole = true};

constexpr std::pair<std::string_view, std::uint64_t> kSizeUnits[] = {
    {"GB", 1'000'000'000}, {"MB", 1'000'000}, {"kB", 1000}, {"GiB", 1 << 30},
    {"MiB", 1 << 20},      {"KiB", 1 << 10},  {"B", 1},     {"", 1},
    {"G", 1'000'000'000},  {"M", 1'000'000},  {"k", 1000}};

template <class Number>
std::optional<Number> parse_whole(std::string_view text) {
  Number value{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  return error == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

std::string variant_error(const EffectData& effect, const std::string& variant) {
  std::vector<std::string> names;
  for (const Variant& known : effect.variants) names.push_back(known.name);
  if (variant.empty() || std::count(names.begin(), names.end(), variant) > 0) return "";
  if (names.empty()) return "the scene has no [variant.NAME]";
  if (variant == kAllVariants) return "";
  return "there is no variant named " + quote(variant) + suggestion(variant, names);
}

std::string file_error(const Export& entry) {
  const bool has_placeholder = entry.file.find(kVariantPlaceholder) != std::string::npos;
  if (entry.file.empty()) return "an export needs the name of its file";
  if (entry.variant == kAllVariants && !has_placeholder) {
    return R"(variant = "all" needs {variant} in the name)";
  }
  return entry.variant.empty() && has_placeholder ? "{variant} needs a `variant`" : "";
}

std::string assignments_error(const std::optional<Names>& texts, const char* form) {
  for (const std::string& text : texts.value_or(Names{})) {
    if (const std::size_t equals = text.find('='); equals == 0 || equals == std::string::npos) {
      return std::string("must be ") + form + ", not " + quote(text);
    }
  }
  return "";
}

}  // namespace

// clang-format off

std::vector<Key> keys_of(Export& entry) {
  using namespace export_limits;
  return {
    {"file", &entry.file, "", kText,
     "What to write, relative to the scene. Its name picks the format. `{variant}` stands for the variant's.", "required"},
    {kVariantKey, &entry.variant, "", kName, "A variant, or `all` for a file of each.", "none"},
    {"param", &entry.params, "", kText, "Sets parameters, each as `NAME=VALUE`.", "none"},
    {"set", &entry.settings, "", kText, "Changes keys of the scene, each as `PATH=VALUE`.", "none"},
    {"seed", &entry.seed, "", {.low = 0, .high = 1e15, .whole = true}, "Picks the random numbers.", "the scene's"},
    {"time", &entry.time, "s", kSeconds, "The moment of a single picture.", "one that shows the particles"},
    {"duration", &entry.duration, "s", {.low = kMinSeconds, .high = kMaxSeconds},
     "Length of the animation as it plays.", "the canvas's, over `speed`"},
    {"fps", &entry.fps, "1/s", {.low = 0.01, .high = 1000}, "Frames a second.", "the format's"},
    {"frames", &entry.frames, "", kText, "`A:B` keeps only the frames from A to B - 1.", "all"},
    {"loop", &entry.loop, "", kAny, "Makes a seamless loop."},
    {"speed", &entry.speed, "", {.low = kMinSpeed, .high = kMaxSpeed}, "Seconds of the scene in each of the animation."},
    {"reverse", &entry.reverse, "", kAny, "Plays it backward."},
    {"motion_blur", &entry.motion_blur, "", {.low = 1, .high = kMotionBlur, .whole = true},
     "Each frame is the mean of so many moments."},
    {"size", &entry.size, "px", kSide, "Scales the canvas to fit.", "the canvas's, or the cell's"},
    {"transparent", &entry.transparent, "", kAny, "Leaves out the background, with straight alpha."},
    {"premultiplied", &entry.premultiplied, "", kAny, "The same with premultiplied alpha."},
    {"backdrop", &entry.backdrop, "", kText, "A PNG or JPEG file to draw the effect over.", "none"},
    {"max_size", &entry.max_size, "", kText, "A limit on the file, such as `2MB`.", "none"},
    {"sheet", &entry.sheet, "", kAny, "Makes a `.png` a sprite sheet, with JSON beside it."},
    {"grid", &entry.grid, "", kSide, "A sheet's columns and rows, which set the number of frames.", "the squarest"},
    {"cell", &entry.cell, "px", kSide, "The size of a sheet's cells, with their padding.", "what the frames need"},
    {"padding", &entry.padding, "px", {.low = 0, .high = kPadding, .whole = true},
     "The clear margin within each cell.", "1"},
    {"no_trim", &entry.no_trim, "", kAny, "A sheet keeps the clear borders of its frames."},
  };
}

// clang-format on

std::optional<Dimensions> parse_dimensions(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const int width = parse_whole<int>(text.substr(0, cross)).value_or(0);
  const int height = parse_whole<int>(text.substr(cross + 1)).value_or(0);
  if (cross == std::string_view::npos || width < 1 || height < 1) return std::nullopt;
  return Dimensions{width, height};
}

std::optional<FrameRange> parse_frame_range(std::string_view text) {
  const auto read = [](std::string_view part, std::size_t if_empty) {
    return part.empty() ? if_empty : parse_whole<std::size_t>(part);
  };
  const std::size_t colon = text.find(':');
  const auto first = read(text.substr(0, colon), 0);
  const auto end = read(text.substr(colon + 1), FrameRange{}.end);
  if (colon == std::string_view::npos || !first || !end || *first >= *end) return std::nullopt;
  return FrameRange{*first, *end};
}

// In whole numbers, so that 1.1MB is exactly 1,100,000 bytes.
std::optional<std::uint64_t> parse_file_size(std::string_view text) {
  constexpr std::uint64_t kMaxBytes = 1'000'000'000'000'000;
  constexpr std::size_t kMaxDecimals = 9;
  const std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
  const std::string_view unit = trim(text.substr(number.size()));
  const std::size_t point = std::min(number.find('.'), number.size());
  const std::string_view decimals =
      point < number.size() ? number.substr(point + 1, kMaxDecimals) : "0";
  const auto whole = parse_whole<std::uint64_t>(number.substr(0, point));
  const auto fraction = parse_whole<std::uint64_t>(decimals);
  if (!whole || !fraction) return std::nullopt;
  for (const auto& [name, bytes] : kSizeUnits) {
    if (!equals_ignore_case(unit, name) || *whole > kMaxBytes / bytes) continue;
    std::uint64_t part = *fraction * bytes;
    for (std::size_t i = 0; i < decimals.size(); ++i) part /= 10;
    if (const std::uint64_t total = *whole * bytes + part; total > 0) return total;
  }
  return std::nullopt;
}

std::string format_file_size(std::uint64_t bytes) {
  const auto* const unit = std::find_if(std::begin(kSizeUnits), std::end(kSizeUnits),
                                        [&](const auto& each) { return bytes % each.second == 0; });
  return std::to_string(bytes / unit->second).append(unit->first);
}

void check_exports(const EffectData& effect, const std::vector<Path>& rejected,
                   std::vector<Problem>& problems) {
  for (std::size_t i = 0; i < effect.exports.size(); ++i) {
    const Export& entry = effect.exports[i];
    const auto path_of = [&](const char* key) { return Path{std::string(kExportKey), i, key}; };
    const auto check = [&](const char* key, std::string error) {
      if (error.empty() || is_within(path_of(key), rejected)) return;
      problems.push_back({path_of(key), std::move(error)});
    };
    if (!is_within(path_of("variant"), rejected)) check("file", file_error(entry));
    if (!is_within({"variant"}, rejected)) check("variant", variant_error(effect, entry.variant));
    check("param", assignments_error(entry.params, "NAME=VALUE"));
    check("set", assignments_error(entry.settings, "PATH=VALUE"));
    for (const auto& [key, name] :
         {std::pair("file", &entry.file), {"backdrop", &entry.backdrop}}) {
      if (name->find('\0') != std::string::npos) check(key, "cannot hold a zero byte");
    }
    if (!entry.frames.empty() && !parse_frame_range(entry.frames)) {
      check("frames", R"(must be "A:B", with B greater than A, not )" + quote(entry.frames));
    }
    if (!entry.max_size.empty() && !parse_file_size(entry.max_size)) {
      check("max_size", R"(must be a size such as "2MB" or "500kB", not )" + quote(entry.max_size));
    }
  }
}

}  // namespace mote

#endif
