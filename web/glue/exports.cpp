// The functions that the module exports to src/engine.ts. Each scene has its own instance of the
// module, whose memory is freed with the scene. Strings are passed through the host's queue.

#include <algorithm>

#include "compile/compiled_effect.hpp"
#include "effect/binding/colors.hpp"
#include "effect/driven_tables.hpp"
#include "effect/shared_effect.hpp"
#include "host.hpp"
#include "mote/gl.hpp"
#include "render/common/post.hpp"
#include "scene/read_scene.hpp"
#include "text/encoding.hpp"
#include "text/load_text.hpp"
#include "web_player.hpp"
#include "webgl.hpp"

namespace mote::web {
namespace {

struct State {
  std::optional<Effect> effect;
  std::vector<Param> params;  ///< All of them. They outlast restarts.
  std::optional<WebPlayer> player;
  std::optional<GlRenderer> renderer;
  DrawList list;
  std::string c_string;
};

State& state() {
  static State& instance = *new State;
  return instance;
}

WebPlayer& player() { return *state().player; }
bake::Playback& playback() { return player().playback(); }

/// Turns an exception into a JavaScript error.
template <class Work>
void run_guarded(const Work& work) {
  host::call_guarded([](const void* own) { (*static_cast<const Work*>(own))(); }, &work);
}

std::optional<Vec2> optional_position(bool present, float x, float y) {
  return present ? std::optional(Vec2{x, y}) : std::nullopt;
}

}  // namespace

/// Dequeues the scene's name and bytes, parses the scene, and reports each diagnostic.
MOTE_EXPORT("read") bool read() {
  run_guarded([&] {
    const std::string name = host::take();
    const std::string bytes = host::take();
    const files::FileReader from_the_disk;
    const LoadResult result = scene::read_scene(bytes, name, {{}, from_the_disk}, {},
                                                {text::decode_text, text::load_text});
    for (const Diagnostic& one : result.diagnostics) {
      host::report(one.severity == Diagnostic::Severity::warning, one.line, one.column, one.key,
                   one.cause, to_string(one));
    }
    state().effect = result.effect;
    if (result.effect)
      state().params.assign(result.effect->params().begin(), result.effect->params().end());
  });
  return state().effect.has_value();
}

/// Whether playing the scene calls code that scripts/split.ts moves to the second module.
MOTE_EXPORT("needsExtras") bool needs_extras() {
  const EffectData& scene = data_of(*state().effect);
  using namespace compile::feature;
  const compile::CompiledEffect compiled = compile::compile_effect(scene, {scene.step_rate});
  const auto stores = [](const compile::EmitterParams& params) { return params.drivers.at_birth; };
  const auto kills = [](const Field& field) { return field.kill_radius > 0; };
  return !scene.images.empty() || std::any_of(scene.fields.begin(), scene.fields.end(), kills) ||
         scene.gravitation || scene.collisions || scene.links || !scene.colliders.empty() ||
         has_drivers(scene) || !scene.parameters.empty() ||
         std::any_of(compiled.emitters.begin(), compiled.emitters.end(), stores) ||
         render::has_post(state().effect->canvas().post) || !scene.canvas.antialias ||
         compiled.has(kFluid | kFlock | kLiquid | kArrows | kLocalSpace | kStyled) ||
         compiled.has(kColliders | kTrail | kMotionOverLife | kOrbit | kColorVariation |
                      kAnimation);
}

/// Dequeues a string, and returns it as a C string that is valid until the next call.
MOTE_EXPORT("storeCString") const char* store_c_string() {
  return (state().c_string = host::take()).c_str();
}

MOTE_EXPORT("width") int width() { return state().effect->canvas().width; }
MOTE_EXPORT("height") int height() { return state().effect->canvas().height; }
MOTE_EXPORT("centerX") float center_x() { return state().effect->canvas().center.x; }
MOTE_EXPORT("centerY") float center_y() { return state().effect->canvas().center.y; }
MOTE_EXPORT("scale") double scale() { return state().effect->canvas().scale; }
MOTE_EXPORT("duration") double duration() { return state().effect->canvas().duration; }

/// Dequeues a field's name and returns its index, or -1 if there is no such field.
MOTE_EXPORT("findField") int find_field() {
  const std::optional<std::size_t> field = state().effect->find_field(host::take());
  return field ? static_cast<int>(*field) : -1;
}

/// Dequeues the parameter's name and, for a colour, its text. A number is `x`. A mistake is
/// reported as a diagnostic.
MOTE_EXPORT("setParam") void set_param(ParamValue::Type type, double x, double y) {
  const std::string name = host::take();
  const auto refuse = [&](const std::string& cause) {
    host::report(false, 0, 0, name, cause, cause);
  };
  const Parameters& parameters = data_of(*state().effect).parameters;
  const Parameter* const parameter = find_parameter(parameters, name);
  if (parameters.empty()) return refuse("the scene has no parameters");  // and may have no extras
  if (parameter == nullptr) return refuse(unknown_parameter_error(parameters, name));
  if (parameter->type != type) return refuse(name + " must be " + describe(parameter->type));
  ParamValue value = x;
  if (type == ParamValue::Type::pair) value = Vec2{static_cast<float>(x), static_cast<float>(y)};
  if (type == ParamValue::Type::color) {
    const std::string text = host::take();
    const std::optional<Color> color = binding::parse_color(text);
    if (!color) return refuse(name + ": " + binding::describe_color_error(text));
    value = *color;
  }
  state().params[static_cast<std::size_t>(parameter - parameters.data())].value = value;
  if (state().player) player().update_params();
}

/// Dequeues the variant's name. Returns false if there is no such variant.
MOTE_EXPORT("setVariant") bool set_variant() {
  const std::string name = host::take();
  const EffectData& scene = data_of(*state().effect);
  if (!name.empty() && find_variant(scene.variants, name) == nullptr) return false;
  for_each_varied(scene.parameters, scene.variants, find_variant(scene.variants, name),
                  [](std::size_t index, const Parameter& chosen) {
                    state().params[index].value = to_param_value(chosen.type, chosen.value.data());
                  });
  if (state().player) player().update_params();
  return true;
}

/// Restarts at time 0. A negative seed selects the scene's own.
MOTE_EXPORT("start") void start(double seed, bool loop, bool idle) {
  WebPlayerOptions options{.loop = loop, .idle = idle, .params = state().params};
  if (seed >= 0) options.seed = static_cast<std::uint64_t>(seed);
  run_guarded([&] { state().player.emplace(*state().effect, options); });
  if (state().renderer) state().renderer->wipe();
}

MOTE_EXPORT("advance") void advance(double time) { playback().advance_to(time); }
MOTE_EXPORT("keepGoing") bool keep_going(double time) { return player().keep_going(time); }
MOTE_EXPORT("particles") double particles() {
  return static_cast<double>(playback().counts().alive);
}
MOTE_EXPORT("hash") std::uint64_t hash() { return playback().world().hash(); }

/// Builds the draw list and returns its quad count. This is all of a frame's work except the GL
/// calls.
MOTE_EXPORT("collect") std::size_t collect() {
  run_guarded([] { state().list.collect(playback().world()); });
  return state().list.quads().size();
}

/// Dequeues the emitter's name.
MOTE_EXPORT("burst") bool burst(float x, float y, std::uint32_t count) {
  bool found = false;
  run_guarded([&] { found = player().burst({x, y}, host::take(), count); });
  return found;
}

MOTE_EXPORT("moveTo") void move_to(bool present, float x, float y, bool teleport) {
  player().move_to(optional_position(present, x, y), teleport);
}

MOTE_EXPORT("setPointerForce") void set_pointer_force(PointerForce kind, float x, float y) {
  run_guarded([&] { player().set_pointer_force(kind, {x, y}); });
}

MOTE_EXPORT("pinField") void pin_field(std::size_t field, bool present, float x, float y) {
  player().pin_field(field, optional_position(present, x, y));
}

MOTE_EXPORT("attach") void attach() {
  run_guarded([] { state().renderer.emplace(webgl_function); });
}

MOTE_EXPORT("detach") void detach() { state().renderer.reset(); }

/// The view has the same centre as the canvas.
MOTE_EXPORT("shoot") void shoot(double time, float half_width, float half_height, bool opaque) {
  const auto [x, y] = state().effect->canvas().center;
  const Rect view{x - half_width, y - half_height, x + half_width, y + half_height};
  const ShotOptions options{view, !opaque};
  run_guarded(
      [&] { playback().shoot(time, *state().renderer, state().effect->canvas(), time, options); });
}

}  // namespace mote::web
