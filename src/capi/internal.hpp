// Internals of the C API: its opaque types, the exception boundary, and struct conversions.
//
// The C functions carry MOTE_API on their definitions, so that mote.h stays readable by FFIs that
// have no preprocessor.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "mote/api.h"
#include "mote/diagnostic.hpp"
#include "mote/draw_list.hpp"
#include "mote/mote.h"
#include "mote/world.hpp"

struct mote_effect {
  mote::Effect effect;
};

struct mote_draw_list {
  mote::DrawList list;
};

namespace mote::capi {

/// Fills in `error`, unless it is null, and returns the code.
mote_result report(mote_error* error, mote_result code, std::string_view message) noexcept;

/// Like report(), for the exception that is being handled.
mote_result report_exception(mote_error* error) noexcept;

/// Runs `work`, and converts any exception to a result code.
template <class Work>
mote_result guarded(mote_error* error, const Work& work) noexcept {
  report(error, MOTE_OK, "");
#if MOTE_EXCEPTIONS
  try {
    work();
  } catch (...) {
    return report_exception(error);
  }
#else
  work();
#endif
  return MOTE_OK;
}

/// Like guarded(), but returns the result of `work`, or 0 or null after an exception.
template <class Work>
auto guarded_result(mote_error* error, const Work& work) noexcept {
  decltype(work()) result{};
  guarded(error, [&] { result = work(); });
  return result;
}

template <class T>
T* required(T* pointer, const char* name) {
  if (pointer == nullptr) throw_or_abort(std::invalid_argument(std::string(name) + " is null"));
  return pointer;
}

/// The enumerator with this number, in an enumeration that runs from 0 to `last`.
template <class Enum>
Enum checked_enum(std::int32_t number, Enum last, const char* name) {
  if (number < 0 || number > static_cast<std::int32_t>(last)) {
    throw_or_abort(std::invalid_argument(std::string(name) + " is not one of its constants"));
  }
  return static_cast<Enum>(number);
}

/// Writes as much as fits the caller's struct, and zeroes any members that a later header adds.
template <class Sized>
void write_sized(Sized* to, std::size_t size, Sized whole) noexcept {
  if (to == nullptr || size < sizeof whole.struct_size) return;
  whole.struct_size = std::min(size, sizeof whole);
  std::memset(to, 0, size);
  std::memcpy(to, &whole, whole.struct_size);
}

/// The caller's options, with defaults for the members that its header did not have.
template <class Options>
Options read_options(const Options* given, void (*fill)(Options*, std::size_t)) {
  Options options;
  fill(&options, sizeof options);
  if (given == nullptr) return options;
  const std::size_t size = given->struct_size;
  if (size < sizeof size || size > sizeof options || size % alignof(Options) != 0) {
    throw_or_abort(std::invalid_argument("the options were not set up by their defaults function"));
  }
  std::memcpy(&options, given, size);
  return options;
}

using ParamList = std::array<Param, 64>;

/// Checks the variant and the parameters of `from`, and gives them to `to`, which points into
/// `list`.
void read_params(const mote_play_options& from, const Effect& effect, ParamList& list,
                 PlayOptions& to);

/// Passes each diagnostic to `diagnose`, unless it is null, and the first error to `error`.
void report_diagnostics(const std::vector<Diagnostic>& diagnostics, mote_diagnose diagnose,
                        void* user, mote_error* error);

/// The same, and returns null if there is no effect.
mote_effect* make_effect_handle(const LoadResult& result, mote_diagnose diagnose, void* user,
                                mote_error* error);

inline std::span<const std::byte> input_bytes(const void* bytes, std::size_t size,
                                              const char* name) {
  return {static_cast<const std::byte*>(size > 0 ? required(bytes, name) : bytes), size};
}

inline Vec2 from_c(mote_vec2 v) { return {v.x, v.y}; }
inline Color from_c(mote_color c) { return {c.r, c.g, c.b, c.a}; }
inline Rect from_c(const mote_rect& r) { return {r.left, r.top, r.right, r.bottom}; }
inline mote_vec2 to_c(Vec2 v) { return {v.x, v.y}; }
inline mote_color to_c(Color c) { return {c.r, c.g, c.b, c.a}; }

/// Reinterprets an array of records as the layout-compatible type on the other side of the API.
template <class Target, class Record>
const Target* reinterpret_array(const Record* records) {
  static_assert(sizeof(Target) == sizeof(Record));
  static_assert(alignof(Target) == alignof(Record));
  return reinterpret_cast<const Target*>(records);
}

/// For static_assert: whether a C constant has the number of an enumerator.
template <class Enum>
constexpr bool has_value(std::int32_t constant, Enum enumerator) {
  return constant == static_cast<std::int32_t>(enumerator);
}

/// The game's job system.
class CallbackJobs final : public Jobs {
 public:
  CallbackJobs(mote_run_jobs callback, void* user) : callback_(callback), user_(user) {}
  void run(int count, Task task, void* context) override { callback_(user_, count, task, context); }

  /// It points to this object.
  Execution execution(std::int32_t simd) {
    return {callback_ != nullptr ? this : nullptr, checked_enum(simd, Simd::avx512, "simd")};
  }

 private:
  mote_run_jobs callback_;
  void* user_;
};

}  // namespace mote::capi

struct mote_world {
  explicit mote_world(const mote_world_options& options);
  mote_world(const mote_world&) = delete;
  mote_world& operator=(const mote_world&) = delete;

  mote::capi::CallbackJobs jobs;
  mote::World world;
};

namespace mote::capi {

inline World& unwrap(mote_world* world) { return required(world, "world")->world; }

/// For the functions that have no error parameter.
template <class Work>
void with_world(mote_world* world, const Work& work) noexcept {
  if (world != nullptr) guarded(nullptr, [&] { work(world->world); });
}

}  // namespace mote::capi
