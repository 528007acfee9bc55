// The folder of --work, which many processes on many machines may share. It has no locks.
//
//   bake.txt               the settings that determine the pixels; a bake with others is rejected
//   checkpoint_N.bin       the state from which frame N and later ones are rendered
//   frame_N.png            the frames, unless the output is itself numbered frames
//   done/WHAT-DIGEST       a receipt: an empty file for each finished frame or checkpoint
//
// The digest covers bake.txt and the file's bytes. A file therefore counts as done only if this
// bake made it and it is intact, whatever else has been written under its name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "platform/atomic_file.hpp"

namespace mote::bake {

/// The digest of a work folder's files, which goes on from `digest`.
std::uint64_t fnv1a(std::string_view bytes, std::uint64_t digest = 0xcbf29ce484222325U);

class WorkFolder {
 public:
  /// `description` is lines of "key: value". Creates the folder if needed. Throws
  /// std::runtime_error if it holds another bake or unrelated files. `inputs` must outlive it.
  WorkFolder(std::filesystem::path path, const std::string& description, platform::Inputs inputs);

  static std::filesystem::path frame_pattern(const std::filesystem::path& folder);

  /// The bytes of a file, if record_frame() recorded exactly these bytes for that frame.
  [[nodiscard]] std::optional<std::string> read_frame(std::size_t frame,
                                                      const std::filesystem::path& file) const;
  void record_frame(std::size_t frame, const std::filesystem::path& file) const;

  /// The frames that have a checkpoint file, whether or not it is valid.
  [[nodiscard]] std::set<std::size_t> checkpoints() const;
  [[nodiscard]] std::filesystem::path checkpoint_file(std::size_t frame) const;
  [[nodiscard]] std::optional<std::string> read_checkpoint(std::size_t frame) const;
  void write_checkpoint(std::size_t frame, std::string_view bytes) const;

 private:
  [[nodiscard]] std::filesystem::path receipt(std::string_view kind, std::size_t frame,
                                              std::string_view bytes) const;
  [[nodiscard]] std::optional<std::string> read_recorded(std::string_view kind, std::size_t frame,
                                                         const std::filesystem::path& file) const;

  std::filesystem::path path_;
  std::string description_;
  platform::Inputs inputs_;
};

}  // namespace mote::bake
