// Which of the engine's optional code an effect plays with.

#include <algorithm>
#include <string>

#include "capi/internal.hpp"
#include "compile/compiled_effect.hpp"
#include "effect/driven_tables.hpp"
#include "effect/shared_effect.hpp"
#include "render/common/post.hpp"

using namespace mote;

/// Up to this many, the general kernels are quick enough.
constexpr std::size_t kFewParticles = 5000;

/// Returns words with a space after each, which are valid until the next call. They are the keys of
/// scripts/split/uses.ts, and the build fails if a scene calls code that its words do not cover.
extern "C" const char* web_uses(const mote_effect* effect) {
  using namespace compile::feature;
  const EffectData& scene = data_of(effect->effect);
  const compile::CompiledEffect compiled = compile::compile_effect(scene, {scene.step_rate});
  const auto any = [](const auto& items, auto test) {
    return std::any_of(items.begin(), items.end(), test);
  };
  static std::string words;
  words.clear();
  const auto add = [](const char* word, bool used) {
    if (used) (words += word) += ' ';
  };
  const auto is_turbulence = [](const Field& field) { return field.type == FieldType::turbulence; };
  const auto kills = [](const Field& field) { return field.kill_radius > 0; };
  const auto stores = [](const compile::EmitterParams& params) { return params.drivers.at_birth; };
  const auto has_strips = [](const Emitter& emitter) { return emitter.draw >= DrawMode::beam; };
  const auto has_outline = [](const Emitter& emitter) {
    return emitter.goal || emitter.shape.type >= ShapeType::polygon;
  };
  const auto places_particles = [](const Emitter& emitter) { return !emitter.particles.empty(); };
  const auto has_plain_poses = [](const compile::EmitterParams& params) {
    return !params.has(kStyled) && params.has(kDetailedLooks | kShowsBirthRotation);
  };
  const bool driven = has_drivers(scene) || compiled.has(kAnimation);

  add("many", effect->effect.capacity() > kFewParticles);
  add("images", !scene.images.empty());
  add("parameters", !scene.parameters.empty());
  add("drivers", driven || any(compiled.emitters, stores));
  add("live", !compiled.live.empty());
  add("liveForces", compiled.has(kLiveForces));
  add("liveFields", driven && !scene.fields.empty());
  add("paths", compiled.has(kMovingEmitter | kSteering));
  add("overLife", compiled.has(kMotionOverLife));
  add("radial", compiled.has(kRadialAcceleration));
  add("orbits", compiled.has(kOrbit));
  add("localSpace", compiled.has(kLocalSpace));
  add("fields", !scene.fields.empty());
  add("turbulence", any(scene.fields, is_turbulence));
  add("killRadius", any(scene.fields, kills) || (driven && !scene.fields.empty()));
  add("bounds", scene.bounds.has_value());
  add("colliders", !scene.colliders.empty() || compiled.has(kColliders));
  add("matter", compiled.has(kContacts | kFluid | kFlock));
  add("bodies", compiled.has(kInteractions));
  add("gravity", compiled.has(kGravitation));
  add("contacts", compiled.has(kContacts));
  add("fluid", compiled.has(kFluid));
  add("flock", compiled.has(kFlock));
  add("links", compiled.has(kLinks | kSprings));
  add("spawns", compiled.has(kEvents));
  add("outlines", any(scene.emitters, has_outline));
  add("locations", compiled.has(kLinks | kArrows) || any(scene.emitters, places_particles));
  add("markers", scene.canvas.markers);
  add("changes", compiled.has(kChanges));
  add("poses", any(compiled.emitters, has_plain_poses));
  add("trails", compiled.has(kTrail));
  add("colorVariation", compiled.has(kColorVariation));
  add("styled", compiled.has(kStyled));
  add("strips", any(scene.emitters, has_strips));
  add("liquid", compiled.has(kLiquid));
  add("arrows", compiled.has(kArrows));
  add("post", render::has_post(effect->effect.canvas().post) || !scene.canvas.antialias);
  return words.c_str();
}
