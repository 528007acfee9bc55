// Compiled effects.

#include "mote/compiled.hpp"
#include "capi/internal.hpp"

using namespace mote;
using namespace mote::capi;

MOTE_API mote_effect* mote_load_compiled(const void* bytes, size_t size, mote_error* error) {
  return guarded_result(error, [&] {
    const LoadResult result = load_compiled(input_bytes(bytes, size, "bytes"), "the effect");
    return make_effect_handle(result, nullptr, nullptr, error);
  });
}

MOTE_API size_t mote_save_compiled(const mote_effect* effect, void* buffer, size_t capacity) {
  if (effect == nullptr) return 0;
  return guarded_result(nullptr, [&] {
    const std::vector<std::byte> bytes = save_compiled(effect->effect);
    if (buffer != nullptr && bytes.size() <= capacity) {
      std::copy(bytes.begin(), bytes.end(), static_cast<std::byte*>(buffer));
    }
    return bytes.size();
  });
}
