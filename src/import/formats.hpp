// The importers. Each converts one format to EffectData, or throws Error.
#pragma once

#include <deque>
#include <string_view>

#include "import/curves.hpp"
#include "import/source_value.hpp"
#include "import/textures.hpp"

namespace mote::import {

/// The frame rate that is assumed where a format's behaviour depends on one.
inline constexpr double kFrameRate = 60;

/// The effect being imported. Its values need not be within mote's limits yet.
struct Draft {
  Draft(const std::filesystem::path& file, const files::FileReader& reader,
        const ImportOptions& given)
      : read_file(reader), options(given), textures(file, reader, given.textures, log) {}

  /// Lists an emitter of the file, and returns a unique form of its name.
  std::string list_emitter(std::string_view name, std::string source);

  /// Whether the options ask for a listed emitter, by its name, its source or a node above that.
  [[nodiscard]] bool is_picked(std::size_t index) const;

  /// Throws if the options name an emitter that is not listed.
  void check_picks() const;

  /// Adds an emitter with a unique form of this name, and returns it. Throws if there are too many.
  Emitter& add_emitter(Emitter emitter, std::string_view name);
  Emitter& add_emitter(std::string_view name) { return add_emitter({}, name); }

  /// Keeps a tree until the import ends.
  const Node& keep(Node tree) { return trees.emplace_back(std::move(tree)); }

  /// Opens a kept tree. Whatever is not read from it gets a warning when the import ends.
  SourceValue keys(const Node& root, std::string label = "") {
    log.track(root, label);
    return peek(root, std::move(label));
  }

  /// Opens a tree that does not describe particles, so that its other keys do not matter.
  SourceValue peek(const Node& root, std::string label = "") {
    return {&root, std::move(label), log};
  }

  const files::FileReader& read_file;
  const ImportOptions& options;
  EffectData effect{};
  bool has_canvas = false;      ///< The format has a canvas of its own, so none is fitted.
  bool has_free_units = false;  ///< Its lengths may be in a game's metres, and not in pixels.
  std::vector<std::string> comments{};  ///< For the head of the scene.
  std::vector<ImportedEmitter> listed{};
  std::map<std::string, int> name_counts{};  ///< The last number given to each in `listed`.
  /// The files that the effect refers to. A location's `setting` counts them from 1.
  std::vector<std::string> other_files{};
  std::deque<Node> trees{};
  ImportLog log{};
  Textures textures;
};

[[noreturn]] void fail_too_many_emitters();

/// These take the file as a kept tree.
void import_plist(const Node& root, Draft& draft);
void import_pex(const Node& root, Draft& draft);
void import_pixi(const Node& root, Draft& draft);
void import_particles_js(const Node& root, Draft& draft);
void import_ts_particles(const Node& root, Draft& draft);

/// Whether a configuration has keys or values that only tsParticles knows, and not particles.js.
bool is_ts_particles(const Node& root);

void import_libgdx(std::string_view text, Draft& draft);
void import_godot(std::string_view text, Draft& draft);

}  // namespace mote::import
