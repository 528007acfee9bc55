// The built-in scenes as version 0.1 had them.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "support/sandbox.hpp"

namespace mote::test {

/// Texts by name.
inline std::map<std::string, std::string> earlier_scenes() {
  std::map<std::string, std::string> scenes;
  for (const auto& entry : std::filesystem::directory_iterator(MOTE_SOURCE_DIR "/effects/0.1")) {
    if (entry.path().extension() == ".toml") scenes[entry.path().stem()] = contents(entry.path());
  }
  return scenes;
}

}  // namespace mote::test
