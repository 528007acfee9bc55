#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "mote/world.hpp"

namespace mote::sim {

/// Events are published at the end of an update, so the game reads each after exactly one update.
/// The calls that it makes while reading add to another array, and leave the published one alone.
class EventLog {
 public:
  /// `limit` is for the events of particles. There is further room for each instance to finish.
  EventLog(std::size_t limit, std::size_t instances) : limit_(limit) {
    pending_.reserve(limit + instances);
    published_.reserve(limit + instances);
  }

  /// `finished` is never dropped. It allocates if the array is full, which takes more than
  /// `instances` of them between two updates.
  void add(const Event& event) {
    if (event.kind != Event::Kind::finished) {
      if (particle_events_ == limit_) {
        ++lost;
        return;
      }
      ++particle_events_;
    }
    pending_.push_back(event);
  }

  void publish() {
    pending_.swap(published_);
    pending_.clear();
    particle_events_ = 0;
  }

  void clear() {
    publish();
    published_.clear();
  }

  [[nodiscard]] std::span<const Event> published() const { return published_; }
  [[nodiscard]] std::span<const Event> pending() const { return pending_; }

  template <class Visit>
  void for_each(Visit visit) {
    for (Event& event : published_) visit(event);
    for (Event& event : pending_) visit(event);
  }

  std::uint64_t lost = 0;

 private:
  std::vector<Event> pending_;
  std::vector<Event> published_;
  std::size_t limit_;
  std::size_t particle_events_ = 0;
};

}  // namespace mote::sim
