// The fields that a game has added to its world, and their compiled form.
#pragma once

#include <cstdint>
#include <span>

#include "base/buffer.hpp"
#include "compile/motion_params.hpp"
#include "mote/level.hpp"

namespace mote::sim {

/// Why a field is out of range, or null if it is not.
const char* field_error(const WorldField& field);

/// In the order of addition, which is also the order of the ids. The fields must have no error.
class WorldFields {
 public:
  struct Entry {
    std::uint64_t id;
    WorldField field;
  };

  explicit WorldFields(double step_rate) : step_rate_(step_rate) {}

  void add(std::uint64_t id, const WorldField& field);
  void set(std::uint64_t id, const WorldField& field);
  void remove(std::uint64_t id);
  void shift_origin(Vec2 new_origin);

  /// Removes every field.
  void reset(Pair origin);

  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  [[nodiscard]] std::span<const compile::FieldParams> params() const { return params_; }

  /// The sum of all shifts of the origin. Noise stays where it was without them.
  [[nodiscard]] Pair origin() const { return origin_; }

 private:
  [[nodiscard]] std::size_t index_of(std::uint64_t id) const;
  [[nodiscard]] compile::FieldParams compile(const Entry& entry) const;

  double step_rate_;
  Pair origin_{};
  Vector<Entry> entries_;
  Vector<compile::FieldParams> params_;
};

}  // namespace mote::sim
