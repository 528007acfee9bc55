// A working copy of an emitter, a field or a collider, into which its live keys are evaluated. The
// functions that compiled the original then compile the copy, so no key needs code of its own.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "compile/driver_params.hpp"

namespace mote::compile {

/// The tracks of a table's live keys, each with the members that it writes.
class LiveKeys {
 public:
  LiveKeys(const std::vector<Key>& keys, const Drivers& drivers, const Parameters& parameters,
           double step_rate);

  /// It does not allocate.
  void evaluate(double seconds, ParameterValues parameters) const;

  /// Null unless this key is driven.
  [[nodiscard]] const Track* find(std::string_view of) const;

  bool follow_time = false;
  bool points_follow_time = false;

 private:
  struct LiveKey {
    std::string of;
    Track track;
    std::vector<Component> members;
  };
  std::vector<LiveKey> keys_;
};

template <class Entry>
class AnimatedTable {
 public:
  AnimatedTable(const Entry& entry, std::size_t entry_index, const Parameters& parameters,
                double step_rate)
      : index(entry_index),
        copy_(std::make_unique<Entry>(entry)),
        keys_(keys_of(*copy_), copy_->drivers, parameters, step_rate) {}

  /// The result is valid until the next call.
  const Entry& at(double seconds, ParameterValues parameters) {
    keys_.evaluate(seconds, parameters);
    return *copy_;
  }

  [[nodiscard]] const LiveKeys& keys() const { return keys_; }

  std::size_t index;  ///< Among the effect's emitters, fields or colliders.

 private:
  std::unique_ptr<Entry> copy_;
  LiveKeys keys_;
};

}  // namespace mote::compile
