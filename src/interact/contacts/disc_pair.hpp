// The response of two discs whose paths may have met.
#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/random.hpp"
#include "interact/contacts/contact_settings.hpp"
#include "interact/contacts/disc_kernel.hpp"

namespace mote::interact {

class DiscPair {
 public:
  /// `a` and `b` are rows.
  DiscPair(Disc* discs, const BodyArrays& bodies, const ContactSettings& settings, std::uint32_t a,
           std::uint32_t b)
      : bodies_(bodies),
        settings_(settings),
        row_a_(a),
        row_b_(b),
        a_(discs[a]),
        b_(discs[b]),
        reach_(a_.radius + b_.radius),
        seconds_(std::min(a_.straight_for, b_.straight_for)),
        offset_{b_.position.x - a_.position.x, b_.position.y - a_.position.y},
        velocity_{b_.velocity.x - a_.velocity.x, b_.velocity.y - a_.velocity.y} {}

  void reach_across_edges() { offset_ = settings_.wrap.shortest(offset_); }

  /// Whether they overlapped at any time since either last changed course.
  [[nodiscard]] bool met() const {
    const float nearest_ago = dot(offset_, velocity_) / std::max(dot(velocity_, velocity_), 1e-20F);
    // This is the larger of it and 0, for which g++ would branch.
    const float ago = (nearest_ago + std::abs(nearest_ago)) / 2;
    const Vec2 nearest = offset_before(std::min(ago, seconds_));
    return dot(nearest, nearest) < reach_ * reach_;
  }

  /// Whether they are too slow to bounce and too far apart to be pushed, as most in a pile are.
  [[nodiscard]] bool are_settled() const {
    const float firmness = std::min(a_.firmness, b_.firmness);
    const float least = reach_ * (1 - kMaxSpringOverlap * firmness);
    return dot(velocity_, velocity_) <= settings_.resting_speed * settings_.resting_speed &&
           dot(offset_, offset_) >= least * least;
  }

  [[nodiscard]] bool overlap() const { return dot(offset_, offset_) < reach_ * reach_; }

  /// Whether the stack solver's pushes could make them touch.
  [[nodiscard]] bool are_close() const {
    const Vec2 start = offset_before(seconds_);
    return std::min(dot(start, start), dot(offset_, offset_)) < 2.5F * reach_ * reach_;
  }

  /// Bounces a pair that met. If `stacks` is set, returns whether they are left pressing on each
  /// other, for the stack solver. Otherwise they are pushed apart.
  HWY_INLINE bool bounce(bool stacks) {
    const Vec2 start = offset_before(seconds_);
    const bool began_apart = dot(start, start) >= reach_ * reach_;
    const bool approaching = dot(offset_, velocity_) < 0;
    if (bodies_.ax != nullptr && (approaching || !began_apart)) {
      DiscPair(*this).bounce_in_leapfrog();  // on a copy, so that this one can stay in registers
      return false;
    }
    // A pair that has only just touched bounces where it is.
    const float most = reach_ * kMaxShallowMove;
    const bool shallow =
        began_apart && approaching && dot(velocity_, velocity_) * seconds_ * seconds_ < most * most;
    const float ago = shallow ? 0 : began_apart ? time_since_impact() : seconds_;
    const Vec2 at = offset_before(ago);
    const float distance = std::sqrt(dot(at, at));
    const Vec2 normal = normal_at(at, distance);
    const float closing = -dot(velocity_, normal);
    const float kick = stacks ? std::max(kick_of(a_, row_a_), kick_of(b_, row_b_)) : 0;
    const float resting_speed = std::max(settings_.resting_speed, 3 * kick);
    const bool rests = stacks && std::abs(closing) <= resting_speed;
    if (closing > 0 && !rests) {
      const Vec2 change = impulse(normal, closing * (1 + settings_.restitution));
      add_relative(a_.velocity, b_.velocity, change);
      if (stacks) add_to_start_velocity(change);
      add_relative(a_.position, b_.position, {change.x * ago, change.y * ago});
      offset_ = {offset_.x + change.x * ago, offset_.y + change.y * ago};
      a_.straight_for = b_.straight_for = ago;
      if (closing > resting_speed) report(normal);
      if (shallow) push_apart(reach_);
      if (began_apart) return false;
    }
    const bool presses = rests || (stacks && settings_.restitution < 1);
    const float firmness = presses ? std::min(a_.firmness, b_.firmness) : 0;
    push_apart(reach_ * (1 - kMaxSpringOverlap * firmness));
    return presses;
  }

  /// How far push_apart() has moved a, and b.
  [[nodiscard]] Vec2 pushed(bool second) const {
    const float share = second ? mass_share(a_) : -mass_share(b_);
    return {push_.x * share, push_.y * share};
  }
  [[nodiscard]] bool was_pushed() const { return push_.x != 0 || push_.y != 0; }

  HWY_INLINE void merge() const {
    if (std::min(a_.radius, b_.radius) < 0) return;  // already absorbed
    report(normal_at(offset_, std::sqrt(dot(offset_, offset_))));
    const bool a_survives = a_.mass != b_.mass ? a_.mass > b_.mass : row_a_ < row_b_;
    Disc& survivor = a_survives ? a_ : b_;
    Disc& absorbed = a_survives ? b_ : a_;
    const float share = a_survives ? mass_share(b_) : -mass_share(a_);
    survivor.position.x += offset_.x * share;
    survivor.position.y += offset_.y * share;
    survivor.velocity.x += velocity_.x * share;
    survivor.velocity.y += velocity_.y * share;
    survivor.mass += absorbed.mass;
    survivor.radius =
        std::sqrt(survivor.radius * survivor.radius + absorbed.radius * absorbed.radius);
    absorbed.radius = kAbsorbed;
  }

 private:
  static constexpr float kMaxShallowMove = 0.2F;  ///< In a step, as a share of their radii.

  static float dot(Vec2 u, Vec2 v) { return u.x * v.x + u.y * v.y; }

  [[nodiscard]] Vec2 relative(const float* x, const float* y) const {
    return {x[row_b_] - x[row_a_], y[row_b_] - y[row_a_]};
  }

  [[nodiscard]] Vec2 offset_before(float seconds) const {
    return {offset_.x - velocity_.x * seconds, offset_.y - velocity_.y * seconds};
  }

  /// From the nearest approach, which keeps its precision at any speed.
  [[nodiscard]] float time_since_impact() const {
    const float speed_squared = std::max(dot(velocity_, velocity_), 1e-20F);
    const float nearest_ago = dot(offset_, velocity_) / speed_squared;
    const Vec2 nearest = offset_before(nearest_ago);
    const float chord_squared = std::max(reach_ * reach_ - dot(nearest, nearest), 0.F);
    return std::clamp(nearest_ago + std::sqrt(chord_squared / speed_squared), 0.F, seconds_);
  }

  /// How much the forces have changed a disc's velocity in this step, if that is known.
  [[nodiscard]] float kick_of(const Disc& disc, std::uint32_t row) const {
    if (disc.straight_for == 0) return 0;
    return std::abs(disc.velocity.x - bodies_.start_vx[row]) +
           std::abs(disc.velocity.y - bodies_.start_vy[row]);
  }

  /// The change of their relative velocity: so much along the normal, and Coulomb friction.
  [[nodiscard]] Vec2 impulse(Vec2 normal, float amount) const {
    const float limit = settings_.friction * amount;
    const float braking =
        std::clamp(velocity_.y * normal.x - velocity_.x * normal.y, -limit, limit);
    return {normal.x * amount + normal.y * braking, normal.y * amount - normal.x * braking};
  }

  HWY_INLINE void push_apart(float least_distance) {
    if (dot(offset_, offset_) >= least_distance * least_distance) return;
    const float distance = std::sqrt(dot(offset_, offset_));
    const Vec2 normal = normal_at(offset_, distance);
    push_ = {normal.x * (least_distance - distance), normal.y * (least_distance - distance)};
    add_relative(a_.position, b_.position, push_);
  }

  /// The discs continue from the point of contact. So after the leapfrog's last half kick, they
  /// must have the speed that they gained by falling through the gap that separated them before the
  /// step.
  void bounce_in_leapfrog() {
    const float distance = std::sqrt(dot(offset_, offset_));
    if (distance >= reach_) return;
    const Vec2 normal = normal_at(offset_, distance);
    const float closing = -dot(velocity_, normal);
    push_apart(reach_);
    if (closing <= 0) return;

    const float gap = std::max(closing * settings_.dt - (reach_ - distance), 0.F);
    const float pull = -dot(relative(bodies_.ax, bodies_.ay), normal);
    const float pull_at_touch =
        pull + mutual_acceleration(reach_) - mutual_acceleration(reach_ + gap);
    const float before = closing - pull * settings_.dt / 2;
    const float at_touch =
        std::sqrt(std::clamp(before * before + (pull + pull_at_touch) * gap, 0.F, 1e24F));
    const float half_kick = pull_at_touch * settings_.dt / 2;
    const float leaving = std::max(at_touch * settings_.restitution + half_kick, 0.F);
    add_relative(a_.velocity, b_.velocity, impulse(normal, closing + leaving));
    a_.straight_for = b_.straight_for = 0;
    if (closing > settings_.resting_speed + 4 * half_kick) report(normal);
  }

  /// Their relative acceleration from their mutual gravity, at a distance.
  [[nodiscard]] float mutual_acceleration(float distance) const {
    const float squared = std::max(distance * distance + settings_.softening_squared, 1e-6F);
    return settings_.constant * (a_.mass + b_.mass) / squared * (distance / std::sqrt(squared));
  }

  /// A disc's fraction of their total mass. Two massless discs count as equal.
  [[nodiscard]] float mass_share(const Disc& disc) const {
    const float total = a_.mass + b_.mass;
    return total > 0 ? disc.mass / total : 0.5F;
  }

  /// The normal from a to b. Coincident discs separate along their relative velocity, or else in a
  /// random direction.
  [[nodiscard]] HWY_INLINE Vec2 normal_at(Vec2 direction, float distance) const {
    for (int attempt = 0; distance < 1e-6F; ++attempt) {
      const std::uint32_t key = mix(row_a_ * kGolden + row_b_);
      direction = attempt == 0 ? velocity_
                               : Vec2{static_cast<float>(key & 0xffff) - 32767.5F,
                                      static_cast<float>(key >> 16) - 32767.5F};
      distance = std::sqrt(dot(direction, direction));
    }
    return {direction.x / distance, direction.y / distance};
  }

  /// Changes b - a, and keeps their mass-weighted mean.
  HWY_INLINE void add_relative(Vec2& a, Vec2& b, Vec2 change) const {
    const float for_a = mass_share(b_);
    const float for_b = mass_share(a_);
    a = {a.x - change.x * for_a, a.y - change.y * for_a};
    b = {b.x + change.x * for_b, b.y + change.y * for_b};
  }

  HWY_INLINE void add_to_start_velocity(Vec2 change) const {
    Vec2 a{bodies_.start_vx[row_a_], bodies_.start_vy[row_a_]};
    Vec2 b{bodies_.start_vx[row_b_], bodies_.start_vy[row_b_]};
    add_relative(a, b, change);
    bodies_.start_vx[row_a_] = a.x;
    bodies_.start_vy[row_a_] = a.y;
    bodies_.start_vx[row_b_] = b.x;
    bodies_.start_vy[row_b_] = b.y;
  }

  HWY_INLINE void report(Vec2 normal) const {
    if (bodies_.normal_x == nullptr) return;
    for (const std::uint32_t disc : {row_b_, row_a_}) {
      if (bodies_.normal_x[disc] == 0 && bodies_.normal_y[disc] == 0) {
        bodies_.normal_x[disc] = normal.x;
        bodies_.normal_y[disc] = normal.y;
      }
      normal = {-normal.x, -normal.y};
    }
  }

  const BodyArrays& bodies_;
  const ContactSettings& settings_;
  std::uint32_t row_a_;
  std::uint32_t row_b_;
  Disc& a_;
  Disc& b_;
  float reach_;
  float seconds_;
  Vec2 offset_;
  Vec2 velocity_;
  Vec2 push_{};
};

}  // namespace mote::interact
