// Compiles an effect for one world.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "compile/animated_table.hpp"
#include "compile/emitter_params.hpp"
#include "compile/matter_params.hpp"

namespace mote::compile {

/// What compiled parameters depend on besides the effect.
struct CompileOptions {
  double step_rate = 60;
  bool world_colliders = false;  ///< Whether the world has had colliders of its own.
};

// The parameters of interactions stay in doubles until each instance's scale is applied.

struct GravitationParams {
  double constant = 0;
  double softening = 0;
  Method method = Method::automatic;
  double accuracy = 0;
};

struct LinkParams {
  double distance = 0;
  double width = 0;
  float spring = 0;
  std::uint32_t color = 0;  ///< Not premultiplied.
  bool fade = false;
};

/// The emitters, fields and colliders that have live keys. Only a thread that may change the world
/// may evaluate them.
struct LiveTables {
  std::vector<AnimatedTable<Emitter>> emitters{};  ///< Also those that only have a path.
  std::vector<AnimatedTable<Field>> fields{};
  std::vector<AnimatedTable<Collider>> colliders{};

  // How many rows one instance needs, besides one for each of the above.
  std::size_t spawn_rows = 0;
  std::size_t collider_rows = 0;
  std::size_t path_rows = 0;

  [[nodiscard]] bool empty() const {
    return emitters.empty() && fields.empty() && colliders.empty();
  }
};

struct CompiledEffect {
  FeatureMask features = 0;  ///< The union of its emitters' features.
  /// Those of the file, and then one with kDelayTimer for each delayed spawn.
  std::vector<EmitterParams> emitters{};
  double step_rate = 0;
  std::size_t parameter_components = 0;
  LiveTables live{};
  std::vector<Vec2> field_positions{};
  Geometries geometries{};  ///< The emitters' colliders point into these.
  std::optional<GravitationParams> gravitation{};
  ContactParams contacts{};
  FluidParams fluid{};
  FlockParams flock{};
  LinkParams links{};

  std::int64_t prewarm_steps = 0;
  std::int64_t loop_steps = 0;  ///< 0 if it is not a loop.
  /// For how many steps moving an instance can spawn particles, by `rate_per_pixel`.
  std::int64_t distance_emission_steps = 0;

  /// If it emits for ever, the steps after which its particles have spread as far as they will.
  std::int64_t steady_after = kNever;

  /// Changes the particle layouts to those for the opposite of CompileOptions::world_colliders.
  void switch_layouts();

  /// Whether any emitter has any of these features.
  [[nodiscard]] bool has(FeatureMask any) const { return (features & any) != 0; }
};

/// `source` must be the data of an Effect, which is valid and has its names and capacities set.
CompiledEffect compile_effect(const EffectData& source, const CompileOptions& options);

/// The size of CompiledEffect::emitters.
inline std::size_t compiled_emitter_count(const EffectData& effect) {
  return effect.emitters.size() + delayed_spawn_count(effect);
}

/// For each compiled emitter of `after`, the one of `before` that it continues in a hot reload.
std::vector<std::optional<std::size_t>> match_emitters(const EffectData& before,
                                                       const EffectData& after);

}  // namespace mote::compile
