// What JavaScript asks of the module; src/engine.ts is the other side. Each scene has an instance
// of the module to itself, whose memory goes when the scene does. Text comes through the host's
// queue.

#include "host.hpp"
#include "mote/gl.hpp"
#include "scene/read_scene.hpp"
#include "show.hpp"
#include "text/encoding.hpp"
#include "text/load_text.hpp"
#include "webgl.hpp"

namespace mote::web {
namespace {

struct State {
  std::optional<Effect> effect;
  std::optional<Show> show;
  std::optional<GlRenderer> renderer;
  DrawList list;
  std::string lent;
};

State& state() {
  static State& only = *new State;
  return only;
}

Show& show() { return *state().show; }

/// Turns an exception into a JavaScript error.
template <class Work>
void run_guarded(const Work& work) {
  host::call_guarded([](const void* own) { (*static_cast<const Work*>(own))(); }, &work);
}

std::optional<Vec2> place_if(bool present, float x, float y) {
  return present ? std::optional(Vec2{x, y}) : std::nullopt;
}

}  // namespace

/// Takes the scene's name and its bytes, and reports each diagnostic.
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
  });
  return state().effect.has_value();
}

/// Takes a text, and gives it as a C string that lasts until the next call.
MOTE_EXPORT("lend") const char* lend() { return (state().lent = host::take()).c_str(); }

MOTE_EXPORT("width") int width() { return state().effect->canvas().width; }
MOTE_EXPORT("height") int height() { return state().effect->canvas().height; }
MOTE_EXPORT("centerX") float center_x() { return state().effect->canvas().center.x; }
MOTE_EXPORT("centerY") float center_y() { return state().effect->canvas().center.y; }
MOTE_EXPORT("duration") double duration() { return state().effect->canvas().duration; }

/// Takes a name. Gives -1 if there is no such field.
MOTE_EXPORT("findField") int find_field() {
  const std::optional<std::size_t> field = state().effect->find_field(host::take());
  return field ? static_cast<int>(*field) : -1;
}

/// Goes to time 0. A negative seed means the scene's own.
MOTE_EXPORT("start") void start(double seed, bool loop, bool idle) {
  ShowOptions options{.loop = loop, .idle = idle};
  if (seed >= 0) options.seed = static_cast<std::uint64_t>(seed);
  run_guarded([&] { state().show.emplace(*state().effect, options); });
  if (state().renderer) state().renderer->wipe();
}

MOTE_EXPORT("advance") void advance(double time) { show().world().advance_to(time); }
MOTE_EXPORT("keepGoing") bool keep_going(double time) { return show().keep_going(time); }
MOTE_EXPORT("particles") double particles() { return static_cast<double>(show().particles()); }
MOTE_EXPORT("hash") std::uint64_t hash() { return show().world().hash(); }

/// Makes the draw list and gives its length: a frame, but for the GL.
MOTE_EXPORT("collect") std::size_t collect() {
  run_guarded([] { state().list.collect(show().world()); });
  return state().list.quads().size();
}

/// Takes the emitter's name.
MOTE_EXPORT("burst") bool burst(float x, float y, std::uint32_t count) {
  bool found = false;
  run_guarded([&] { found = show().burst({x, y}, host::take(), count); });
  return found;
}

MOTE_EXPORT("carry") void carry(bool present, float x, float y, bool jump) {
  show().carry(place_if(present, x, y), jump);
}

MOTE_EXPORT("pull") void pull(Pull kind, float x, float y) {
  run_guarded([&] { show().pull(kind, {x, y}); });
}

MOTE_EXPORT("holdField") void hold_field(std::size_t field, bool present, float x, float y) {
  show().hold_field(field, place_if(present, x, y));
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
      [&] { state().renderer->shoot(show().world(), state().effect->canvas(), time, options); });
}

}  // namespace mote::web
