// The rows of the schema for [collisions], [fluid] and [flock].

#include "effect/schema_rows.hpp"

namespace mote {

using namespace schema_rows;

namespace {

constexpr std::string_view kResponses[] = {"bounce", "merge"};
constexpr Limits kSubsteps{.low = 1, .high = limits::kSubsteps, .whole = true};
constexpr Limits kScaleOfMatter{.low = 1e-4, .high = 1e6};
constexpr Limits kWeight{.low = 0, .high = 100};

}  // namespace

// clang-format off

std::vector<Key> keys_of(Collisions& collisions) {
  const bool bounces = collisions.response == Response::bounce;
  constexpr std::string_view kBounces = R"(response = "bounce")";
  return {
    {"response", choice(collisions.response, kResponses), "", kAny,
     "In a `merge`, the heavier takes the other's mass, momentum and area, and the other dies."},
    {"restitution", &collisions.restitution, "", kShare,
     "Share of the speed of approach that a bounce keeps.", "", bounces, kBounces},
    {"friction", &collisions.friction, "", {.low = 0, .high = 100},
     "Coulomb's coefficient between discs. They do not spin.", "", bounces, kBounces},
    {"substeps", &collisions.substeps, "", kSubsteps,
     "Passes over a pile in each step. Twice as many make it four times as stiff.", "", bounces, kBounces},
    {"emitters", &collisions.emitters, "", kAny, kActsOn, "all"},
  };
}

std::vector<Key> keys_of(Fluid& fluid) {
  return {
    {"spacing", &fluid.spacing, "px", kScaleOfMatter, "At rest, each particle takes up the square of this."},
    {"viscosity", &fluid.viscosity, "", kShare, "From water at 0 to honey at 1."},
    {"cohesion", &fluid.cohesion, "", kShare, "How strongly it holds together in drops and threads."},
    {"substeps", &fluid.substeps, "", kSubsteps,
     "Passes in each step. Twice as many make it four times as stiff, for deep pools."},
    {"emitters", &fluid.emitters, "", kAny, kActsOn, "all"},
  };
}

std::vector<Key> keys_of(Flock& flock) {
  return {
    {"radius", &flock.radius, "px", kScaleOfMatter, "How far each member sees others, and colliders."},
    {"separation", &flock.separation, "", kWeight, "How strongly it steers away from those within half of that."},
    {"alignment", &flock.alignment, "", kWeight, "How strongly it matches their velocity."},
    {"cohesion", &flock.cohesion, "", kWeight, "How strongly it steers toward their centre."},
    {"speed", &flock.speed, "px/s", kScaleOfMatter, "The cruising speed, to which each returns."},
    {"emitters", &flock.emitters, "", kAny, kActsOn, "all"},
  };
}

// clang-format on

}  // namespace mote
