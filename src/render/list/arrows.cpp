#include "render/list/arrows.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/portable_math.hpp"
#include "effect/image/pixels.hpp"
#include "effect/shared_effect.hpp"
#include "sim/kernel/attributes.hpp"

namespace mote::render {
namespace {

// In pixels of the canvas.
constexpr float kShaftWidth = 1.5F;
constexpr float kHeadLength = 9;
constexpr float kHeadWidth = 7;
constexpr float kMinArrowLength = 1;

/// All that changed its velocity in the last step, contacts included.
Vec2 acceleration_of(const ParticleRef& particle, float scale) {
  const EmitterParams& params = particle.params;
  const auto pair = [&](std::size_t column) {
    return Vec2{particle.block.floats(column)[particle.slot],
                particle.block.floats(column + 1)[particle.slot]};
  };
  if (params.has(feature::kGravitation)) return pair(params.layout.acceleration);
  const float seconds = std::min(particle.age(), 1.F) * params.dt;
  if (seconds < params.dt / 100) {
    return {params.motion.gravity.x * scale, params.motion.gravity.y * scale};
  }
  const Vec2 start = pair(params.layout.start_velocity);
  return {(particle.velocity().x - start.x) / seconds, (particle.velocity().y - start.y) / seconds};
}

void add_arrow(Vec2 from, Vec2 along, Color color, float pixel, Vector<Quad>& quads) {
  const float length = narrow(std::sqrt(double{along.x} * along.x + double{along.y} * along.y));
  if (!(length >= kMinArrowLength * pixel)) return;
  const double turns = portable_atan2(along.y, along.x) / (2 * std::numbers::pi);
  const auto rotation =
      static_cast<std::uint16_t>(static_cast<int>(std::floor(turns * 65536 + 0.5)));
  const auto add = [&](float distance, float width, float height, Figure figure) {
    const float share = distance / length;
    quads.push_back({from.x + along.x * share, from.y + along.y * share, width, height, color,
                     rotation, figure});
  };
  const float head = std::min(kHeadLength * pixel, length / 2);
  const float shaft = length - head;
  add(shaft / 2, shaft, kShaftWidth * pixel, Figure::square);
  add(shaft, head * (kHeadWidth / kHeadLength), 0, Figure::ribbon);
  add(length, 0, 0, Figure::ribbon_end);
}

Color arrow_color(const ParticleRef& particle, const InstanceParams& instance, float opacity) {
  const std::array<float, 4> color =
      particle.color(particle.normalized_age(particle.age()), instance.transform.scale);
  const auto level = [](float value) {
    return static_cast<std::uint8_t>(std::clamp(value, 0.F, 255.F));
  };
  const Color own{level(color[0]), level(color[1]), level(color[2]), level(255 * opacity)};
  return premultiplied(bit_cast<Color>(multiply_colors(pack_rgba(own), instance.tint)));
}

}  // namespace

void add_arrows(const DrawnEffect& drawn, LocateKernel locate, Vector<Quad>& quads) {
  const EffectData& source = data_of(drawn.effect.loaded.source);
  const float pixel = narrow(1 / source.canvas.scale);
  InterpolatedParticles found;
  for (std::size_t index = 0; index < source.emitters.size(); ++index) {
    const EmitterRuntime& emitter = drawn.effect.emitters[index];
    if (!emitter.params.has(feature::kArrows)) continue;
    const bool of_velocity = source.emitters[index].arrows == Arrows::velocity;
    const double time = source.emitters[index].arrow_time;
    const float factor = narrow(of_velocity ? time : time * time);
    drawn.world.particles.catch_up(emitter);
    for (const bool paused : {false, true}) {
      const KernelContext context = drawn.context.for_list(paused);
      const BlockList& list = paused ? emitter.paused_blocks : emitter.blocks;
      for (const Block* block = list.first; block != nullptr; block = block->next) {
        locate(emitter.params, context, *block, drawn.steps_back, found);
        block->for_each([&](std::size_t slot) {
          const std::uint16_t owner = block->instance(slot);
          if (found.radius[slot] < 0 || !drawn.shows(owner, emitter.params.looks.layer)) return;
          const InstanceParams& instance = context.instances[owner];
          const ParticleRef particle{emitter.params, *block, slot, context.now};
          const Vec2 value = of_velocity ? particle.velocity()
                                         : acceleration_of(particle, instance.transform.scale);
          add_arrow({found.x[slot], found.y[slot]}, {value.x * factor, value.y * factor},
                    arrow_color(particle, instance, found.opacity[slot]), pixel, quads);
        });
      }
    }
  }
}

}  // namespace mote::render
