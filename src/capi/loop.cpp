// Seamless loops.

#include "mote/loop.hpp"
#include "capi/internal.hpp"

using namespace mote;
using namespace mote::capi;

MOTE_API mote_effect* mote_make_loop(const mote_effect* effect, double seconds, uint64_t seed,
                                     double* start, mote_error* error) {
  mote_effect* const looped = guarded_result(error, [&] {
    const Loop loop = make_loop(required(effect, "effect")->effect, seconds, seed);
    if (start != nullptr) *start = loop.start;
    return make_effect_handle({loop.effect, {}}, nullptr, nullptr, error);
  });
  // make_loop() uses no system, so a runtime error says that the effect cannot loop.
  if (error != nullptr && error->code == MOTE_ERROR_SYSTEM) error->code = MOTE_ERROR_SCENE;
  return looped;
}
