// The ffmpeg program, run with no shell and fed through a pipe.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "encode/descriptor.hpp"

namespace mote {

/// Failures throw std::runtime_error with what ffmpeg said. Destruction kills an unfinished run.
class Ffmpeg {
 public:
  /// Finds the program on PATH. `subject` is the file being made, for messages.
  explicit Ffmpeg(std::string subject);
  ~Ffmpeg();
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;

  /// `output` becomes its standard output.
  void start(std::vector<std::string> arguments, const Descriptor& output);
  void feed(std::string_view bytes);
  /// Ends its input and waits for it.
  void finish();

 private:
  int wait();
  [[noreturn]] void fail_to_start(int error) const;
  [[noreturn]] void fail(int status) const;

  std::string subject_;
  std::string program_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> log_{nullptr, std::fclose};
  Descriptor input_;
  pid_t process_ = 0;
};

}  // namespace mote
