// The mote-edit program, which `mote edit` starts.
#include <cstdlib>
#include <exception>
#include <string>

#include "edit/launch_options.hpp"
#include "edit/sources.hpp"
#include "editor/app.hpp"
#include "editor/window.hpp"
#include "platform/process.hpp"
#include "platform/signals.hpp"
#include "platform/terminal.hpp"

namespace mote::editor {
namespace {

void run(std::vector<std::string> arguments) {
  const std::optional<edit::LaunchOptions> options = edit::from_arguments(arguments);
  if (!options) {
    // It was started directly. `mote edit` parses the command line and starts it again.
    arguments.insert(arguments.begin(), "edit");
    platform::replace_process(platform::sibling_program("mote"), arguments);
  }
  std::optional<edit::Document> document;
  if (!options->scene.empty()) {
    document.emplace(edit::named_source(options->scene));
    edit::apply_settings(*document, options->settings);
  }
  App(std::move(document), {.threads = options->threads, .simd = options->simd}).run();
}

}  // namespace
}  // namespace mote::editor

int main(int argc, char** argv) try {
  mote::platform::attach_to_parent_terminal();
  mote::platform::ignore_write_signals();
  mote::editor::run({argv + 1, argv + argc});
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  if (!mote::platform::write_standard_error("mote: " + std::string(error.what()) + '\n')) {
    mote::editor::show_error_box(error.what());
  }
  return EXIT_FAILURE;
}
