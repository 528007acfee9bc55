#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/buffer.hpp"
#include "mote/world.hpp"

namespace mote::sim {

/// Events are published at the end of an update, so the game reads each after exactly one update.
class EventLog {
 public:
  explicit EventLog(std::size_t capacity) : events_(capacity) {}

  void add(const Event& event) {
    if (count_ < events_.size()) {
      events_[count_++] = event;
    } else {
      ++lost;
    }
  }

  /// Drops the published events.
  void begin_update() {
    std::copy(events_.data() + published_, events_.data() + count_, events_.data());
    count_ -= published_;
    published_ = 0;
  }

  void end_update() { published_ = count_; }
  void clear() { published_ = count_ = 0; }

  [[nodiscard]] std::span<const Event> published() const { return {events_.data(), published_}; }
  [[nodiscard]] std::span<Event> all() { return {events_.data(), count_}; }

  std::uint64_t lost = 0;

 private:
  Buffer<Event> events_;
  std::size_t count_ = 0;
  std::size_t published_ = 0;
};

}  // namespace mote::sim
