// The mote program: runs one command, and turns exceptions into messages and exit statuses.
#include <new>
#include <stdexcept>
#include <system_error>

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "platform/signals.hpp"

namespace mote::cli {

int run(const PrintText& command) {
  print(command.text);
  return kExitSuccess;
}

namespace {

/// A failure that an interruption caused, as when Ctrl-C also reaches ffmpeg, is reported as the
/// interruption.
int fail(int status, const std::string& message) {
  platform::interrupt_signal() == 0 ? report("mote: " + message) : platform::report_interruption();
  return status;
}

int run_program(int argc, const char* const* argv) {
  try {
    return std::visit([](const auto& command) { return run(command); },
                      parse_arguments(argc, argv));
  } catch (const Error& error) {
    return fail(error.kind == Error::Kind::usage ? kExitUsage : kExitFailure, error.what());
  } catch (const std::invalid_argument& error) {
    return fail(kExitUsage, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kExitFailure, "out of memory; try a smaller capacity or picture");
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::broken_pipe) platform::exit_by_broken_pipe();
    return fail(kExitFailure, error.what());
  } catch (const std::exception& error) {
    return fail(kExitFailure, error.what());
  }
}

}  // namespace
}  // namespace mote::cli

int main(int argc, char** argv) {
  mote::platform::ignore_write_signals();
  const int status = mote::cli::run_program(argc, argv);
  if (const int signal = mote::platform::interrupt_signal(); signal != 0) {
    mote::platform::exit_by_signal(signal);
  }
  return status;
}
