// The response of two discs whose paths may have met.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/random.hpp"
#include "interact/contacts/contact_settings.hpp"

namespace mote::interact {

class DiscPair {
 public:
  /// `straight_for` is that of Sweeps, and is shortened by each bounce.
  DiscPair(const BodyArrays& bodies, const ContactSettings& settings, float* straight_for,
           std::uint32_t a, std::uint32_t b)
      : bodies_(bodies),
        settings_(settings),
        straight_for_(straight_for),
        a_(a),
        b_(b),
        reach_(bodies.radius[a] + bodies.radius[b]),
        seconds_(std::min(straight_for[a], straight_for[b])),
        offset_(relative(bodies.x, bodies.y)),
        velocity_(relative(bodies.vx, bodies.vy)) {}

  void reach_across_edges() { offset_ = settings_.wrap.shortest(offset_); }

  /// Whether they overlapped at any time since either last changed course.
  [[nodiscard]] bool met() const {
    const float nearest_ago = dot(offset_, velocity_) / std::max(dot(velocity_, velocity_), 1e-20F);
    const Vec2 nearest = offset_before(std::min(std::max(nearest_ago, 0.F), seconds_));
    return dot(nearest, nearest) < reach_ * reach_;
  }

  /// Whether they are too slow to bounce and too far apart to be pushed, as most in a pile are.
  [[nodiscard]] bool are_settled() const {
    const float firmness = std::min(bodies_.firmness[a_], bodies_.firmness[b_]);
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
  bool bounce(bool stacks) {
    const Vec2 start = offset_before(seconds_);
    const bool began_apart = dot(start, start) >= reach_ * reach_;
    const bool approaching = dot(offset_, velocity_) < 0;
    if (bodies_.ax != nullptr && (approaching || !began_apart)) {
      bounce_in_leapfrog();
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
    const float kick = stacks ? std::max(kick_of(a_), kick_of(b_)) : 0;
    const float resting_speed = std::max(settings_.resting_speed, 3 * kick);
    const bool rests = stacks && std::abs(closing) <= resting_speed;
    if (closing > 0 && !rests) {
      const Vec2 change = impulse(normal, closing * (1 + settings_.restitution));
      add_relative(bodies_.vx, bodies_.vy, change);
      if (stacks) add_relative(bodies_.start_vx, bodies_.start_vy, change);
      add_relative(bodies_.x, bodies_.y, {change.x * ago, change.y * ago});
      offset_ = {offset_.x + change.x * ago, offset_.y + change.y * ago};
      straight_for_[a_] = straight_for_[b_] = ago;
      if (closing > resting_speed) report(normal);
      if (shallow) push_apart(reach_);
      if (began_apart) return false;
    }
    const bool presses = rests || (stacks && settings_.restitution < 1);
    const float firmness = presses ? std::min(bodies_.firmness[a_], bodies_.firmness[b_]) : 0;
    push_apart(reach_ * (1 - kMaxSpringOverlap * firmness));
    return presses;
  }

  /// How far push_apart() has moved a, and b.
  [[nodiscard]] Vec2 pushed(bool second) const {
    const float share = second ? mass_share(a_) : -mass_share(b_);
    return {push_.x * share, push_.y * share};
  }
  [[nodiscard]] bool was_pushed() const { return push_.x != 0 || push_.y != 0; }

  void merge() const {
    float* const radius = bodies_.radius;
    if (std::min(radius[a_], radius[b_]) < 0) return;  // already absorbed
    report(normal_at(offset_, std::sqrt(dot(offset_, offset_))));
    float* const mass = bodies_.mass;
    const bool a_survives = mass[a_] != mass[b_] ? mass[a_] > mass[b_] : a_ < b_;
    const std::uint32_t survivor = a_survives ? a_ : b_;
    const std::uint32_t absorbed = a_survives ? b_ : a_;
    const float share = a_survives ? mass_share(b_) : -mass_share(a_);
    bodies_.x[survivor] += offset_.x * share;
    bodies_.y[survivor] += offset_.y * share;
    bodies_.vx[survivor] += velocity_.x * share;
    bodies_.vy[survivor] += velocity_.y * share;
    mass[survivor] += mass[absorbed];
    radius[survivor] =
        std::sqrt(radius[survivor] * radius[survivor] + radius[absorbed] * radius[absorbed]);
    radius[absorbed] = kAbsorbed;
  }

 private:
  static constexpr float kMaxShallowMove = 0.2F;  ///< In a step, as a share of their radii.

  static float dot(Vec2 u, Vec2 v) { return u.x * v.x + u.y * v.y; }

  [[nodiscard]] Vec2 relative(const float* x, const float* y) const {
    return {x[b_] - x[a_], y[b_] - y[a_]};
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
  [[nodiscard]] float kick_of(std::uint32_t disc) const {
    if (straight_for_[disc] == 0) return 0;
    return std::abs(bodies_.vx[disc] - bodies_.start_vx[disc]) +
           std::abs(bodies_.vy[disc] - bodies_.start_vy[disc]);
  }

  /// The change of their relative velocity: so much along the normal, and Coulomb friction.
  [[nodiscard]] Vec2 impulse(Vec2 normal, float amount) const {
    const float limit = settings_.friction * amount;
    const float braking =
        std::clamp(velocity_.y * normal.x - velocity_.x * normal.y, -limit, limit);
    return {normal.x * amount + normal.y * braking, normal.y * amount - normal.x * braking};
  }

  void push_apart(float least_distance) {
    if (dot(offset_, offset_) >= least_distance * least_distance) return;
    const float distance = std::sqrt(dot(offset_, offset_));
    const Vec2 normal = normal_at(offset_, distance);
    push_ = {normal.x * (least_distance - distance), normal.y * (least_distance - distance)};
    add_relative(bodies_.x, bodies_.y, push_);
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
    add_relative(bodies_.vx, bodies_.vy, impulse(normal, closing + leaving));
    straight_for_[a_] = straight_for_[b_] = 0;
    if (closing > settings_.resting_speed + 4 * half_kick) report(normal);
  }

  /// Their relative acceleration from their mutual gravity, at a distance.
  [[nodiscard]] float mutual_acceleration(float distance) const {
    const float squared = std::max(distance * distance + settings_.softening_squared, 1e-6F);
    return settings_.constant * (bodies_.mass[a_] + bodies_.mass[b_]) / squared *
           (distance / std::sqrt(squared));
  }

  /// A disc's fraction of their total mass. Two massless discs count as equal.
  [[nodiscard]] float mass_share(std::uint32_t disc) const {
    const float total = bodies_.mass[a_] + bodies_.mass[b_];
    return total > 0 ? bodies_.mass[disc] / total : 0.5F;
  }

  /// The normal from a to b. Coincident discs separate along their relative velocity, or else in a
  /// random direction.
  [[nodiscard]] Vec2 normal_at(Vec2 direction, float distance) const {
    for (int attempt = 0; distance < 1e-6F; ++attempt) {
      const std::uint32_t key = mix(a_ * kGolden + b_);
      direction = attempt == 0 ? velocity_
                               : Vec2{static_cast<float>(key & 0xffff) - 32767.5F,
                                      static_cast<float>(key >> 16) - 32767.5F};
      distance = std::sqrt(dot(direction, direction));
    }
    return {direction.x / distance, direction.y / distance};
  }

  /// Changes b - a, and keeps their mass-weighted mean.
  void add_relative(float* x, float* y, Vec2 change) const {
    const float for_a = mass_share(b_);
    const float for_b = mass_share(a_);
    x[a_] -= change.x * for_a;
    y[a_] -= change.y * for_a;
    x[b_] += change.x * for_b;
    y[b_] += change.y * for_b;
  }

  void report(Vec2 normal) const {
    if (bodies_.normal_x == nullptr) return;
    for (const std::uint32_t disc : {b_, a_}) {
      if (bodies_.normal_x[disc] == 0 && bodies_.normal_y[disc] == 0) {
        bodies_.normal_x[disc] = normal.x;
        bodies_.normal_y[disc] = normal.y;
      }
      normal = {-normal.x, -normal.y};
    }
  }

  const BodyArrays& bodies_;
  const ContactSettings& settings_;
  float* straight_for_;
  std::uint32_t a_;
  std::uint32_t b_;
  float reach_;
  float seconds_;
  Vec2 offset_;
  Vec2 velocity_;
  Vec2 push_{};
};

}  // namespace mote::interact
