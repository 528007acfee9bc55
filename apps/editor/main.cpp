// mote-edit, which `mote edit` runs with its own arguments.
#include <csignal>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "editor/model/sources.hpp"
#include "editor/ui/app.hpp"

namespace mote::editor {
namespace {

std::optional<Document> document_for(const cli::Edit& command) {
  std::vector<std::string> settings = command.options.settings;
  if (command.options.seed) settings.push_back("seed=" + std::to_string(*command.options.seed));
  if (command.scene.empty()) {
    if (!settings.empty()) throw cli::UsageError("--set and --seed need a SCENE");
    return std::nullopt;
  }
  Document document(named_source(command.scene));
  apply_settings(document, settings);
  return document;
}

int run(int argc, const char* const* argv) try {
  std::vector<const char*> words{"mote", "edit"};
  words.insert(words.end(), argv + 1, argv + argc);
  const cli::Command command = cli::parse_arguments(static_cast<int>(words.size()), words.data());
  if (const auto* help = std::get_if<cli::Show>(&command)) {
    cli::print(help->text);
    return cli::kDone;
  }
  const auto& edit = std::get<cli::Edit>(command);
  App(document_for(edit), edit.options).run();
  return cli::kDone;
} catch (const std::exception& error) {
  cli::report(std::string("mote: ") + error.what());
  return dynamic_cast<const cli::UsageError*>(&error) != nullptr ? cli::kMisused : cli::kFailed;
}

}  // namespace
}  // namespace mote::editor

int main(int argc, char** argv) {
  // As failed writes, these two become messages.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return mote::editor::run(argc, argv);
}
