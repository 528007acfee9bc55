#include "cli/console.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "cli/interruption.hpp"

namespace mote::cli {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "standard output: cannot write");
  }
}

void report(std::string_view line) {
  std::fprintf(stderr, "%.*s\n", static_cast<int>(line.size()), line.data());
}

void report_warning(const std::string& line) { report("mote: warning: " + line); }

TextOutput::TextOutput(const std::string& name) {
  if (name == "-") return;
  defer_signals_for(name);
  file_.emplace(name);
}

void TextOutput::write(std::string_view text) {
  stop_if_interrupted();
  file_ ? file_->write(text) : print(text);
}

void TextOutput::finish() {
  stop_if_interrupted();
  if (file_) file_->finish();
}

}  // namespace mote::cli
