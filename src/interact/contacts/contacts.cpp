#include "interact/contacts/contacts.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "mote/types.hpp"

namespace mote {
namespace {

/// Two discs that overlap.
class Contact {
 public:
  Contact(const Crowd& crowd, std::uint32_t a, std::uint32_t b)
      : crowd_(crowd), a_(a), b_(b), gap_(relative(crowd.x, crowd.y)) {}

  /// Earlier contacts of the step may have moved them apart, or absorbed one.
  [[nodiscard]] bool holds() const {
    return std::min(crowd_.radius[a_], crowd_.radius[b_]) >= 0 &&
           dot(gap_, gap_) < reach() * reach();
  }

  void bounce(const ContactLaw& law) const {
    const float distance = std::sqrt(dot(gap_, gap_));
    const Vec2 normal = normal_at(distance);
    const float overlap = reach() - distance;
    const float closing = -dot(relative(crowd_.vx, crowd_.vy), normal);
    part(crowd_.x, crowd_.y, normal, overlap);
    if (closing <= 0) return;

    float leaving = closing * law.restitution;
    float half_kick = 0;
    if (crowd_.ax != nullptr) {
      // They go on from where they touch. So once the leapfrog has had its last half kick, they
      // must have the speed that falling through the gap before the step gave them.
      const float gap = std::max(closing * law.h - overlap, 0.F);
      const float pull = -dot(relative(crowd_.ax, crowd_.ay), normal);
      const float pull_at_touch = pull + own_pull(law, reach()) - own_pull(law, reach() + gap);
      const float before = closing - pull * law.h / 2;
      const float at_touch =
          std::sqrt(std::clamp(before * before + (pull + pull_at_touch) * gap, 0.F, 1e24F));
      half_kick = pull_at_touch * law.h / 2;
      leaving = std::max(at_touch * law.restitution + half_kick, 0.F);
    }
    part(crowd_.vx, crowd_.vy, normal, closing + leaving);
    if (closing > law.rest + 4 * half_kick) report(normal);
  }

  void merge() const {
    report(normal_at(std::sqrt(dot(gap_, gap_))));
    const float* const mass = crowd_.mass;
    const bool a_stays = mass[a_] != mass[b_] ? mass[a_] > mass[b_] : a_ < b_;
    const std::uint32_t stays = a_stays ? a_ : b_;
    const std::uint32_t goes = a_stays ? b_ : a_;
    const float share = share_of(goes);
    for (float* column : {crowd_.x, crowd_.y, crowd_.vx, crowd_.vy}) {
      column[stays] += (column[goes] - column[stays]) * share;
    }
    float* const radius = crowd_.radius;
    crowd_.mass[stays] += mass[goes];
    radius[stays] = std::sqrt(radius[stays] * radius[stays] + radius[goes] * radius[goes]);
    radius[goes] = kAbsorbed;
  }

 private:
  static float dot(Vec2 u, Vec2 v) { return u.x * v.x + u.y * v.y; }

  [[nodiscard]] Vec2 relative(const float* x, const float* y) const {
    return {x[b_] - x[a_], y[b_] - y[a_]};
  }

  [[nodiscard]] float reach() const { return crowd_.radius[a_] + crowd_.radius[b_]; }

  /// How fast their own gravity draws them together at a distance.
  [[nodiscard]] float own_pull(const ContactLaw& law, float distance) const {
    const float squared = std::max(distance * distance + law.core_squared, 1e-6F);
    return law.constant * (crowd_.mass[a_] + crowd_.mass[b_]) / squared *
           (distance / std::sqrt(squared));
  }

  /// Of their joint mass. Two that have none count as equal.
  [[nodiscard]] float share_of(std::uint32_t disc) const {
    const float total = crowd_.mass[a_] + crowd_.mass[b_];
    return total > 0 ? crowd_.mass[disc] / total : 0.5F;
  }

  /// From a to b. Discs on one point part the way that they are going, or else at random.
  [[nodiscard]] Vec2 normal_at(float distance) const {
    Vec2 way = gap_;
    for (int attempt = 0; distance < 1e-6F; ++attempt) {
      const std::uint32_t key = mix(a_ * kGolden + b_);
      way = attempt == 0 ? relative(crowd_.vx, crowd_.vy)
                         : Vec2{static_cast<float>(key & 0xffff) - 32767.5F,
                                static_cast<float>(key >> 16) - 32767.5F};
      distance = std::sqrt(dot(way, way));
    }
    return {way.x / distance, way.y / distance};
  }

  /// Changes b less a by `amount` along the normal, and leaves their mass-weighted mean as it is.
  void part(float* x, float* y, Vec2 normal, float amount) const {
    const float for_a = amount * share_of(b_);
    const float for_b = amount * share_of(a_);
    x[a_] -= normal.x * for_a;
    y[a_] -= normal.y * for_a;
    x[b_] += normal.x * for_b;
    y[b_] += normal.y * for_b;
  }

  void report(Vec2 normal) const {
    if (crowd_.normal_x == nullptr) return;
    for (const std::uint32_t disc : {b_, a_}) {
      if (crowd_.normal_x[disc] == 0 && crowd_.normal_y[disc] == 0) {
        crowd_.normal_x[disc] = normal.x;
        crowd_.normal_y[disc] = normal.y;
      }
      normal = {-normal.x, -normal.y};
    }
  }

  const Crowd& crowd_;
  std::uint32_t a_;
  std::uint32_t b_;
  Vec2 gap_;
};

}  // namespace

std::size_t collide(const Crowd& crowd, const ContactLaw& law, Grid& grid, Jobs* jobs) {
  std::size_t capped = 0;
  for (bool more = grid.sort(crowd, jobs); more; more = grid.descend()) {
    capped += grid.scan([&](const PairBatch& batch) {
      const std::uint32_t* const rows = grid.discs().rows;
      for (std::size_t i = 0; i < batch.count; ++i) {
        // The rows lie anywhere, and the branches below keep the processor from running ahead.
        constexpr std::size_t kAhead = 4;
        const std::size_t ahead = std::min(i + kAhead, batch.count - 1);
        for (const float* column :
             {crowd.x, crowd.y, crowd.radius, crowd.mass, crowd.vx, crowd.vy}) {
          hwy::Prefetch(column + rows[batch.a[ahead]]);
          hwy::Prefetch(column + rows[batch.b[ahead]]);
        }
        const Contact contact(crowd, rows[batch.a[i]], rows[batch.b[i]]);
        if (!contact.holds()) continue;
        if (law.merge) {
          contact.merge();
        } else {
          contact.bounce(law);
        }
      }
    });
  }
  return capped;
}

}  // namespace mote
