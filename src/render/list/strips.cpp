#include "render/list/strips.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/random.hpp"

namespace mote::render {
namespace {

// A bolt is made by midpoint displacement. Each halving moves its points by this share of the last.
constexpr float kBoltRoughness = 0.58F;
constexpr float kFirstDisplacement = 0.75F;  // in jitters
constexpr std::size_t kMaxBoltSegments = 32;
constexpr float kMinSegmentWidths = 1.5F;  // shorter segments would fold over at their corners

// A ribbon follows a spline through its particles, to within this many pixels.
constexpr float kSplineTolerance = 0.25F;
constexpr float kMaxSplinePieces = 12;
constexpr float kMinSmoothCos = 0.2F;  // a sharper turn stays a corner

Vec2 between(const Quad& from, const Quad& to) { return {to.x - from.x, to.y - from.y}; }
float length_of(Vec2 v) { return std::sqrt(v.x * v.x + v.y * v.y); }
float lerp(float from, float to, float share) { return from + (to - from) * share; }
float fraction_of(double value) { return static_cast<float>(value - std::floor(value)); }

Vec2 direction_of(Vec2 v) {
  const float length = length_of(v);
  return length > 1e-12F ? Vec2{v.x / length, v.y / length} : Vec2{};
}

/// The n-th random number of a seed, from -1 to 1.
float signed_unit(std::uint32_t seed, std::size_t n) {
  return 2 * random_unit(seed + static_cast<std::uint32_t>(n), RandomStream::beam) - 1;
}

/// The direction of a spline at the end of a chord, where the path has the neighbouring chord
/// `other`.
Vec2 tangent_of(Vec2 chord, Vec2 other) {
  const bool smooth = chord.x * other.x + chord.y * other.y > kMinSmoothCos;
  return smooth ? direction_of({chord.x + other.x, chord.y + other.y}) : chord;
}

Color mix_colors(Color from, Color to, float share) {
  const auto level = [&](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(std::floor(lerp(a, b, share) + 0.5F));
  };
  return {level(from.r, to.r), level(from.g, to.g), level(from.b, to.b), level(from.a, to.a)};
}

QuadDetail mix_details(QuadDetail from, const QuadDetail& to, float share) {
  for (std::size_t c = 0; c < 4; ++c) from.color[c] = lerp(from.color[c], to.color[c], share);
  from.erosion = lerp(from.erosion, to.erosion, share);
  from.edge_light = lerp(from.edge_light, to.edge_light, share);
  return from;
}

/// Sets each `u` by the distance from the head. A `tile` of 0 stretches the texture over the strip.
void lay_texture(const Quad* quads, QuadDetail* details, std::size_t count, float tile,
                 float scrolled) {
  float distance = 0;
  for (std::size_t i = 0; i < count; ++i) {
    details[i].u = distance;
    if (i + 1 < count) distance += length_of(between(quads[i], quads[i + 1]));
  }
  const float per_length = 1 / std::max(tile > 0 ? tile : distance, 1e-12F);
  for (std::size_t i = 0; i < count; ++i) details[i].u = 1 + scrolled - details[i].u * per_length;
}

}  // namespace

struct StripBuilder::Bolt {
  Vec2 from, to;
  float jitter;
  float first_width, last_width;
  std::uint32_t seed;
};

void StripBuilder::add_bolt(const Bolt& bolt, const Quad& quad, const QuadDetail& detail) const {
  const Vec2 chord{bolt.to.x - bolt.from.x, bolt.to.y - bolt.from.y};
  const Vec2 along = direction_of(chord);
  // Bolts that share a seed must bend at the same points, whatever their widths.
  const float shortest =
      std::max(style_.beam.seed ? 0 : kMinSegmentWidths * bolt.first_width, bolt.jitter / 4);
  std::array<float, kMaxBoltSegments + 1> aside{};
  std::size_t step = kMaxBoltSegments;
  float reach = bolt.jitter * kFirstDisplacement;
  for (float length = length_of(chord) / 2; reach > 0 && step > 1 && length >= shortest;
       length /= 2) {
    step /= 2;
    for (std::size_t i = step; i < kMaxBoltSegments; i += 2 * step) {
      const float moved =
          (aside[i - step] + aside[i + step]) / 2 + reach * signed_unit(bolt.seed, i);
      aside[i] = std::clamp(moved, -bolt.jitter, bolt.jitter);
    }
    reach *= kBoltRoughness;
  }
  for (std::size_t done = 0; done <= kMaxBoltSegments; done += step) {
    const std::size_t i = kMaxBoltSegments - done;
    const float slip = i % kMaxBoltSegments == 0 ? 0 : 0.3F * signed_unit(~bolt.seed, i);
    const float share = (static_cast<float>(i) + slip) / kMaxBoltSegments;
    Quad section = quad;
    section.x = bolt.from.x + chord.x * share - along.y * aside[i];
    section.y = bolt.from.y + chord.y * share + along.x * aside[i];
    section.width = lerp(bolt.first_width, bolt.last_width, share);
    out_.push_back(section, detail);
  }
}

void StripBuilder::add_beam(const Quad& quad, const QuadDetail& detail, const QuadSource& source,
                            Vec2 end, const InstanceParams& instance) const {
  const float scale = instance.transform.scale;
  const BeamParams& beam = style_.beam;
  const Vec2 chord{end.x - quad.x, end.y - quad.y};
  const float length = length_of(chord);
  if (!(length > 0 && length < 1e15F)) return;
  auto shape = static_cast<std::uint32_t>(static_cast<std::uint64_t>(source.age * beam.refresh));
  if (beam.loop_shapes > 0) shape %= beam.loop_shapes;
  const std::uint32_t seed =
      mix((beam.seed ? instance.noise_seed + mix(*beam.seed) : source.seed) ^ mix(shape));
  const float jitter = beam.jitter * scale;
  const float scrolled = fraction_of(double{source.age} * style_.strip.scroll);
  const std::size_t trunk = out_.size();
  add_bolt({{quad.x, quad.y}, end, jitter, quad.width, quad.width * (1 - beam.taper), seed}, quad,
           detail);
  const std::size_t segments = out_.size() - trunk - 1;
  finish(trunk, scrolled, scale);

  for (std::uint32_t n = 0; n < beam.branches; ++n) {
    const std::uint32_t own = mix(seed + n + 1);
    const auto unit = [&](RandomStream stream) { return random_unit(own, stream); };
    // Each forks from its own stretch of the trunk, counted from the far end, to alternate sides.
    const float left = 0.2F + 0.7F * (static_cast<float>(n) + unit(RandomStream::shape_a)) /
                                  static_cast<float>(beam.branches);
    const float place = left * static_cast<float>(segments);
    const Quad* const before = out_.quads() + trunk + static_cast<std::size_t>(place);
    const float past = fraction_of(place);
    const Vec2 fork{lerp(before[0].x, before[1].x, past), lerp(before[0].y, before[1].y, past)};
    const float slope =
        lerp(0.35F, 0.9F, unit(RandomStream::angle)) * ((n + seed) % 2 == 0 ? 1.F : -1.F);
    const Vec2 way = direction_of({chord.x - chord.y * slope, chord.y + chord.x * slope});
    const float share =
        std::min(lerp(0.4F, 1, unit(RandomStream::size)) * BeamParams::kMaxBranchLength, left);
    const Vec2 tip{fork.x + way.x * share * length, fork.y + way.y * share * length};
    const std::size_t first = out_.size();
    add_bolt({fork, tip, jitter * std::sqrt(share) * 0.8F,
              quad.width * 0.6F * (1 - beam.taper * (1 - left)), 0, own},
             quad, detail);
    finish(first, scrolled, scale);
  }
  // The trunk goes last, over the roots of its branches.
  std::rotate(out_.quads() + trunk, out_.quads() + trunk + segments + 1,
              out_.quads() + out_.size());
  std::rotate(out_.details() + trunk, out_.details() + trunk + segments + 1,
              out_.details() + out_.size());
}

void StripBuilder::add_ribbon(const Quad* quads, const QuadDetail* details,
                              std::span<const std::uint32_t> indices,
                              const StripOwner& owner) const {
  const float min_length = 0.01F / std::max(zoom_, 1.F);
  // The position in `indices` of the next older particle that lies elsewhere, or their number.
  const auto older = [&](std::size_t k) {
    for (std::size_t j = k; j-- > 0;) {
      if (length_of(between(quads[indices[k]], quads[indices[j]])) > min_length) return j;
    }
    return indices.size();
  };
  std::size_t k = indices.size() - 1;
  std::size_t next = older(k);
  if (next == indices.size()) return;
  const std::size_t first = out_.size();
  out_.push_back(quads[indices[k]], details[indices[k]]);
  for (Vec2 before{}; next != indices.size();) {
    const std::size_t beyond = older(next);
    const Quad& from = quads[indices[k]];
    const Quad& to = quads[indices[next]];
    const float length = length_of(between(from, to));
    const Vec2 chord = direction_of(between(from, to));
    const Vec2 start = tangent_of(chord, before);
    const Vec2 end = beyond == indices.size()
                         ? chord
                         : tangent_of(chord, direction_of(between(to, quads[indices[beyond]])));
    const float bend = std::abs(chord.x * start.y - chord.y * start.x) +
                       std::abs(chord.x * end.y - chord.y * end.x);
    const float sag = bend * (length + from.width * bend / 2) / 8 * zoom_;
    const int pieces =
        1 + static_cast<int>(std::min(kMaxSplinePieces - 1, std::sqrt(sag / kSplineTolerance)));
    for (int piece = 1; piece <= pieces; ++piece) {
      const float s = static_cast<float>(piece) / static_cast<float>(pieces);
      const float onward = s * s * (3 - 2 * s);  // a cubic Hermite spline
      const float leaving = s * (1 - s) * (1 - s) * length;
      const float arriving = s * s * (s - 1) * length;
      Quad section = to;
      section.x = lerp(from.x, to.x, onward) + start.x * leaving + end.x * arriving;
      section.y = lerp(from.y, to.y, onward) + start.y * leaving + end.y * arriving;
      section.width = lerp(from.width, to.width, s);
      section.color = mix_colors(from.color, to.color, s);
      out_.push_back(section, mix_details(details[indices[k]], details[indices[next]], s));
    }
    before = chord;
    k = next;
    next = beyond;
  }
  const std::uint32_t shift = style_.shifts_erosion ? owner.instance.noise_seed : 0;
  for (std::size_t i = first; i < out_.size(); ++i) {
    out_.details()[i].erosion_u = static_cast<std::uint16_t>(shift);
    out_.details()[i].erosion_v = static_cast<std::uint16_t>(shift >> 16);
  }
  finish(first, fraction_of(owner.age * style_.strip.scroll), owner.instance.transform.scale);
}

void StripBuilder::finish(std::size_t first, float scrolled, float scale) const {
  const std::size_t count = out_.size() - first;
  orient_(out_.quads() + first, count);
  if (!style_.shading) return;
  lay_texture(out_.quads() + first, out_.details() + first, count, style_.strip.tile * scale,
              scrolled);
}

void finish_trail_details(const QuadJob& job, const QuadTarget& target) {
  const StripTexture& texture = job.params->style.trail;
  const RampCurve<4>& curve = job.params->looks.trail.color_curve;
  const bool has_color = job.params->looks.blend < BlendMode::erase;
  std::size_t head = job.first_quad;
  for (std::size_t i = head; i < job.first_quad + job.quads; ++i) {
    QuadDetail& detail = target.details[i];
    const float along = std::clamp(detail.u, 0.F, 1.F);
    std::array<float, 4> tint = curve.first;
    for (const auto& ramp : curve.ramps) {
      const float share = std::clamp((along - ramp.start) * ramp.inverse_length, 0.F, 1.F);
      for (std::size_t c = 0; c < 4; ++c) tint[c] += ramp.rise[c] * share;
    }
    for (float& channel : tint) channel = std::clamp(channel, 0.F, 1.F);
    for (std::size_t c = 0; c < 3 && has_color; ++c) detail.color[c] *= tint[c] * tint[3];
    detail.color[3] *= tint[3];
    detail.edge_light *= tint[3];

    const QuadSource& source = target.sources[i];
    const float scrolled = fraction_of(double{source.age} * texture.scroll);
    detail.u = 1 + scrolled - along;
    if (target.list[i].figure != Figure::ribbon_end) continue;
    if (texture.tile > 0) {
      lay_texture(target.list + head, target.details + head, i + 1 - head,
                  texture.tile * job.context.instances[source.instance].transform.scale, scrolled);
    }
    head = i + 1;
  }
}

}  // namespace mote::render
