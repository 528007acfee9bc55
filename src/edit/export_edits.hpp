// A document's exports: changing one, saving it in the scene, and the bakes that it stands for.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bake/exports.hpp"
#include "edit/document.hpp"
#include "encode/formats.hpp"

namespace mote::edit {

/// The format that its file and `sheet` select, or null.
const encode::Format* format_of(const Export& entry);

/// These change the file's name to suit, and no other option.
void set_format(Export& entry, const encode::Format& format);
void set_variant(Export& entry, const std::string& variant);

/// A name with a known extension selects its format. Any other gets that of the present one.
void set_file_name(Export& entry, const std::string& name);

/// Leaves out the options that its format does not take.
Export without_unused_options(Export entry);

/// Its keys as text, which is the same for equal exports.
std::string fingerprint(const Export& entry);

/// Writes only the keys that differ from the scene's entry of that index, or else appends an entry.
/// Returns its index.
std::size_t save_export(Document& document, std::optional<std::size_t> index, const Export& entry);

struct ExportTask {
  Effect effect;
  bake::Request request;
};

/// One for each variant of each export, without what is muted. The exports need not be saved.
/// Throws std::runtime_error if one is invalid, or two write the same file.
std::vector<ExportTask> export_tasks(Document& document, std::span<const Export> entries,
                                     const bake::SimulationOptions& options);

}  // namespace mote::edit
