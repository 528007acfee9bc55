// Text for the user, and for the files that stand in for standard output.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mote/output.hpp"

namespace mote::cli {

/// To standard output, at once. Throws std::system_error if that fails.
void print(std::string_view text);

/// A line on standard error.
void report(std::string_view line);
void report_warning(const std::string& line);

/// A file that appears when it is finished, or standard output for "-".
class TextOutput {
 public:
  explicit TextOutput(const std::string& name);

  void write(std::string_view text);
  void finish();

 private:
  std::optional<OutputFile> file_;
};

}  // namespace mote::cli
