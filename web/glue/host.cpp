#include "host.hpp"
#include "base/error.hpp"

#include <new>

namespace mote::host {

std::string take() {
  std::string bytes(next_size(), '\0');
  take_next(bytes.data());
  return bytes;
}

void call_guarded(void (*call)(const void* work), const void* work) {
  try {
    call(work);
  } catch (const std::bad_alloc&) {
    fail("there is not enough memory for this scene");
  } catch (const std::exception& error) {
    fail(error.what());
  }
}

bool is_yes(Answer answer) {
  if (answer == Answer::error) throw Error(take());
  return answer == Answer::yes;
}

}  // namespace mote::host
