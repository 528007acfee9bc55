#include "effect/signature.hpp"

#include <string_view>

#include "base/access.hpp"
#include "base/portable_math.hpp"
#include "base/random.hpp"
#include "effect/looks.hpp"
#include "effect/schema.hpp"
#include "effect/shared_effect.hpp"
#include "mote/digest.hpp"

namespace mote {
namespace {

struct SignatureHasher {
  std::uint64_t operator()(std::string_view text) const {
    std::uint64_t sum = text.size();
    for (const char letter : text) sum = combine(sum, static_cast<unsigned char>(letter));
    return sum;
  }

  std::uint64_t operator()(const bool* flag) const { return *flag ? 1 : 0; }
  std::uint64_t operator()(const double* value) const {
    return bit_cast<std::uint64_t>(*value + 0.0);
  }
  std::uint64_t operator()(const std::string* text) const { return (*this)(*text); }
  std::uint64_t operator()(Choice choice) const { return (*this)(choice.names[*choice.value]); }
  std::uint64_t operator()(const Chance* chance) const { return (*this)(&chance->value); }
  std::uint64_t operator()(ColorTable* table) const { return (*this)(&table->colors); }
  std::uint64_t operator()(const TileRow* row) const { return (*this)(row->cells); }
  std::uint64_t operator()(const Pair* pair) const { return both(&pair->x, &pair->y); }
  std::uint64_t operator()(const Range* range) const { return both(&range->low, &range->high); }
  std::uint64_t operator()(const RangePair* pair) const { return both(&pair->x, &pair->y); }
  std::uint64_t operator()(const Color* c) const {
    return combine(combine(c->r, c->g), combine(c->b, c->a));
  }

  /// They do not change how the effect plays.
  std::uint64_t operator()(std::vector<Export>* /*exports*/) const { return 0; }

  template <class Value>
  std::uint64_t operator()(Stop<Value>* stop) const {
    const std::uint64_t sum = both(&stop->t, &stop->value);
    return stop->ease == Ease::linear ? sum : combine(sum, (*this)(&stop->ease));
  }

  std::uint64_t operator()(const Ease* ease) const {
    return (*this)(ease_names()[static_cast<std::size_t>(*ease)]);
  }

  std::uint64_t operator()(const Parameter* parameter) const {
    std::uint64_t sum =
        combine((*this)(parameter->name), static_cast<std::uint64_t>(parameter->type));
    for (const double& component : parameter->value) sum = combine(sum, (*this)(&component));
    return sum;
  }

  std::uint64_t operator()(Variant* variant) const {
    return both(&variant->name, &variant->values);
  }

  std::uint64_t operator()(const Operand* operand) const {
    return operand->parameter < 0 ? (*this)(&operand->number)
                                  : mix64(static_cast<std::uint64_t>(operand->parameter) + 1);
  }

  std::uint64_t operator()(Keyframe* key) const {
    return combine(both(&key->at, &key->value), (*this)(&key->ease));
  }

  template <class T>
  std::uint64_t operator()(std::optional<T>* value) const {
    return *value ? combine(1, (*this)(&**value)) : 0;
  }

  template <class T>
  std::uint64_t operator()(std::vector<T>* list) const {
    std::uint64_t sum = list->size();
    for (T& item : *list) sum = combine(sum, (*this)(&item));
    return sum;
  }

  template <Table T>
  std::uint64_t operator()(T* table) const {
    T default_table;
    const std::vector<Key> defaults = keys_of(default_table);
    const std::vector<Key> keys = keys_of(*table);
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const std::uint64_t value = std::visit(*this, keys[i].slot);
      if (value != std::visit(*this, defaults[i].slot))
        sum += combine((*this)(keys[i].name), value);
    }
    if constexpr (requires { table->drivers; }) {
      for (Animation& binding : table->drivers.bindings) sum += (*this)(&binding);
    }
    return sum;
  }

  template <class First, class Second>
  std::uint64_t both(First* first, Second* second) const {
    return combine((*this)(first), (*this)(second));
  }
};

std::uint64_t add_image(std::uint64_t sum, const Image& image) {
  sum = combine(combine(sum, image.pixels.size()), static_cast<std::uint64_t>(image.width));
  for (const Color pixel : image.pixels) sum = combine(sum, bit_cast<std::uint32_t>(pixel));
  return sum;
}

std::uint64_t hash_own_images(const EffectData& effect) {
  std::uint64_t sum = 0;
  for (const Emitter& emitter : effect.emitters) {
    for_each_shape(emitter, [&](const Shape& shape, bool /*of_goal*/) {
      if (shape.type == ShapeType::image) sum = add_image(sum, shape.stencil);
    });
    for (const ImageIndex image : {emitter.trail ? emitter.trail->image : std::nullopt,
                                   emitter.erode ? emitter.erode->image : std::nullopt}) {
      if (image) sum = combine(sum, effect.images[*image].hash());
    }
    const std::optional<Sprite>& sprite = emitter.sprite;
    if (!sprite || (sprite->atlas.empty() && is_reserved_texture(sprite->file))) continue;
    for (std::size_t i = sprite->first_image; i < sprite->first_image + sprite->image_count; ++i) {
      sum = combine(sum, effect.images[i].hash());
    }
  }
  return sum;
}

}  // namespace

Signature signature_of(const Effect& effect) {
  const auto& shared = detail::Access::shared(effect);
  if (shared.key_signature == 0) {
    shared.image_signature = hash_own_images(shared.data);
    // The schema binds mutable members; nothing is written through them here.
    shared.key_signature =
        SignatureHasher{}.both(const_cast<EffectData*>(&shared.data), &shared.data.loop);
  }
  return {shared.key_signature, shared.image_signature};
}

std::uint64_t digest_of(const Effect& effect) {
  std::uint64_t sum = signature_of(effect).keys;
  for (const SharedImage& image : data_of(effect).images) sum = combine(sum, image.hash());
  for (const Emitter& emitter : data_of(effect).emitters) {
    for_each_shape(emitter, [&](const Shape& shape, bool /*of_goal*/) {
      sum = add_image(sum, shape.stencil);
    });
    if (emitter.sprite) {
      sum = combine(combine(sum, emitter.sprite->first_image), emitter.sprite->image_count);
    }
    for (const PlacedParticle& placed : emitter.particles) {
      for (const Glyph& glyph : placed.glyphs) {
        sum = combine(combine(sum, glyph.image), bit_cast<std::uint64_t>(glyph.centre));
      }
    }
  }
  return sum;
}

}  // namespace mote
