// From an effect to its files: the work of `mote render`, and of the editor's export.
#pragma once

#include <string>
#include <string_view>

#include "cli/commands.hpp"

namespace mote::cli {

/// Hears how a bake goes. Any of its calls may throw, to give the bake up.
class Onlooker {
 public:
  virtual ~Onlooker() = default;

  /// The output is about to be opened.
  virtual void opening(const std::string& /*output*/) {}

  /// Work that reports no progress comes next. If the output must not be open meanwhile,
  /// `closed()` follows.
  [[nodiscard]] virtual bool wants_output_closed() const { return false; }
  virtual void closed() {}

  /// A stretch of work, whose `total` is in any unit. It lasts until the next, or until `end()`.
  virtual void begin(std::string_view label, double total) = 0;
  virtual void reach(double done) = 0;
  virtual void end() {}

  virtual void warn(const std::string& line) = 0;
};

/// `command.scene` only names the effect. Throws UsageError if the options do not suit the output
/// or each other, and std::runtime_error if it cannot be written.
void bake(const Effect& effect, const Render& command, Onlooker& onlooker);

}  // namespace mote::cli
