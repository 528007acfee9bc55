#include "base/error.hpp"

#include <utility>

namespace mote {

Error::Error(std::string message) : Error(Kind::general, std::move(message)) {}

Error::Error(Kind error_kind, std::string message)
    : Error({}, "", std::move(message), error_kind) {}

Error::Error(SourceLocation at, std::string key_path, std::string message, Kind error_kind)
    : std::runtime_error(""),
      kind(error_kind),
      location(at),
      key(std::move(key_path)),
      cause(std::move(message)) {}

const char* Error::what() const noexcept { return cause.c_str(); }

}  // namespace mote
