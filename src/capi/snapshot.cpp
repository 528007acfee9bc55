// Hashes, snapshots and checkpoints.

#include <vector>

#include "capi/internal.hpp"

struct mote_checkpoint {
  mote::Checkpoint checkpoint;
};

using namespace mote;
using namespace mote::capi;

namespace {

mote_result report_restored(mote_error* error, Restored result) {
  switch (result) {
    case Restored::ok:
      break;
    case Restored::damaged:
      return report(error, MOTE_ERROR_DAMAGED, "the snapshot is empty, cut off or altered");
    case Restored::newer_format:
      return report(error, MOTE_ERROR_NEWER_FORMAT, "the snapshot is from a later version of mote");
    case Restored::unknown_effect:
      return report(error, MOTE_ERROR_UNKNOWN_EFFECT,
                    "the snapshot has an effect that was neither loaded nor given");
    case Restored::does_not_fit:
      return report(error, MOTE_ERROR_DOES_NOT_FIT,
                    "the snapshot has another step rate, or exceeds the world's limits");
  }
  return MOTE_OK;
}

}  // namespace

MOTE_API uint64_t mote_hash(const mote_world* world) {
  return world != nullptr ? guarded_result(nullptr, [&] { return world->world.hash(); }) : 0;
}

MOTE_API size_t mote_save(const mote_world* world, void* buffer, size_t capacity) {
  if (world == nullptr) return 0;
  const std::span bytes(static_cast<std::byte*>(buffer), buffer != nullptr ? capacity : 0);
  return guarded_result(nullptr, [&] { return world->world.save(bytes); });
}

MOTE_API mote_result mote_restore(mote_world* world, const void* snapshot, size_t size,
                                  mote_effect* const* effects, size_t effect_count,
                                  mote_error* error) {
  Restored result = Restored::ok;
  const mote_result code = guarded(error, [&] {
    std::vector<Effect> known;
    known.reserve(effect_count);
    for (std::size_t i = 0; i < effect_count; ++i) {
      known.push_back(required(required(effects, "effects")[i], "an effect")->effect);
    }
    const auto* bytes = static_cast<const std::byte*>(required(snapshot, "snapshot"));
    result = unwrap(world).restore({bytes, size}, known);
  });
  return code != MOTE_OK ? code : report_restored(error, result);
}

MOTE_API mote_checkpoint* mote_checkpoint_create(mote_error* error) {
  return guarded_result(error, [] { return new mote_checkpoint; });
}

MOTE_API void mote_checkpoint_destroy(mote_checkpoint* checkpoint) { delete checkpoint; }

MOTE_API mote_result mote_save_checkpoint(const mote_world* world, mote_checkpoint* checkpoint,
                                          mote_error* error) {
  return guarded(error, [&] {
    required(world, "world")->world.checkpoint(required(checkpoint, "checkpoint")->checkpoint);
  });
}

MOTE_API mote_result mote_rollback(mote_world* world, const mote_checkpoint* checkpoint,
                                   mote_error* error) {
  Restored result = Restored::ok;
  const mote_result code = guarded(error, [&] {
    result = unwrap(world).rollback(required(checkpoint, "checkpoint")->checkpoint);
  });
  return code != MOTE_OK ? code : report_restored(error, result);
}
