// Loads a compiled effect that is known to be valid.

#include "effect/motefx/trusted.hpp"
#include "capi/internal.hpp"
#include "effect/shared_effect.hpp"

extern "C" mote_effect* web_load_trusted(const char* bytes, std::size_t size) {
  const mote::LoadResult result{mote::make_effect(mote::motefx::read_trusted({bytes, size})), {}};
  return mote::capi::make_effect_handle(result, nullptr, nullptr, nullptr);
}
