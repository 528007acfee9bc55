// What the parts of the Python module share. They call only the C API, and always hold the GIL.
//
// Making a Python object may run a finaliser that closes a world. So a function takes its C
// pointers after it has read its arguments, and is done with them before it makes its result.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "mote/mote.h"

namespace mote::python {

namespace nb = nanobind;
using namespace nb::literals;

struct Error : std::runtime_error {
  using runtime_error::runtime_error;
};
struct SceneError : Error {
  using Error::Error;
};
struct SnapshotError : Error {
  using Error::Error;
};
struct ClosedError : Error {
  using Error::Error;
};
struct StaleViewError : Error {
  using Error::Error;
};

/// Throws the exception that stands for the error's code, unless that is MOTE_OK.
void check(const mote_error& error);

/// Calls a C function whose last parameter is a mote_error, and checks that.
template <class Function, class... Arguments>
auto call(Function function, Arguments... arguments) {
  mote_error error;
  const auto result = function(arguments..., &error);
  check(error);
  return result;
}

template <class Options>
Options defaults(void (*fill)(Options*, std::size_t)) {
  Options options;
  fill(&options, sizeof options);
  return options;
}

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// As arguments, these accept any sequence, such as pygame's Vector2.
using Point = std::array<float, 2>;
using Box = std::array<float, 4>;  ///< Left, top, right, bottom.

inline std::pair<float, float> to_tuple(mote_vec2 v) { return {v.x, v.y}; }

/// The C API ignores a call with a number that is not finite. Python programs expect an error.
template <class Number>
Number finite(Number number) {
  if constexpr (std::is_floating_point_v<Number>) {
    if (!std::isfinite(number)) throw nb::value_error("a number is not finite");
  }
  return number;
}

inline mote_vec2 to_vec2(Point point) { return {finite(point[0]), finite(point[1])}; }
inline mote_rect to_rect(Box box) { return {box[0], box[1], box[2], box[3]}; }

/// From 3 or 4 numbers of 0 to 255.
mote_color to_color(const std::vector<double>& channels);

/// The index of `name` among `names`. Throws ValueError, which lists them.
std::int32_t choose(const std::string& name, std::initializer_list<const char*> names);

/// A numpy array that owns its memory.
template <class T, std::size_t kDimensions = 1>
using Array = nb::ndarray<nb::numpy, T, nb::ndim<kDimensions>>;

template <class T, class... Sides>
Array<T, sizeof...(Sides)> to_array(std::vector<T> items, Sides... sides) {
  items.reserve(1);  // an empty array needs an address too
  auto* const held = new std::vector<T>(std::move(items));
  const nb::capsule owner(held,
                          [](void* own) noexcept { delete static_cast<std::vector<T>*>(own); });
  return {held->data(), {static_cast<std::size_t>(sides)...}, owner};
}

/// For the C functions that return a size, and write only if it fits.
template <class Save>
nb::bytes saved_bytes(const Save& save) {
  std::string bytes(save(nullptr, 0), '\0');
  if (bytes.empty() || save(bytes.data(), bytes.size()) != bytes.size()) throw std::bad_alloc();
  return nb::bytes(bytes.data(), bytes.size());
}

struct Effect {
  [[nodiscard]] mote_effect* get() const { return handle.get(); }
  [[nodiscard]] mote_effect_info info() const {
    mote_effect_info info;
    mote_effect_describe(get(), &info, sizeof info);
    return info;
  }

  std::shared_ptr<mote_effect> handle;
};

/// Null for one thread. 0 means one for each core.
Owned<mote_pool> make_pool(int threads);

/// A world as its handles and views share it. They keep it alive, but may find it closed.
class WorldState {
 public:
  WorldState(mote_world_options options, int threads);

  /// Throws ClosedError.
  [[nodiscard]] mote_world* read() const {
    if (!world_) throw ClosedError("the world is closed");
    return world_.get();
  }

  /// The same, for a call after which views of the particles are stale.
  mote_world* change() {
    ++version_;
    return read();
  }

  void close() {
    world_.reset();
    pool_.reset();
  }

  [[nodiscard]] bool is_closed() const { return !world_; }
  [[nodiscard]] std::uint64_t version() const { return version_; }

 private:
  Owned<mote_pool> pool_;
  Owned<mote_world> world_;
  std::uint64_t version_ = 0;
};

struct World {
  std::shared_ptr<WorldState> state;
};

/// An instance, a field or a collider. Calls on one that is gone do nothing.
template <class Tag>
struct Handle {
  std::shared_ptr<WorldState> world;
  std::uint64_t id = 0;
};

using Instance = Handle<struct InstanceTag>;
using Collider = Handle<struct ColliderTag>;

template <class Type>
nb::class_<Type> bind_handle(nb::module_& module, const char* name, const char* help) {
  return nb::class_<Type>(module, name, help)
      .def_prop_ro(
          "id", [](const Type& self) { return self.id; }, "The same after a snapshot is restored.")
      .def("__hash__", [](const Type& self) { return self.id; })
      .def(
          "__eq__",
          [](const Type& self, nb::handle other) {
            Type* same = nullptr;
            return nb::try_cast(other, same, false) && same != nullptr &&
                   same->world == self.world && same->id == self.id;
          },
          "other"_a.none());
}

void bind_effect(nb::module_& module);
void bind_instance(nb::module_& module, nb::class_<World>& world);
void bind_level(nb::module_& module, nb::class_<World>& world);
void bind_particles(nb::module_& module, nb::class_<World>& world);
void bind_world(nb::module_& module, nb::class_<World>& world);
void bind_drawing(nb::module_& module);

/// A parameter's value in Python: a number, (x, y) or (r, g, b, a).
using Rgba = std::tuple<int, int, int, int>;
using ParamResult = std::variant<double, std::pair<float, float>, Rgba>;
ParamResult from_param(const mote_param& param);

}  // namespace mote::python
