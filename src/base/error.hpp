// The one error type of mote's own code. Public functions throw the standard exceptions that their
// comments name, and an Error is a std::runtime_error.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "mote/host.hpp"

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define MOTE_EXCEPTIONS 1
#else
#define MOTE_EXCEPTIONS 0
#endif

namespace mote {

/// A position in a scene's source. Locations sort as diagnostics do: the file from top to bottom,
/// then the settings.
struct SourceLocation {
  int setting = 0;  ///< The number of a setting or a builder call, from 1; 0 in the file.
  int line = 0;     ///< From 1; 0 if unknown.
  int column = 0;   ///< From 1, in characters.

  friend bool operator==(const SourceLocation&, const SourceLocation&) = default;
  friend bool operator<(const SourceLocation& a, const SourceLocation& b) {
    if (a.setting != b.setting) return a.setting < b.setting;
    return a.line != b.line ? a.line < b.line : a.column < b.column;
  }
};

/// Thrown, or collected in a list where a reader goes on after an error.
class Error : public std::runtime_error {
 public:
  enum class Kind : std::uint8_t {
    general,  ///< An operation failed, such as reading a file or decoding an image.
    scene,    ///< A scene's source is invalid at `location` and `key`.
    warning,  ///< Like `scene`, but the scene is still usable. It is collected, never thrown.
    usage,    ///< The command line is invalid.
    edit,     ///< An edit was rejected, and the document is unchanged.
  };

  explicit Error(std::string message);
  Error(Kind error_kind, std::string message);
  Error(SourceLocation at, std::string key_path, std::string message,
        Kind error_kind = Kind::scene);

  /// The cause alone, without the location and the key.
  [[nodiscard]] const char* what() const noexcept override;

  [[nodiscard]] bool is_warning() const { return kind == Kind::warning; }

  Kind kind;
  SourceLocation location;
  std::string key;  ///< Such as "emitter.sparks.rate"; may be empty.
  std::string cause;
};

/// The core and the C API throw only through this, so that they build without exceptions too. It is
/// for calls that are wrong and for failures of the system, never for invalid data. Without
/// exceptions it does not come back, and the C API cannot return a code: see <mote/host.hpp>.
template <class Exception>
[[noreturn]] void throw_or_abort(const Exception& exception) {
#if MOTE_EXCEPTIONS
  throw exception;  // NOLINT(misc-throw-by-value-catch-by-reference)
#else
  detail::fatal_error(exception.what());
#endif
}

/// Why a step of the core failed on invalid data, or nothing if it succeeded.
using Failure = std::optional<std::string>;

/// For the modules outside the core, which report invalid data by exceptions.
inline void throw_on(const Failure& failure) {
  if (failure) throw_or_abort(Error(*failure));
}

/// Calls `undo` at the end of its scope, as when an exception leaves it, unless it was dismissed.
template <class Undo>
class ScopeGuard {
 public:
  explicit ScopeGuard(Undo undo) : undo_(std::move(undo)) {}
  ScopeGuard(const ScopeGuard&) = delete;
  ScopeGuard& operator=(const ScopeGuard&) = delete;
  ~ScopeGuard() {
    if (active_) undo_();
  }

  void dismiss() { active_ = false; }

 private:
  Undo undo_;
  bool active_ = true;
};

}  // namespace mote
