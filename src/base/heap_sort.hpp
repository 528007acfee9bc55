#pragma once

#include <algorithm>

namespace mote {

/// For where speed does not count. It makes a fraction of std::sort's code, which a web page has to
/// download. It allocates nothing, and is not stable.
template <class List, class Less>
void heap_sort(List& list, Less less) {
  std::make_heap(list.begin(), list.end(), less);
  std::sort_heap(list.begin(), list.end(), less);
}

}  // namespace mote
