// Shows the progress and the warnings of a bake, and lets a signal cancel it.
#pragma once

#include <optional>

#include "bake/request.hpp"
#include "cli/console.hpp"
#include "platform/signals.hpp"

namespace mote::cli {

class ConsoleListener final : public bake::ProgressListener {
 public:
  void opening(const std::string& output) override { platform::defer_signals_for(output); }

  // While no output is open, Ctrl-C can kill the process at once.
  [[nodiscard]] bool wants_output_closed() const override { return platform::deferring_signals(); }
  void closed() override { platform::stop_deferring_signals(); }

  void begin(std::string_view label, double total) override { bar_.emplace(label, total); }
  void update(double done) override { bar_->update(done); }
  void end() override {
    bar_.reset();
    platform::throw_if_interrupted();
  }

  void warn(const std::string& message) override { report_warning(message); }

 private:
  std::optional<ProgressBar> bar_;
};

}  // namespace mote::cli
