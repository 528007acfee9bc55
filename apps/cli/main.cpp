#include <csignal>
#include <new>
#include <system_error>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/interruption.hpp"

namespace mote::cli {

int run(const Show& command) {
  print(command.text);
  return kDone;
}

namespace {

/// A failure that comes of an interruption, as when Ctrl-C reaches ffmpeg too, is reported as that.
int fail(int status, const std::string& message) {
  interruption() == 0 ? report("mote: " + message) : report_interruption();
  return status;
}

int run_program(int argc, const char* const* argv) {
  try {
    return std::visit([](const auto& command) { return run(command); },
                      parse_arguments(argc, argv));
  } catch (const UsageError& error) {
    return fail(kMisused, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kFailed, "out of memory; try a smaller capacity or picture");
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::broken_pipe) die_of(SIGPIPE);
    return fail(kFailed, error.what());
  } catch (const std::exception& error) {
    return fail(kFailed, error.what());
  }
}

}  // namespace
}  // namespace mote::cli

int main(int argc, char** argv) {
  // As failed writes, these two unwind the stack, and that removes the temporary files.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  const int status = mote::cli::run_program(argc, argv);
  if (const int signal = mote::cli::interruption(); signal != 0) mote::cli::die_of(signal);
  return status;
}
