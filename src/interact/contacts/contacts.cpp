#include "interact/contacts/contacts.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "mote/types.hpp"

namespace mote::interact {
namespace {

/// Two discs that overlap.
class Contact {
 public:
  Contact(const BodyArrays& bodies, std::uint32_t a, std::uint32_t b)
      : bodies_(bodies), a_(a), b_(b), offset_(relative(bodies.x, bodies.y)) {}

  /// Earlier contacts of the step may have separated the two, or absorbed one.
  [[nodiscard]] bool overlaps() const {
    return std::min(bodies_.radius[a_], bodies_.radius[b_]) >= 0 &&
           dot(offset_, offset_) < radius_sum() * radius_sum();
  }

  void bounce(const ContactSettings& settings) const {
    const float distance = std::sqrt(dot(offset_, offset_));
    const Vec2 normal = normal_at(distance);
    const float overlap = radius_sum() - distance;
    const float closing = -dot(relative(bodies_.vx, bodies_.vy), normal);
    separate(bodies_.x, bodies_.y, normal, overlap);
    if (closing <= 0) return;

    float leaving = closing * settings.restitution;
    float half_kick = 0;
    if (bodies_.ax != nullptr) {
      // The discs continue from the point of contact. So after the leapfrog's last half kick, they
      // must have the speed that they gained by falling through the gap that separated them before
      // the step.
      const float gap = std::max(closing * settings.dt - overlap, 0.F);
      const float pull = -dot(relative(bodies_.ax, bodies_.ay), normal);
      const float pull_at_touch = pull + mutual_acceleration(settings, radius_sum()) -
                                  mutual_acceleration(settings, radius_sum() + gap);
      const float before = closing - pull * settings.dt / 2;
      const float at_touch =
          std::sqrt(std::clamp(before * before + (pull + pull_at_touch) * gap, 0.F, 1e24F));
      half_kick = pull_at_touch * settings.dt / 2;
      leaving = std::max(at_touch * settings.restitution + half_kick, 0.F);
    }
    separate(bodies_.vx, bodies_.vy, normal, closing + leaving);
    if (closing > settings.resting_speed + 4 * half_kick) report(normal);
  }

  void merge() const {
    report(normal_at(std::sqrt(dot(offset_, offset_))));
    const float* const mass = bodies_.mass;
    const bool a_survives = mass[a_] != mass[b_] ? mass[a_] > mass[b_] : a_ < b_;
    const std::uint32_t survivor = a_survives ? a_ : b_;
    const std::uint32_t absorbed = a_survives ? b_ : a_;
    const float share = mass_share(absorbed);
    for (float* column : {bodies_.x, bodies_.y, bodies_.vx, bodies_.vy}) {
      column[survivor] += (column[absorbed] - column[survivor]) * share;
    }
    float* const radius = bodies_.radius;
    bodies_.mass[survivor] += mass[absorbed];
    radius[survivor] =
        std::sqrt(radius[survivor] * radius[survivor] + radius[absorbed] * radius[absorbed]);
    radius[absorbed] = kAbsorbed;
  }

 private:
  static float dot(Vec2 u, Vec2 v) { return u.x * v.x + u.y * v.y; }

  [[nodiscard]] Vec2 relative(const float* x, const float* y) const {
    return {x[b_] - x[a_], y[b_] - y[a_]};
  }

  [[nodiscard]] float radius_sum() const { return bodies_.radius[a_] + bodies_.radius[b_]; }

  /// Their relative acceleration from their mutual gravity, at a distance.
  [[nodiscard]] float mutual_acceleration(const ContactSettings& settings, float distance) const {
    const float squared = std::max(distance * distance + settings.softening_squared, 1e-6F);
    return settings.constant * (bodies_.mass[a_] + bodies_.mass[b_]) / squared *
           (distance / std::sqrt(squared));
  }

  /// A disc's fraction of their total mass. Two massless discs count as equal.
  [[nodiscard]] float mass_share(std::uint32_t disc) const {
    const float total = bodies_.mass[a_] + bodies_.mass[b_];
    return total > 0 ? bodies_.mass[disc] / total : 0.5F;
  }

  /// The normal from a to b. Coincident discs separate along their relative velocity, or else in a
  /// random direction.
  [[nodiscard]] Vec2 normal_at(float distance) const {
    Vec2 direction = offset_;
    for (int attempt = 0; distance < 1e-6F; ++attempt) {
      const std::uint32_t key = mix(a_ * kGolden + b_);
      direction = attempt == 0 ? relative(bodies_.vx, bodies_.vy)
                               : Vec2{static_cast<float>(key & 0xffff) - 32767.5F,
                                      static_cast<float>(key >> 16) - 32767.5F};
      distance = std::sqrt(dot(direction, direction));
    }
    return {direction.x / distance, direction.y / distance};
  }

  /// Changes b - a by `amount` along the normal, and keeps their mass-weighted mean.
  void separate(float* x, float* y, Vec2 normal, float amount) const {
    const float for_a = amount * mass_share(b_);
    const float for_b = amount * mass_share(a_);
    x[a_] -= normal.x * for_a;
    y[a_] -= normal.y * for_a;
    x[b_] += normal.x * for_b;
    y[b_] += normal.y * for_b;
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
  std::uint32_t a_;
  std::uint32_t b_;
  Vec2 offset_;
};

}  // namespace

std::size_t collide(const BodyArrays& bodies, const ContactSettings& settings, Grid& grid,
                    Jobs* jobs) {
  std::size_t capped = 0;
  for (bool more = grid.sort(bodies, jobs); more; more = grid.next_level()) {
    capped += grid.scan([&](const PairBatch& batch) {
      const std::uint32_t* const rows = grid.discs().rows;
      for (std::size_t i = 0; i < batch.count; ++i) {
        // The rows are scattered, and the branches below keep the processor from running ahead.
        constexpr std::size_t kAhead = 4;
        const std::size_t ahead = std::min(i + kAhead, batch.count - 1);
        for (const float* column :
             {bodies.x, bodies.y, bodies.radius, bodies.mass, bodies.vx, bodies.vy}) {
          hwy::Prefetch(column + rows[batch.a[ahead]]);
          hwy::Prefetch(column + rows[batch.b[ahead]]);
        }
        const Contact contact(bodies, rows[batch.a[i]], rows[batch.b[i]]);
        if (!contact.overlaps()) continue;
        if (settings.merge) {
          contact.merge();
        } else {
          contact.bounce(settings);
        }
      }
    });
  }
  return capped;
}

}  // namespace mote::interact
