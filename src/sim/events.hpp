#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/buffer.hpp"
#include "mote/world.hpp"

namespace mote {

/// Events are held back until the end of an update, so that each is read after exactly one.
class EventLog {
 public:
  explicit EventLog(std::size_t room) : events_(room) {}

  void add(const Event& event) {
    if (count_ < events_.size()) {
      events_[count_++] = event;
    } else {
      ++lost;
    }
  }

  /// Forgets those that were shown, before an update adds more.
  void open() {
    std::copy(events_.data() + shown_, events_.data() + count_, events_.data());
    count_ -= shown_;
    shown_ = 0;
  }

  void close() { shown_ = count_; }
  void clear() { shown_ = count_ = 0; }

  [[nodiscard]] std::span<const Event> shown() const { return {events_.data(), shown_}; }
  [[nodiscard]] std::span<Event> all() { return {events_.data(), count_}; }

  std::uint64_t lost = 0;

 private:
  Buffer<Event> events_;
  std::size_t count_ = 0;
  std::size_t shown_ = 0;
};

}  // namespace mote
