#include <algorithm>
#include <random>
#include <type_traits>

#include "effect/schema.hpp"
#include "effect/shared_effect.hpp"
#include "effect/signature.hpp"
#include "effect/validate.hpp"
#include "support/random_effect.hpp"

namespace mote::test {
namespace {

/// Copies the value of one key of the schema from another table.
void copy_key(const std::vector<Key>& from, const std::vector<Key>& to, std::size_t index) {
  std::visit(
      [&](auto slot) {
        const auto source = std::get<decltype(slot)>(from[index].slot);
        if constexpr (std::is_same_v<decltype(slot), Choice>) {
          *slot.value = *source.value;
        } else {
          *slot = *source;
        }
      },
      to[index].slot);
}

/// The exports come last. They do not play, and WebAssembly has no such key.
std::size_t played_key_count(EffectData& data) {
  const std::vector<Key> keys = keys_of(data);
  return keys.size() - (keys.back().name == kExportKey ? 1 : 0);
}

/// Adds the donor's images to the effect's, for the emitters that may be copied from it.
void share_images(EffectData& data, EffectData& donor) {
  for (Emitter& emitter : donor.emitters) {
    for (ImageIndex* image : {&emitter.color_map_image, &emitter.shape_image}) {
      if (!*image) continue;
      data.images.push_back(donor.images[**image]);
      *image = static_cast<std::uint32_t>(data.images.size() - 1);
    }
  }
}

void edit(EffectData& data, EffectData& donor, std::mt19937_64& engine) {
  const auto below = [&](std::size_t count) { return static_cast<std::size_t>(engine() % count); };
  Emitter& emitter = data.emitters[below(data.emitters.size())];
  Emitter& other = donor.emitters[below(donor.emitters.size())];
  switch (below(8)) {
    case 0:
      emitter.capacity = static_cast<double>(below(20));
      break;
    case 1:
      std::swap(emitter, data.emitters[0]);
      break;
    case 2:
      share_images(data, donor);
      other.name = emitter.name;
      emitter = other;
      break;
    case 3:
    case 4:
      share_images(data, donor);
      copy_key(keys_of(donor), keys_of(data), below(played_key_count(data)));
      break;
    default:
      for (int i = 0; i < 6; ++i) {
        copy_key(keys_of(other), keys_of(emitter), below(keys_of(emitter).size()));
      }
  }
}

}  // namespace

Effect random_edit(const Effect& effect, std::uint64_t seed) {
  std::mt19937_64 engine(seed);
  EffectData data = data_of(effect);
  for (int edits = 0; edits < 3;) {
    EffectData donor = data_of(random_effect(engine(), {.wild = true}));
    EffectData edited = data;
    edit(edited, donor, engine);
    if (passes_validation(edited)) {
      data = std::move(edited);
      ++edits;
    }
  }
  // A snapshot cannot tell an effect from a copy of it, so an edit must change something.
  const Effect edited = make_effect(std::move(data));
  return signature_of(edited) == signature_of(effect) ? random_edit(effect, engine()) : edited;
}

}  // namespace mote::test
