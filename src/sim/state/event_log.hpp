#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "base/buffer.hpp"
#include "mote/world.hpp"

namespace mote::sim {

/// Events are published at the end of an update, so the game reads each after exactly one update.
/// The calls that it makes while reading add to other arrays, and leave the published ones alone.
class EventLog {
 public:
  /// Parallel arrays.
  struct Events {
    Vector<Event> events;
    Vector<EventDetail> details;
  };

  /// `limit` is for the events of particles. There is further room for each instance to finish.
  EventLog(std::size_t limit, std::size_t instances) : limit_(limit) { reserve(limit + instances); }

  void reserve(std::size_t count) {
    for (Events* list : {&pending, &published}) {
      list->events.reserve(count);
      list->details.reserve(count);
    }
  }

  /// `finished` is never dropped. It allocates if the arrays are full, which takes more than
  /// `instances` of them between two updates.
  void add(const Event& event, EventDetail detail = {}) {
    if (event.kind != Event::Kind::finished) {
      if (particle_events_ == limit_) {
        ++lost;
        return;
      }
      ++particle_events_;
    }
    detail.step = step;
    pending.events.push_back(event);
    pending.details.push_back(detail);
  }

  void publish() {
    std::swap(pending, published);
    pending.events.clear();
    pending.details.clear();
    particle_events_ = 0;
  }

  /// Publishes this log's events, after those that another log has published.
  void publish_after(const Events& first) {
    publish();
    published.events.insert(published.events.begin(), first.events.begin(), first.events.end());
    published.details.insert(published.details.begin(), first.details.begin(), first.details.end());
  }

  void clear() {
    publish();
    publish();
  }

  Events pending;
  Events published;
  std::uint64_t lost = 0;
  std::uint64_t step = 1;  ///< The EventDetail::step of what is added now.

 private:
  std::size_t limit_;
  std::size_t particle_events_ = 0;
};

}  // namespace mote::sim
