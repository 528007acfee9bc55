// Shorthand for the paths and documents of the editing tests.
#pragma once

#include <sstream>
#include <string>

#include "edit/document.hpp"

namespace mote::edit {

/// Parses a path such as "emitter.0.rate".
inline Path at(const std::string& dotted) {
  Path path;
  std::istringstream parts(dotted);
  for (std::string part; std::getline(parts, part, '.');) {
    part[0] <= '9' ? path.emplace_back(std::stoul(part)) : path.emplace_back(part);
  }
  return path;
}

inline Document document_of(const std::string& text) {
  return Document({.title = "test", .text = text, .saved = text});
}

}  // namespace mote::edit
