#pragma once

#include <algorithm>

namespace mote {

/// A sort for code that is not hot. It compiles to a fraction of std::sort's size, which matters on
/// the web. It allocates nothing, and is not stable.
template <class List, class Less>
void heap_sort(List& list, Less less) {
  std::make_heap(list.begin(), list.end(), less);
  std::sort_heap(list.begin(), list.end(), less);
}

}  // namespace mote
