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

/// A pixel of the canvas, in the scene's units.
float pixel_of(const DrawnEffect& drawn) {
  return narrow(1 / data_of(drawn.effect.loaded.source).canvas.scale);
}

Quad transformed(const Quad& quad, const Transform2D& transform) {
  const Vec2 center = transform.point({quad.x, quad.y});
  const int rotation = static_cast<int>(transform.mirror_sign) * quad.rotation +
                       static_cast<int>(transform.turns * 65536);
  return {center.x,
          center.y,
          quad.width * transform.scale,
          quad.height * transform.scale,
          quad.color,
          static_cast<std::uint16_t>(rotation),
          quad.figure};
}

/// Appends a quad that is given in effect space, once for each instance.
void add_to_instances(const DrawnEffect& drawn, Quad quad, Vector<Quad>& quads) {
  for (const std::uint16_t i : drawn.effect.playing) {
    if (drawn.shows(i)) quads.push_back(transformed(quad, drawn.context.instances[i].transform));
  }
}

Quad line_quad(Vec2 center, Pair along, float width, Color color) {
  const double turns = portable_atan2(along.y, along.x) / (2 * std::numbers::pi);
  return {center.x,
          center.y,
          narrow(std::sqrt(along.x * along.x + along.y * along.y)),
          width,
          color,
          static_cast<std::uint16_t>(static_cast<int>(std::floor(turns * 65536 + 0.5))),
          Figure::square};
}

/// Calls add(quad) for each run of solid tiles in a row, in the collider's own space.
template <class Add>
void draw_tiles(const ColliderGeometry& geometry, Color color, Add add) {
  const TileMap& tiles = geometry.tiles;
  const Vec2 size = geometry.tile_size;
  for (std::size_t row = 0; row < tiles.rows(); ++row) {
    for (std::size_t end = 0; end < tiles.columns(); ++end) {
      const std::size_t begin = end;
      while (end < tiles.columns() && tiles.is_solid(row * tiles.columns() + end)) ++end;
      if (end == begin) continue;
      add({geometry.bounds.low.x + static_cast<float>(begin + end) / 2 * size.x,
           geometry.bounds.low.y + (static_cast<float>(row) + 0.5F) * size.y,
           static_cast<float>(end - begin) * size.x, size.y, color, 0, Figure::square});
    }
  }
}

/// Likewise for any collider, with the size and the colour of `live`. A polygon is an outline.
template <class Add>
void draw_collider(const ColliderShape& shape, const LiveCollider& live, float pixel, Add add) {
  const ColliderGeometry* const geometry = live.params.geometry;
  const Color color = premultiplied(live.color);
  if (shape.type == ColliderType::line)
    return add(line_quad({}, live.size, kLineWidth * pixel, color));
  if (shape.type == ColliderType::tiles) return draw_tiles(*geometry, color, add);
  if (geometry == nullptr) {
    const bool round = shape.type == ColliderType::circle;
    return add({0, 0, narrow(round ? 2 * live.radius : std::abs(live.size.x)),
                narrow(round ? 2 * live.radius : std::abs(live.size.y)), color, 0,
                round ? Figure::circle : Figure::square});
  }
  const std::size_t count = shape.points.size();
  for (std::size_t i = shape.type == ColliderType::chain ? 1 : 0; i < count; ++i) {
    const Pair a = shape.points[(i + count - 1) % count];
    const Pair b = shape.points[i];
    add(line_quad(narrow(Pair{(a.x + b.x) / 2, (a.y + b.y) / 2}), {b.x - a.x, b.y - a.y},
                  kLineWidth * pixel, color));
  }
}

/// Draws each instance's own copy, where it is at the time that is drawn.
void add_driven_collider(const DrawnEffect& drawn, const ColliderShape& shape, std::size_t number,
                         Vector<Quad>& quads) {
  for (const std::uint16_t instance : drawn.effect.playing) {
    if (!drawn.shows(instance)) continue;
    const InstanceParams& owner = drawn.context.instances[instance];
    const LiveCollider& live = drawn.effect.live.colliders[instance][number];
    const ColliderParams& params = live.params;
    const float back = owner.paused_steps_back >= 0 ? owner.paused_steps_back : drawn.steps_back;
    Transform2D pose{{params.center.x - params.displacement.x * back,
                      params.center.y - params.displacement.y * back}};
    pose.set_turns(live.degrees * kTurnsPerDegree - params.turn * back);
    draw_collider(shape, live, pixel_of(drawn), [&](const Quad& quad) {
      quads.push_back(transformed(transformed(quad, pose), owner.transform));
    });
  }
}

/// `anchor` is the right edge of the particle. The shadow has the background's colour, so it shows
/// only where it keeps the text legible over bright particles.
void add_label(const EffectData& effect, std::uint32_t first_frame,
               const std::vector<Glyph>& glyphs, Vec2 anchor, Vector<Quad>& quads) {
  const float size = narrow(effect.labels.size);
  const float pixel = narrow(1 / effect.canvas.scale);
  const std::uint32_t first = static_cast<std::uint32_t>(Figure::sprite) + first_frame;
  const auto write = [&](float offset, Color color) {
    for (const Glyph& glyph : glyphs) {
      quads.push_back({anchor.x + (size * kLabelGap + offset + glyph.centre.x) * pixel,
                       anchor.y + (offset + glyph.centre.y) * pixel, glyph.size.x * pixel,
                       glyph.size.y * pixel, premultiplied(color), 0,
                       static_cast<Figure>(first + glyph.image)});
    }
  };
  const Color background = effect.canvas.background;
  write(size * kShadowOffset, {background.r, background.g, background.b, effect.labels.color.a});
  write(0, effect.labels.color);
}

}  // namespace

void add_colliders(const DrawnEffect& drawn, Vector<Quad>& quads) {
  const std::vector<Collider>& colliders = data_of(drawn.effect.loaded.source).colliders;
  std::size_t driven = 0;
  for (std::size_t i = 0; i < colliders.size(); ++i) {
    const Collider& collider = colliders[i];
    const std::size_t number = collider.drivers.empty() ? 0 : driven++;
    if (!collider.color) continue;
    if (!collider.drivers.empty()) {
      add_driven_collider(drawn, collider.shape, number, quads);
      continue;
    }
    Transform2D pose{narrow(collider.position)};
    pose.set_turns(collider.rotation * kTurnsPerDegree);
    const LiveCollider still{.params = {.geometry = drawn.effect.compiled.geometries[i].get()},
                             .size = collider.shape.size,
                             .radius = collider.shape.radius,
                             .color = *collider.color};
    draw_collider(collider.shape, still, pixel_of(drawn), [&](const Quad& quad) {
      add_to_instances(drawn, transformed(quad, pose), quads);
    });
  }
}

void add_labels(const DrawnEffect& drawn, LocateKernel locate, Vector<Quad>& quads) {
  const EffectRuntime& effect = drawn.effect;
  const EffectData& source = data_of(effect.loaded.source);
  InterpolatedParticles found;
  for (std::size_t index = 0; index < effect.emitters.size(); ++index) {
    const EmitterRuntime& emitter = effect.emitters[index];
    const std::size_t column = emitter.params.layout.label;
    if (column == 0) continue;
    for (const bool paused : {false, true}) {
      const BlockList& list = paused ? emitter.paused_blocks : emitter.blocks;
      for (const Block* block = list.first; block != nullptr; block = block->next) {
        locate(emitter.params, drawn.context.for_list(paused), *block, drawn.steps_back, found);
        const auto add = [&](std::size_t slot) {
          const std::uint32_t label = block->words(column)[slot];
          if (label == 0 || found.radius[slot] < 0) return;
          if (!drawn.shows(block->instance(slot), emitter.params.looks.layer)) return;
          add_label(source, effect.loaded.first_frame,
                    source.emitters[index].particles[label - 1].glyphs,
                    {found.x[slot] + found.radius[slot], found.y[slot]}, quads);
        };
        block->for_each(add, drawn.steps_back > 0);
      }
    }
  }
}

void add_markers(const DrawnEffect& drawn, Vector<Quad>& quads) {
  const EffectData& source = data_of(drawn.effect.loaded.source);
  const LiveState& live = drawn.effect.live;
  const float size = kMarkerSize * pixel_of(drawn);
  const auto add = [&](Color color, auto position_in) {
    for (const std::uint16_t instance : drawn.effect.playing) {
      if (!drawn.shows(instance)) continue;
      const Vec2 at = position_in(instance);
      quads.push_back(transformed({at.x, at.y, size, size, color, 0, Figure::circle},
                                  drawn.context.instances[instance].transform));
    }
  };
  for (const EmitterParams& params : drawn.effect.compiled.emitters) {
    if (params.emission.schedule.interval == 0 && !params.has(feature::kBurst)) continue;
    add(kEmitterMarker, [&](std::uint16_t instance) {
      return params.has(feature::kMovingEmitter)
                 ? live.emitters[instance][params.index].pose.position
                 : params.emission.position;
    });
  }
  for (std::size_t i = 0; i < source.fields.size(); ++i) {
    const Field& field = source.fields[i];
    if (!field_type_info(field.type).has_position) continue;
    const bool repels = field_pull(field, source.gravitational_constant) < 0;
    add(repels ? kRepellerMarker : kAttractorMarker, [&](std::uint16_t instance) {
      return field.drivers.empty() ? narrow(field.position) : live.fields[instance][i].position;
    });
  }
}

}  // namespace mote::render
