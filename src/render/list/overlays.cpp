#include "render/list/overlays.hpp"

#include <cmath>
#include <numbers>

#include "base/portable_math.hpp"
#include "effect/field_types.hpp"
#include "effect/image/pixels.hpp"
#include "effect/shared_effect.hpp"

namespace mote {
namespace {

constexpr float kLineWidth = 2;

// As shares of the font's size.
constexpr float kLabelGap = 0.35F;
constexpr float kShadowOffset = 0.07F;

constexpr float kMarkerSize = 6;
constexpr Color kEmitterMarker{153, 153, 153, 255};
constexpr Color kAttractorMarker{0, 255, 0, 255};
constexpr Color kRepellerMarker{255, 0, 0, 255};

/// Appends, for each instance of the stage, a quad that is given within the effect.
void add_to_instances(const Simulation& simulation, const Stage& stage, Quad quad,
                      std::vector<Quad>& quads) {
  for (const std::uint16_t i : stage.playing) {
    const Frame& frame = simulation.instances().stances[i].frame;
    const Vec2 centre = frame.point({quad.x, quad.y});
    const int rotation =
        static_cast<int>(frame.side) * quad.rotation + static_cast<int>(frame.turns * 65536);
    quads.push_back({centre.x, centre.y, quad.width * frame.scale, quad.height * frame.scale,
                     quad.color, static_cast<std::uint16_t>(rotation), quad.figure});
  }
}

Quad quad_of(const Collider& collider, Color color) {
  const ColliderShape& shape = collider.shape;
  const Vec2 place = narrow(collider.position);
  Quad quad{place.x,
            place.y,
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

/// The shadow does not show on the background, and keeps the text legible over bright particles.
void add_label(const Stage& stage, const std::vector<Glyph>& glyphs, Vec2 rim,
               std::vector<Quad>& quads) {
  const EffectData& effect = data_of(stage.effect);
  const float size = narrow(effect.labels.size);
  const std::uint32_t first = static_cast<std::uint32_t>(Figure::sprite) + stage.first_frame;
  const auto write = [&](float offset, Color color) {
    for (const Glyph& glyph : glyphs) {
      quads.push_back({rim.x + size * kLabelGap + offset + glyph.centre.x,
                       rim.y + offset + glyph.centre.y, glyph.size.x, glyph.size.y,
                       premultiplied(color), 0, static_cast<Figure>(first + glyph.image)});
    }
  };
  const Color behind = effect.canvas.background;
  write(size * kShadowOffset, {behind.r, behind.g, behind.b, effect.labels.color.a});
  write(0, effect.labels.color);
}

}  // namespace

void add_colliders(const Simulation& simulation, std::vector<Quad>& quads) {
  for (const auto& stage : simulation.stages()) {
    for (const Collider& collider : data_of(stage->effect).colliders) {
      if (!collider.color) continue;
      add_to_instances(simulation, *stage, quad_of(collider, *collider.color), quads);
    }
  }
}

void add_labels(const Simulation& simulation, LocateKernel locate, float steps_back,
                std::vector<Quad>& quads) {
  Whereabouts found;
  for (const auto& stage : simulation.stages()) {
    for (const Stream& stream : stage->streams) {
      const EmitterPlan& plan = stream.plan;
      if (plan.layout.label == 0) continue;
      for (const ListKind& kind : kLists) {
        Surroundings world = simulation.surroundings(*stage);
        world.paused = kind.paused;
        for (const Block* block = kind.remains ? nullptr : (stream.*kind.list).first;
             block != nullptr; block = block->next) {
          locate(plan, world, *block, steps_back, found);
          const auto add = [&](std::size_t slot) {
            const std::uint32_t label = block->words(plan.layout.label)[slot];
            if (label == 0 || found.radius[slot] < 0) return;
            add_label(*stage, plan.source->particles[label - 1].glyphs,
                      {found.x[slot] + found.radius[slot], found.y[slot]}, quads);
          };
          block->for_each(add, steps_back > 0);
        }
      }
    }
  }
}

void add_markers(const Simulation& simulation, std::vector<Quad>& quads) {
  for (const auto& stage : simulation.stages()) {
    const EffectData& effect = data_of(stage->effect);
    const auto mark = [&](Pair place, Color color) {
      add_to_instances(
          simulation, *stage,
          {narrow(place.x), narrow(place.y), kMarkerSize, kMarkerSize, color, 0, Figure::circle},
          quads);
    };
    for (const Emitter& emitter : effect.emitters) {
      if (emitter.rate > 0 || emitter.burst.high > 0) mark(emitter.position, kEmitterMarker);
    }
    for (const Field& field : effect.fields) {
      if (!field_type_info(field.type).has_position) continue;
      const bool repels = field_pull(field, effect.gravitational_constant) < 0;
      mark(field.position, repels ? kRepellerMarker : kAttractorMarker);
    }
  }
}

}  // namespace mote
