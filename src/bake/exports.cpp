#include "bake/exports.hpp"

#include "base/strings.hpp"
#include "effect/schema.hpp"

namespace mote::bake {
namespace {

namespace fs = std::filesystem;

std::optional<Dimensions> to_dimensions(const std::optional<Pair>& pair) {
  if (!pair) return std::nullopt;
  return Dimensions{static_cast<int>(pair->x), static_cast<int>(pair->y)};
}

std::optional<Pair> to_pair(const std::optional<Dimensions>& size) {
  if (!size) return std::nullopt;
  return Pair{static_cast<double>(size->width), static_cast<double>(size->height)};
}

std::string relative_name(const std::string& file, const fs::path& folder) {
  if (file.empty()) return "";
  // Links among the folders are resolved, since `..` follows them. The file may itself be one.
  const fs::path path = fs::absolute(file);
  const fs::path from_folder = fs::proximate(path.parent_path(), fs::current_path() / folder);
  return (from_folder / path.filename()).lexically_normal().generic_string();
}

/// The value of a key of an export, or nothing if it has its default.
struct WrittenValue {
  using Result = std::optional<Value>;

  Result operator()(const bool* flag) const { return *flag ? Result(true) : std::nullopt; }
  Result operator()(const std::string* text) const {
    return text->empty() ? std::nullopt : Result(*text);
  }
  /// Those that are not optional are factors.
  Result operator()(const double* factor) const {
    return *factor == 1 ? std::nullopt : Result(*factor);
  }
  Result operator()(const std::optional<double>* number) const {
    return *number ? Result(**number) : std::nullopt;
  }
  Result operator()(const std::optional<Pair>* pair) const {
    return *pair ? Result(std::vector<Value>{(*pair)->x, (*pair)->y}) : std::nullopt;
  }
  Result operator()(const std::optional<Names>* texts) const {
    return *texts ? Result(std::vector<Value>((*texts)->begin(), (*texts)->end())) : std::nullopt;
  }
  Result operator()(const void* /*other*/) const { return std::nullopt; }
  Result operator()(Choice /*other*/) const { return std::nullopt; }
};

}  // namespace

const std::vector<Export>& exports_of(const Effect& effect) { return data_of(effect).exports; }

std::vector<std::string> variants_of(const Export& entry, const Effect& effect) {
  if (entry.variant != kAllVariants) return {entry.variant};
  return {effect.variants().begin(), effect.variants().end()};
}

std::vector<std::string> settings_of(const Export& entry, const std::string& variant) {
  std::vector<std::string> all = entry.settings.value_or(Names{});
  if (!variant.empty()) all.insert(all.begin(), "variant=" + variant);
  for (const std::string& param : entry.params.value_or(Names{})) all.push_back("params." + param);
  return all;
}

std::string expand_variant(std::string name, std::string_view variant) {
  if (variant.empty()) return name;
  for (std::size_t at = 0; (at = name.find(kVariantPlaceholder, at)) != std::string::npos;
       at += variant.size()) {
    name.replace(at, kVariantPlaceholder.size(), variant);
  }
  return name;
}

std::string output_key(const fs::path& file) {
  return lower_case(weakly_canonical(absolute(file)).string());
}

Request to_request(const Export& entry, const fs::path& folder, std::string_view variant) {
  Request request;
  request.spelling = Spelling::keys;
  request.output = (folder / expand_variant(entry.file, variant)).string();
  if (entry.seed) request.simulation.seed = static_cast<std::uint64_t>(*entry.seed);
  request.time = entry.time;
  request.duration = entry.duration;
  request.fps = entry.fps;
  const Dimensions size = to_dimensions(entry.size).value_or(Dimensions{});
  request.width = size.width;
  request.height = size.height;
  request.frames = parse_frame_range(entry.frames);
  request.alpha = entry.premultiplied ? Alpha::premultiplied
                  : entry.transparent ? Alpha::straight
                                      : Alpha::none;
  request.sheet = entry.sheet;
  request.loop = entry.loop;
  request.grid = to_dimensions(entry.grid);
  request.cell = to_dimensions(entry.cell);
  if (entry.padding) request.padding = static_cast<int>(*entry.padding);
  request.trim = !entry.no_trim;
  request.speed = entry.speed;
  request.reverse = entry.reverse;
  request.motion_blur = static_cast<int>(entry.motion_blur);
  if (!entry.backdrop.empty()) request.backdrop = (folder / entry.backdrop).string();
  request.max_size = parse_file_size(entry.max_size);
  return request;
}

Export to_export(const Request& request, const fs::path& folder) {
  Export entry;
  entry.file = relative_name(request.output, folder);
  if (request.simulation.seed) entry.seed = static_cast<double>(*request.simulation.seed);
  entry.time = request.time;
  entry.duration = request.duration;
  entry.fps = request.fps;
  if (request.width != 0) entry.size = to_pair(Dimensions{request.width, request.height});
  if (const std::optional<FrameRange> frames = request.frames) {
    entry.frames = std::to_string(frames->first) + ':';
    if (frames->end != FrameRange{}.end) entry.frames += std::to_string(frames->end);
  }
  entry.transparent = request.alpha == Alpha::straight;
  entry.premultiplied = request.alpha == Alpha::premultiplied;
  entry.sheet = request.sheet;
  entry.loop = request.loop;
  entry.grid = to_pair(request.grid);
  entry.cell = to_pair(request.cell);
  entry.padding = request.padding;
  entry.no_trim = !request.trim;
  entry.speed = request.speed;
  entry.reverse = request.reverse;
  entry.motion_blur = request.motion_blur;
  entry.backdrop = relative_name(request.backdrop, folder);
  if (request.max_size) entry.max_size = format_file_size(*request.max_size);
  return entry;
}

std::vector<std::pair<std::string, Value>> written_keys(Export entry) {
  std::vector<std::pair<std::string, Value>> written;
  for (const Key& key : keys_of(entry)) {
    if (auto value = std::visit(WrittenValue{}, key.slot)) written.emplace_back(key.name, *value);
  }
  return written;
}

}  // namespace mote::bake
