// mote render
#include <optional>

#include "cli/bake.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/farm.hpp"
#include "cli/interruption.hpp"
#include "cli/progress.hpp"
#include "cli/scene_source.hpp"

namespace mote::cli {
namespace {

class Terminal final : public Onlooker {
 public:
  void opening(const std::string& output) override { defer_signals_for(output); }

  // With the output put away, Ctrl-C may kill at once.
  [[nodiscard]] bool wants_output_closed() const override { return deferring_signals(); }
  void closed() override { stop_deferring_signals(); }

  void begin(std::string_view label, double total) override { progress_.emplace(label, total); }
  void reach(double done) override { progress_->reach(done); }
  void end() override {
    progress_.reset();
    stop_if_interrupted();
  }

  void warn(const std::string& line) override { report_warning(line); }

 private:
  std::optional<Progress> progress_;
};

}  // namespace

int run(const Render& command) {
  const std::optional<Effect> effect = load(command.scene, command.options);
  if (!effect) return kFailed;
  Terminal terminal;
  (command.work.empty() ? bake : farm)(*effect, command, terminal);
  return kDone;
}

}  // namespace mote::cli
