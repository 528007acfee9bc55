// Chooses where a trail has cross-sections. Nodes that lie along a chord are left out, segments
// that curve are split into the pieces of a circular arc, and sharp corners get a join.
//
// A lane's result depends only on its own particle, although work is skipped for whole vectors.

#if defined(MOTE_TRAIL_PATH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_TRAIL_PATH_INL
#undef MOTE_TRAIL_PATH_INL
#else
#define MOTE_TRAIL_PATH_INL
#endif

#include <bit>
#include <numbers>

#include "render/list/interpolation-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

/// A vector of particles as their trails see them. Ages are in steps.
struct TrailHeads {
  Floats2 position;
  Floats width;
  Floats drawn_age;  ///< At the time that is drawn, even if the particle has died.
  Floats node_age;   ///< When its latest node was recorded.
  Floats head_age;
  Floats tail_age;
};

/// Point 0 of a path is the head, and point k + 1 is node k. Segment k joins points k and k + 1.
class TrailPaths {
 public:
  static constexpr std::size_t kMaxPieces = 16;
  static constexpr std::size_t kCornerSections = 3;
  static constexpr std::size_t kMaxSections =
      kMaxTrailNodes * (kMaxPieces + kCornerSections - 1) + 1;

  /// `keep_all` leaves out no node.
  HWY_NOINLINE void plan(const BlockView& view, const Block& block, std::size_t i,
                         const TrailHeads& heads, float zoom, bool keep_all) {
    const Floats tolerance =
        hn::Min(splat(kPixelTolerance / zoom), heads.width * splat(kWidthTolerance));
    const Mask curved = choose_nodes(view, block, i, heads, tolerance, keep_all);
    curved_ = mask_bits(curved);
    store(tail_age_, heads.tail_age);
    store(arc_sections_, zero());
    if (curved_ != 0) fit_arcs(heads, tolerance, curved);
  }

  /// Whether a trail has a length and a width.
  [[nodiscard]] HWY_INLINE bool has_sections(std::size_t lane) const { return last_[lane] != 0; }

  [[nodiscard]] HWY_INLINE std::size_t section_count(std::size_t lane) const {
    if (!has_sections(lane)) return 0;
    std::size_t count = 2 + static_cast<std::size_t>(std::popcount(kept_.of(lane)));
    if ((curved_ >> lane & 1) == 0) return count;
    count += (kCornerSections - 1) * static_cast<std::size_t>(std::popcount(corners_.of(lane)));
    return count + static_cast<std::size_t>(arc_sections_[lane]);
  }

  /// Calls add(position, age) for each section of a trail that has any, from the head on.
  template <class Add>
  HWY_INLINE void for_each_section(std::size_t lane, Add add) const {
    const bool curved = (curved_ >> lane & 1) != 0;
    add(position(0, lane), points_[0].age[lane]);
    for (std::uint64_t kept = kept_.of(lane); kept != 0; kept &= kept - 1) {
      const auto k = static_cast<std::size_t>(std::countr_zero(kept));
      if (curved) {
        add_arc(k - 1, lane, 1, false, add);
        const std::size_t copies = (corners_.of(lane) >> k & 1) * (kCornerSections - 1);
        for (std::size_t n = 0; n < copies; ++n) add(position(k, lane), points_[k].age[lane]);
      }
      add(position(k, lane), points_[k].age[lane]);
    }
    const std::size_t k = last_[lane] - 1;
    const float age = points_[k].age[lane];
    const float span = age - points_[k + 1].age[lane];
    const float share = std::min((age - tail_age_[lane]) / span, 1.F);
    if (curved) return add_arc(k, lane, share, true, add);
    const Vec2 from = position(k, lane);
    const Vec2 to = position(k + 1, lane);
    add(Vec2{from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share},
        age - span * share);
  }

 private:
  // A ribbon strays from the path by about the smaller of these, in pixels and in its own widths,
  // and by twice that at most. The second serves a game whose units are not pixels and that gives
  // no zoom.
  static constexpr float kPixelTolerance = 0.25F;
  static constexpr float kWidthTolerance = 0.125F;

  /// A node that is fewer steps than this behind the point before it is merged with that point.
  static constexpr float kMinSpan = 1.F / 256;

  // A turn of more than 25 degrees is a corner unless arcs account for it. One of more than 108 is
  // always a corner.
  static constexpr float kCornerTangent = 0.47F;
  static constexpr float kCornerTurns = 0.07F;
  static constexpr float kMaxArcTurns = 0.3F;

  static constexpr float kRadiansPerTurn = 2 * std::numbers::pi_v<float>;

  struct alignas(kCacheLine) Point {
    float x[kLanes], y[kLanes], age[kLanes];
    // Set by fit_arcs(). The last two are those of the segment that starts here.
    float turn[kLanes], turn_per_step[kLanes];
    float arc_angle[kLanes];  ///< Between the chord and the arc, in radians.
    float pieces[kLanes];

    [[nodiscard]] HWY_INLINE Floats2 position() const { return {load(x), load(y)}; }
  };

  /// A bit for each point of each lane.
  struct alignas(kCacheLine) PointSet {
    std::uint32_t halves[2][kLanes];

    HWY_INLINE void clear() {
      for (auto& half : halves) store(half, splat(0U));
    }
    HWY_INLINE void insert(std::size_t k, Mask lanes) {
      store(halves[k / 32], load(halves[k / 32]) | bit(k, lanes));
    }
    HWY_INLINE void erase(std::size_t k, Mask lanes) {
      store(halves[k / 32], hn::AndNot(bit(k, lanes), load(halves[k / 32])));
    }
    [[nodiscard]] HWY_INLINE std::uint64_t of(std::size_t lane) const {
      return halves[0][lane] | std::uint64_t{halves[1][lane]} << 32;
    }
    static HWY_INLINE Words bit(std::size_t k, Mask lanes) {
      return hn::IfThenElseZero(hn::RebindMask(kWords, lanes), splat(1U << k % 32));
    }
  };
  static_assert(kMaxTrailNodes < 64);

  static HWY_INLINE Floats squared(Floats value) { return value * value; }

  [[nodiscard]] HWY_INLINE Vec2 position(std::size_t k, std::size_t lane) const {
    return {points_[k].x[lane], points_[k].y[lane]};
  }

  /// Extends a chord from the last point that was kept for as long as the path stays near it.
  /// Under a constant acceleration, the path strays from a chord by a quarter of the distance by
  /// which the tangent at one end misses the other end. Returns the lanes that may need arcs.
  HWY_INLINE Mask choose_nodes(const BlockView& view, const Block& block, std::size_t i,
                               const TrailHeads& heads, Floats tolerance, bool keep_all) {
    const TrailParams& trail = view.params.looks.trail;
    const auto stride = static_cast<float>(trail.stride);
    const Floats reach = heads.drawn_age - heads.tail_age;
    const Floats max_span = reach * splat(keep_all ? 0 : trail.max_chord);
    const Floats max_miss_squared = squared(tolerance * splat(4.F));
    const Floats min_kink_squared = squared(tolerance * splat(1 / stride));
    const Floats edge_squared = squared(heads.width + heads.width);
    // A chord also spreads width and colour evenly, where the particle changed its speed.
    const Floats max_lag =
        reach * splat(trail.along_tolerance) *
        hn::Min(splat(4.F), tolerance * splat(512.F) / hn::Max(heads.width, splat(1e-30F)));

    Floats2 at = heads.position;
    Floats age = heads.head_age;
    Floats2 anchor = at;
    Floats anchor_age = age;
    Floats newer_age = age;
    Floats2 velocity{zero(), zero()};
    Floats last = zero();
    Mask curved = hn::FirstN(kFloats, 0);
    kept_.clear();
    corners_.clear();
    std::size_t k = 0;
    for (;; ++k) {
      store(points_[k].x, at.x);
      store(points_[k].y, at.y);
      store(points_[k].age, age);
      const Mask open = hn::And(age > heads.tail_age, heads.width > zero());
      if (k == trail.nodes || hn::AllFalse(kFloats, open)) break;

      const Floats node_age =
          max_exact(heads.node_age - splat(static_cast<float>(k) * stride), zero());
      const Mask apart = age - node_age > splat(kMinSpan);
      const Vec2Column node(block, view.params.layout.trail + 2 * k);
      const Floats2 next = select(apart, apply_local_delta(view, i, node.at(i)), at);
      const Floats next_age = hn::IfThenElse(apart, node_age, age);
      const Floats2 next_velocity =
          scaled(subtract(next, at), splat(1.F) / hn::Max(age - node_age, splat(kMinSpan)));
      const Mask inside = hn::And(hn::And(open, apart), last > zero());
      last = hn::IfThenElse(hn::And(open, apart), splat(static_cast<float>(k + 1)), last);

      const Floats span = anchor_age - next_age;
      const Floats2 chord = subtract(next, anchor);
      const Floats2 miss = subtract(scaled(next_velocity, span), chord);
      const Floats length_squared = dot(chord, chord);
      const Mask strays = squared(cross(miss, chord)) * (length_squared + edge_squared) >
                          max_miss_squared * squared(length_squared);
      const Mask lags = hn::And(dot(miss, miss) > max_miss_squared,
                                hn::Abs(dot(miss, chord)) * span >= max_lag * length_squared);
      Mask keep = hn::Or(hn::Or(strays, lags), span > max_span);
      for (const float stop : trail.stops) {
        const Floats stop_age = heads.drawn_age - reach * splat(stop);
        keep = hn::Or(keep, hn::And(newer_age >= stop_age, stop_age >= next_age));
      }

      const Floats sine = cross(velocity, next_velocity);
      const Floats2 kink = subtract(next_velocity, velocity);
      const Mask sharp =
          hn::And(hn::Abs(sine) > dot(velocity, next_velocity) * splat(kCornerTangent),
                  dot(kink, kink) > min_kink_squared);
      const Mask sags =
          squared(sine) > min_kink_squared * splat(64.F) * dot(next_velocity, next_velocity);
      const Mask bends = hn::And(inside, hn::Or(sharp, sags));
      curved = hn::Or(curved, bends);
      keep = hn::Or(hn::And(inside, keep), bends);
      kept_.insert(k, keep);
      corners_.insert(k, hn::And(inside, sharp));

      anchor = select(keep, at, anchor);
      anchor_age = hn::IfThenElse(keep, age, anchor_age);
      newer_age = age;
      at = next;
      age = next_age;
      velocity = next_velocity;
    }
    segments_ = k;
    store(last_, to_words(last));
    return curved;
  }

  /// A segment turns at the harmonic mean of the rates at its two ends, as in van Leer's limiter.
  /// That is exact on a circle, and leaves the segments beside a corner straight.
  HWY_NOINLINE void fit_arcs(const TrailHeads& heads, const Floats& tolerance, const Mask& curved) {
    const Floats last = hn::IfThenElseZero(curved, to_floats(load(last_)));
    const auto before_last = [&](std::size_t k)
                                 HWY_ATTR { return splat(static_cast<float>(k)) < last; };
    const auto is_inside = [&](std::size_t k) HWY_ATTR {
      return hn::And(before_last(k), load(points_[k].age) < heads.head_age);
    };
    const auto segment = [&](std::size_t k) HWY_ATTR {
      return subtract(points_[k + 1].position(), points_[k].position());
    };
    const auto rate_at = [&](std::size_t k) HWY_ATTR {
      return k > 0 && k < segments_ ? load(points_[k].turn_per_step) : zero();
    };
    for (std::size_t k = 1; k < segments_; ++k) {
      const Floats2 in = segment(k - 1);
      const Floats2 out = segment(k);
      const Floats turn = atan2_turns(dot(in, out), cross(in, out));
      const Floats steps = load(points_[k - 1].age) - load(points_[k + 1].age);
      store(points_[k].turn, turn);
      store(points_[k].turn_per_step,
            hn::IfThenElseZero(hn::And(is_inside(k), hn::Abs(turn) < splat(kMaxArcTurns)),
                               turn / hn::Max(steps, splat(kMinSpan))));
    }

    Floats sections = zero();
    Floats turns_before = zero();
    for (std::size_t k = 0; k < segments_; ++k) {
      // The segments at the ends take both rates from their inner side.
      const Floats a = hn::IfThenElse(is_inside(k), rate_at(k), rate_at(k + 2));
      const Floats b = hn::IfThenElse(is_inside(k + 1), rate_at(k + 1), rate_at(k - 1));
      const Floats steps = load(points_[k].age) - load(points_[k + 1].age);
      const Mask turning = hn::And(before_last(k), a * b > zero());
      const Floats turns =
          clamp_abs(hn::IfThenElseZero(turning, (a + a) * b / (a + b) * steps), kMaxArcTurns / 2);
      const Floats angle = turns * splat(kRadiansPerTurn);
      const Floats length = hn::Sqrt(dot(segment(k), segment(k)));
      const Floats sag = hn::Abs(angle) * (length + heads.width * hn::Abs(angle)) * splat(0.25F);
      const Floats more = hn::IfThenElseZero(
          turning, hn::Floor(min_exact(hn::Sqrt(sag / tolerance), splat(float{kMaxPieces - 1}))));
      store(points_[k].arc_angle, angle);
      store(points_[k].pieces, more + splat(1.F));
      sections = sections + more;
      kept_.insert(k, hn::And(more > zero(), is_inside(k)));
      kept_.insert(k + 1, hn::And(more > zero(), is_inside(k + 1)));
      if (k > 0) {
        const Floats rest = load(points_[k].turn) - turns_before - turns;
        corners_.erase(k, hn::Abs(rest) < splat(kCornerTurns));
      }
      turns_before = turns;
    }
    store(arc_sections_, sections);
  }

  /// Adds the points that split the first `share` of a segment into its pieces. The arc is a
  /// rational quadratic Bézier curve.
  template <class Add>
  HWY_INLINE void add_arc(std::size_t k, std::size_t lane, float share, bool with_end,
                          Add add) const {
    const float pieces = points_[k].pieces[lane];
    if (pieces == 1 && !with_end) return;
    const float angle = points_[k].arc_angle[lane];
    const float square = angle * angle;
    const float sin = angle * (1 - square * (1.F / 6 - square * (1.F / 120)));
    const float cos = 1 - square * (0.5F - square * (1.F / 24 - square * (1.F / 720)));
    const Vec2 from = position(k, lane);
    const Vec2 chord{points_[k + 1].x[lane] - from.x, points_[k + 1].y[lane] - from.y};
    const Vec2 tangent{chord.x * cos + chord.y * sin, chord.y * cos - chord.x * sin};
    const float age = points_[k].age[lane];
    const float span = age - points_[k + 1].age[lane];
    const float piece = share / pieces;
    for (int n = 1; n < static_cast<int>(pieces) + (with_end ? 1 : 0); ++n) {
      const float s = static_cast<float>(n) * piece;
      const float scale = s / (1 - 2 * s * (1 - s) * (1 - cos));
      add(Vec2{from.x + (tangent.x * (1 - s) + chord.x * s) * scale,
               from.y + (tangent.y * (1 - s) + chord.y * s) * scale},
          age - span * s);
    }
  }

  Point points_[kMaxTrailNodes + 1];
  PointSet kept_;  ///< Never the first point or the last.
  PointSet corners_;
  alignas(kCacheLine) std::uint32_t last_[kLanes];  ///< The first point at or past the tail.
  alignas(kCacheLine) float tail_age_[kLanes];
  alignas(kCacheLine) float arc_sections_[kLanes];
  std::size_t segments_ = 0;  ///< Of the longest path.
  std::uint32_t curved_ = 0;  ///< A bit for each lane whose path has arcs or corners.
};

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
