// A render that is saved in a scene. Each key is a flag of `mote render`, and src/bake gives it its
// meaning. Exports are no part of the effect that plays, so WebAssembly skips them unread.
#pragma once

#include <optional>
#include <string>

#include "effect/value_types.hpp"

namespace mote {

struct Export {
  std::string file{};
  std::string variant{};
  std::optional<Names> params{};
  std::optional<Names> settings{};
  std::optional<double> seed{};
  std::optional<double> time{};
  std::optional<double> duration{};
  std::optional<double> fps{};
  std::string frames{};
  bool loop = false;
  double speed = 1;
  bool reverse = false;
  double motion_blur = 1;
  std::optional<Pair> size{};
  bool transparent = false;
  bool premultiplied = false;
  std::string backdrop{};
  std::string max_size{};
  bool sheet = false;
  std::optional<Pair> grid{};
  std::optional<Pair> cell{};
  std::optional<double> padding{};
  bool no_trim = false;

  int line = 0;  ///< Where the table starts in the scene's file, or 0.
  int column = 0;
};

}  // namespace mote
