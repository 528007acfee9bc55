#pragma once

#include <algorithm>
#include <cstddef>

#include "mote/execution.hpp"

namespace mote {

/// Calls body(i) for each i in [0, count): through `jobs`, or in order here if that is null.
template <class Body>
void parallel_for(Jobs* jobs, std::size_t count, Body body) {
  if (jobs == nullptr || count < 2) {
    for (std::size_t i = 0; i < count; ++i) body(i);
    return;
  }
  const Jobs::Task task = [](void* context, int index) {
    (*static_cast<Body*>(context))(static_cast<std::size_t>(index));
  };
  jobs->run(static_cast<int>(count), task, &body);
}

/// Calls body(begin, end) for ranges of up to `chunk` that cover [0, count).
template <class Body>
void parallel_chunks(Jobs* jobs, std::size_t count, std::size_t chunk, Body body) {
  parallel_for(jobs, (count + chunk - 1) / chunk,
               [&](std::size_t i) { body(i * chunk, std::min((i + 1) * chunk, count)); });
}

}  // namespace mote
