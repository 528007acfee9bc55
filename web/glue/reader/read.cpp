// Reads a scene's text, with the browser in place of the native reader's libraries.

#include <numeric>

#include "capi/internal.hpp"
#include "effect/capacity.hpp"
#include "effect/driven_tables.hpp"
#include "imports.hpp"
#include "scene/read_scene.hpp"
#include "text/encoding.hpp"
#include "text/load_text.hpp"

using namespace mote;

namespace {

/// Reports an error at the `rate` or `burst` without which the scene has the fewest particles.
void blame_births(EffectData& source, const files::Folder& /*folder*/,
                  binding::LoadContext& context) {
  EffectData effect = widest(source);
  double fewest = kEndless;
  Path blamed;
  const auto try_without = [&](std::size_t emitter, const char* key, auto& births) {
    const auto original = std::exchange(births, {});
    const std::vector<double> capacities = capacities_of(effect).emitters;
    births = original;
    const double left = std::accumulate(capacities.begin(), capacities.end(), 0.0);
    if (left >= fewest) return;
    fewest = left;
    blamed = {"emitter", emitter, key};
  };
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    if (effect.emitters[i].rate > 0) try_without(i, "rate", effect.emitters[i].rate);
    if (effect.emitters[i].burst.high > 0) try_without(i, "burst", effect.emitters[i].burst);
  }
  context.reject(blamed,
                 "there is not enough memory in a browser for so many particles; lower the births "
                 "or the lifetime, or set a lower capacity");
}

void report(void* /*user*/, const mote_diagnostic* one) {
  host::report(!one->is_error, one->line, one->column, one->key, one->cause, one->text);
}

}  // namespace

/// Reports each diagnostic, and returns null after an error. `too_large` is for a valid scene that
/// has run out of memory, and finds the key to blame.
extern "C" mote_effect* web_read(const char* bytes, std::size_t size, const char* name,
                                 bool too_large) {
  const scene::Loaders loaders{text::decode_text, too_large ? blame_births : text::load_text};
  const LoadResult result = scene::read_scene({bytes, size}, name, {{}, {}}, {}, loaders);
  return capi::make_effect_handle(result, report, nullptr, nullptr);
}
