#include "render/list/overlays.hpp"

#include <cmath>
#include <numbers>

#include "base/portable_math.hpp"
#include "effect/field_types.hpp"
#include "effect/image/pixels.hpp"
#include "effect/shared_effect.hpp"

namespace mote::render {
namespace {

constexpr float kLineWidth = 2;

// As fractions of the font size.
constexpr float kLabelGap = 0.35F;
constexpr float kShadowOffset = 0.07F;

constexpr float kMarkerSize = 6;
constexpr Color kEmitterMarker{153, 153, 153, 255};
constexpr Color kAttractorMarker{0, 255, 0, 255};
constexpr Color kRepellerMarker{255, 0, 0, 255};

/// Appends a quad that is given in effect space, once for each instance.
void add_to_instances(const WorldState& world, const EffectRuntime& effect, Quad quad,
                      std::vector<Quad>& quads) {
  for (const std::uint16_t i : effect.playing) {
    const Transform2D& transform = world.instances[i].transform;
    const Vec2 center = transform.point({quad.x, quad.y});
    const int rotation = static_cast<int>(transform.mirror_sign) * quad.rotation +
                         static_cast<int>(transform.turns * 65536);
    quads.push_back({center.x, center.y, quad.width * transform.scale,
                     quad.height * transform.scale, quad.color,
                     static_cast<std::uint16_t>(rotation), quad.figure});
  }
}

Quad collider_quad(const Collider& collider, Color color) {
  const ColliderShape& shape = collider.shape;
  const Vec2 position = narrow(collider.position);
  Quad quad{position.x,
            position.y,
            narrow(std::abs(shape.size.x)),
            narrow(std::abs(shape.size.y)),
            premultiplied(color),
            0,
            Figure::square};
  if (shape.type == ColliderType::circle) {
    quad.width = quad.height = narrow(2 * shape.radius);
    quad.figure = Figure::circle;
  } else if (shape.type == ColliderType::line) {
    quad.width = narrow(std::sqrt(shape.size.x * shape.size.x + shape.size.y * shape.size.y));
    quad.height = kLineWidth;
    const double turns = portable_atan2(shape.size.y, shape.size.x) / (2 * std::numbers::pi);
    quad.rotation = static_cast<std::uint16_t>(static_cast<int>(std::floor(turns * 65536 + 0.5)));
  }
  return quad;
}

/// `anchor` is the right edge of the particle. The shadow has the background's colour, so it shows
/// only where it keeps the text legible over bright particles.
void add_label(const EffectData& effect, std::uint32_t first_frame,
               const std::vector<Glyph>& glyphs, Vec2 anchor, std::vector<Quad>& quads) {
  const float size = narrow(effect.labels.size);
  const std::uint32_t first = static_cast<std::uint32_t>(Figure::sprite) + first_frame;
  const auto write = [&](float offset, Color color) {
    for (const Glyph& glyph : glyphs) {
      quads.push_back({anchor.x + size * kLabelGap + offset + glyph.centre.x,
                       anchor.y + offset + glyph.centre.y, glyph.size.x, glyph.size.y,
                       premultiplied(color), 0, static_cast<Figure>(first + glyph.image)});
    }
  };
  const Color background = effect.canvas.background;
  write(size * kShadowOffset, {background.r, background.g, background.b, effect.labels.color.a});
  write(0, effect.labels.color);
}

}  // namespace

void add_colliders(const WorldState& world, const EffectRuntime& effect, std::vector<Quad>& quads) {
  for (const Collider& collider : data_of(effect.source).colliders) {
    if (!collider.color) continue;
    add_to_instances(world, effect, collider_quad(collider, *collider.color), quads);
  }
}

void add_labels(const WorldState& world, const EffectRuntime& effect, std::uint32_t first_frame,
                LocateKernel locate, float steps_back, std::vector<Quad>& quads) {
  const EffectData& source = data_of(effect.source);
  InterpolatedParticles found;
  for (std::size_t index = 0; index < effect.emitters.size(); ++index) {
    const EmitterRuntime& emitter = effect.emitters[index];
    const std::size_t column = emitter.params.layout.label;
    if (column == 0) continue;
    for (const bool paused : {false, true}) {
      KernelContext context = world.kernel_context(effect);
      context.paused = paused;
      const BlockList& list = paused ? emitter.paused_blocks : emitter.blocks;
      for (const Block* block = list.first; block != nullptr; block = block->next) {
        locate(emitter.params, context, *block, steps_back, found);
        const auto add = [&](std::size_t slot) {
          const std::uint32_t label = block->words(column)[slot];
          if (label == 0 || found.radius[slot] < 0) return;
          add_label(source, first_frame, source.emitters[index].particles[label - 1].glyphs,
                    {found.x[slot] + found.radius[slot], found.y[slot]}, quads);
        };
        block->for_each(add, steps_back > 0);
      }
    }
  }
}

void add_markers(const WorldState& world, const EffectRuntime& effect, std::vector<Quad>& quads) {
  const EffectData& source = data_of(effect.source);
  const auto add = [&](Pair position, Color color) {
    const Vec2 at = narrow(position);
    add_to_instances(world, effect,
                     {at.x, at.y, kMarkerSize, kMarkerSize, color, 0, Figure::circle}, quads);
  };
  for (const Emitter& emitter : source.emitters) {
    if (emitter.rate > 0 || emitter.burst.high > 0) add(emitter.position, kEmitterMarker);
  }
  for (const Field& field : source.fields) {
    if (!field_type_info(field.type).has_position) continue;
    const bool repels = field_pull(field, source.gravitational_constant) < 0;
    add(field.position, repels ? kRepellerMarker : kAttractorMarker);
  }
}

}  // namespace mote::render
