#include "platform/process.hpp"

#include <algorithm>

namespace mote::platform {

std::string ChildProcess::error_output(std::size_t max_bytes) const {
  std::string text(max_bytes, '\0');
  const std::ptrdiff_t count = errors_.seek(0) ? errors_.read(text) : 0;
  text.resize(static_cast<std::size_t>(std::max<std::ptrdiff_t>(count, 0)));
  return text;
}

}  // namespace mote::platform
