// One scene in a world of its own, and what a page does to it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "mote/world.hpp"

namespace mote::web {

struct ShowOptions {
  std::optional<std::uint64_t> seed{};
  bool loop = false;  ///< It starts again when it has finished.
  bool idle = false;  ///< It gives birth only when it is asked to, or moved.
};

/// In the order of src/engine.ts.
enum class Pull { none, attract, repel, swirl };

/// Left alone, it has the hashes of `mote simulate`.
class Show {
 public:
  Show(const Effect& written, const ShowOptions& options);

  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] std::uint64_t particles() const;

  /// Call it once the world has moved on to `time`. Returns whether the picture may still change.
  bool keep_going(double time);

  /// An empty name means every emitter that has a burst, or else a rate. A count of 0 means each
  /// one's own. Each gives birth at `place`. Returns false if there is no such emitter.
  bool burst(Vec2 place, std::string_view emitter, std::uint32_t count);

  /// Moves the scene so that its first emitter is at `place`, or back if there is none.
  void carry(std::optional<Vec2> place, bool jump);

  /// Keeps one field in the world, whose size and strength suit the scene.
  void pull(Pull kind, Vec2 place);

  /// The same for one of the scene's own fields.
  void hold_field(std::size_t field, std::optional<Vec2> place);

 private:
  void wait();

  ShowOptions options_;
  Effect effect_;
  std::optional<Effect> idle_effect_;  ///< Played while there is nothing to do but wait.
  World world_;
  Instance instance_;
  bool waiting_ = false;
  Vec2 position_{};
  FieldId field_{};
  std::optional<double> empty_since_;
};

}  // namespace mote::web
