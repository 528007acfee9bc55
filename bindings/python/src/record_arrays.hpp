// Structured numpy arrays that a draw list writes into, with no copy.
#pragma once

#include <span>

#include "binding.hpp"

namespace mote::python {

/// An array that Python still refers to is never written again, so it may be kept for any time.
template <class Record>
class RecordArrays {
 public:
  /// `fields` is the argument of numpy.dtype().
  explicit RecordArrays(nb::handle fields)
      : numpy_(nb::module_::import_("numpy")), dtype_(numpy_.attr("dtype")(fields)) {}

  /// Makes an unused array the present one, and returns its memory.
  std::span<Record> next(std::size_t least = 0) {
    capacity_ = std::max(capacity_, least + least / 4);
    const auto is_free = [](const Slot& slot) { return slot.is_free(); };
    const auto found = std::find_if(slots_.begin(), slots_.end(), is_free);
    std::rotate(slots_.begin(), found != slots_.end() ? found : slots_.end() - 1, slots_.end());
    if (!slots_[0].is_free() || slots_[0].memory.size() < capacity_) slots_[0] = make_slot();
    return slots_[0].memory;
  }

  /// The first records of the present array. It is read-only, since a film may still draw them.
  [[nodiscard]] nb::object first(std::size_t count) const {
    return slots_[0].records[nb::slice(count)];
  }

 private:
  static constexpr std::size_t kAlignment = 64;

  struct Slot {
    /// The base of any slice is one of these two, and `records` itself refers to `owner`.
    [[nodiscard]] bool is_free() const {
      return !owner.is_valid() || (Py_REFCNT(owner.ptr()) == 2 && Py_REFCNT(records.ptr()) == 1);
    }

    nb::object owner, records;
    std::span<Record> memory;
  };

  [[nodiscard]] Slot make_slot() const {
    const std::size_t size = capacity_ * sizeof(Record);
    const nb::object owner = numpy_.attr("empty")(size + kAlignment, "u1");
    auto* const start = nb::cast<nb::ndarray<std::uint8_t>>(owner).data();
    const std::size_t offset = (0 - reinterpret_cast<std::uintptr_t>(start)) % kAlignment;
    const nb::object records = owner[nb::slice(offset, offset + size)].attr("view")(dtype_);
    records.attr("setflags")("write"_a = false);
    owner.attr("setflags")("write"_a = false);
    return {owner, records, {reinterpret_cast<Record*>(start + offset), capacity_}};
  }

  nb::object numpy_, dtype_;
  std::array<Slot, 2> slots_;  ///< A loop's variable holds one while the other is written.
  std::size_t capacity_ = 1;
};

}  // namespace mote::python
