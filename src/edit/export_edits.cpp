#include "edit/export_edits.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "bake/plan.hpp"
#include "edit/values.hpp"
#include "encode/sheet_files.hpp"
#include "platform/atomic_file.hpp"

namespace mote::edit {
namespace {

namespace fs = std::filesystem;

std::string variant_suffix() { return '-' + std::string(kVariantPlaceholder); }

/// Where the extension starts, or the frame number before it.
std::size_t suffix_position(const Export& entry) {
  const encode::Format* format = format_of(entry);
  if (format == nullptr) return entry.file.size();
  if (format->layout != encode::Layout::sequence) {
    return entry.file.size() - format->extension.size();
  }
  const std::size_t number = entry.file.rfind('%');
  return number > 0 && entry.file[number - 1] == '_' ? number - 1 : number;
}

Path list_path() { return {std::string(kExportKey)}; }

Path append_export(SceneText& text, const Export& entry) {
  Path path = list_path() / text.count(list_path());
  text.add(list_path());
  for (const auto& [key, value] : bake::written_keys(entry)) text.set(path / key, value);
  return path;
}

/// The scene's reader checks the export's keys, so it is added to the text that is loaded.
Effect load_for(Document& document, const Export& entry, const std::string& variant) {
  const std::string place =
      std::string(kExportKey) + '.' + std::to_string(document.scene().count(list_path())) + '.';
  try {
    return document.preview([&](SceneText& text, Muted& /*muted*/) { append_export(text, entry); },
                            bake::settings_of(entry, variant));
  } catch (const Error& error) {
    const std::string message = error.what();
    if (!message.starts_with(place)) throw;
    throw Error(Error::Kind::edit, message.substr(place.size()));
  }
}

void check_tasks(const std::vector<ExportTask>& tasks) {
  std::set<std::string> outputs;
  const auto claim = [&](const fs::path& file, const bake::Request& request) {
    platform::check_not_input(file, request.inputs);
    if (!outputs.insert(bake::output_key(file)).second) {
      throw Error(Error::Kind::edit, file.string() + " is written by two exports");
    }
  };
  for (const auto& [effect, request] : tasks) {
    bake::plan_bake(request, effect.canvas());
    claim(request.output, request);
    if (request.sheet) claim(encode::json_beside(request.output), request);
  }
}

}  // namespace

const encode::Format* format_of(const Export& entry) try {
  return &encode::select_format(entry.file, {.sheet = entry.sheet});
} catch (const std::invalid_argument&) {
  return nullptr;
}

void set_format(Export& entry, const encode::Format& format) {
  entry.file = entry.file.substr(0, suffix_position(entry)) + format.name_suffix();
  entry.sheet = format.layout == encode::Layout::sheet;
}

void set_variant(Export& entry, const std::string& variant) {
  entry.variant = variant;
  if (variant == kAllVariants && entry.file.find(kVariantPlaceholder) == kNone) {
    entry.file.insert(suffix_position(entry), variant_suffix());
  } else if (const std::size_t at = entry.file.find(variant_suffix());
             variant.empty() && at != kNone) {
    entry.file.erase(at, variant_suffix().size());
  }
}

void set_file_name(Export& entry, const std::string& name) {
  for (const bool sheet : {entry.sheet, false}) {
    if (format_of({.file = name, .sheet = sheet}) == nullptr) continue;
    entry.file = name;
    entry.sheet = sheet;
    return;
  }
  const encode::Format* format = format_of(entry);
  entry.file = name + (format != nullptr ? format->name_suffix() : "");
}

Export without_unused_options(Export entry) {
  const encode::Format* format = format_of(entry);
  if (format == nullptr) return entry;
  if (!entry.sheet) {
    entry.grid = entry.cell = std::nullopt;
    entry.padding.reset();
    entry.no_trim = false;
  }
  if (format->layout == encode::Layout::still) {
    entry.duration = entry.fps = std::nullopt;
    entry.frames.clear();
    entry.loop = entry.reverse = false;
    entry.speed = 1;
  } else {
    entry.time.reset();
  }
  if (format->layout == encode::Layout::sequence) entry.max_size.clear();
  if (format->alpha != encode::AlphaSupport::full) {
    entry.transparent =
        format->alpha == encode::AlphaSupport::binary && (entry.transparent || entry.premultiplied);
    entry.premultiplied = false;
  }
  return entry;
}

std::string fingerprint(const Export& entry) {
  std::string text;
  for (const auto& [key, value] : bake::written_keys(entry)) {
    text += key + " = " + format_value(value) + '\n';
  }
  return text;
}

std::size_t save_export(Document& document, std::optional<std::size_t> index, const Export& entry) {
  const std::vector<Export> saved = bake::exports_of(*document.effect());
  document.edit_as_one_step("export", [&](SceneText& text, Muted& /*muted*/) {
    if (!index) return void(append_export(text, entry));
    std::map<std::string, std::string> old;
    for (const auto& [key, value] : bake::written_keys(saved.at(*index))) {
      old[key] = format_value(value);
    }
    for (const auto& [key, value] : bake::written_keys(entry)) {
      if (old[key] != format_value(value)) text.set(list_path() / *index / key, value);
      old.erase(key);
    }
    for (const auto& gone : old) text.erase(list_path() / *index / gone.first);
  });
  return index.value_or(saved.size());
}

std::vector<ExportTask> export_tasks(Document& document, std::span<const Export> entries,
                                     const bake::SimulationOptions& options) try {
  const Source& source = document.source();
  std::vector<ExportTask> tasks;
  for (const Export& entry : entries) {
    std::vector<std::string> variants = bake::variants_of(entry, *document.effect());
    if (variants.empty()) variants.emplace_back();  // so that the reader says what is wrong
    for (const std::string& variant : variants) {
      tasks.push_back(
          {load_for(document, entry, variant), bake::to_request(entry, source.folder, variant)});
    }
  }
  std::vector<fs::path> inputs = document.inputs();
  for (const auto list : {entries, std::span(bake::exports_of(*document.effect()))}) {
    for (const Export& entry : list) {
      if (!entry.backdrop.empty()) inputs.push_back(source.folder / entry.backdrop);
    }
  }
  for (ExportTask& task : tasks) {
    task.request.scene = source.file.empty() ? source.title : source.file.string();
    task.request.inputs = inputs;
    task.request.spelling = bake::Spelling::words;
    task.request.simulation.threads = options.threads;
    task.request.simulation.simd = options.simd;
  }
  check_tasks(tasks);
  return tasks;
} catch (const std::invalid_argument& error) {
  throw Error(Error::Kind::edit, error.what());
}

}  // namespace mote::edit
