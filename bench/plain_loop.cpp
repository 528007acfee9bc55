// The particle loop that a competent game programmer writes in an afternoon.

#include <benchmark/benchmark.h>

#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

#include "workload.hpp"

namespace mote::bench {
namespace {

class PlainFountain final : public Workload {
 public:
  explicit PlainFountain(std::size_t particles)
      : births_per_step_(static_cast<double>(particles) / 2 / 60), records_(2 * particles) {
    particles_.reserve(2 * particles);
    for (int i = 0; i < 300; ++i) step();
  }

  std::size_t frame() override { return step(); }

 private:
  struct Particle {
    float x, y, vx, vy, age, lifetime, size;
  };
  struct Record {
    float x, y, size, rotation;
    std::uint32_t color;
  };

  float uniform(float low, float high) {
    random_ ^= random_ << 13;
    random_ ^= random_ >> 17;
    random_ ^= random_ << 5;
    return low + (high - low) * static_cast<float>(random_ >> 8) * 0x1p-24F;
  }

  static std::uint32_t channel(float from, float to, float t) {
    return static_cast<std::uint32_t>(static_cast<int>(from + (to - from) * t));
  }

  std::size_t step() {
    constexpr float kStep = 1.F / 60;
    for (owed_ += births_per_step_; owed_ >= 1; owed_ -= 1) {
      const float angle = uniform(-115, -65) * (std::numbers::pi_v<float> / 180);
      const float speed = uniform(200, 400);
      particles_.push_back(
          {0, 0, speed * std::cos(angle), speed * std::sin(angle), 0, uniform(1, 3), 8});
    }
    Particle* const particles = particles_.data();
    Record* const records = records_.data();
    std::size_t count = particles_.size();
    for (std::size_t i = 0; i < count;) {
      Particle& p = particles[i];
      p.age += kStep;
      if (p.age >= p.lifetime) {
        p = particles[--count];
        continue;
      }
      p.vx *= 0.99F;
      p.vy = (p.vy + 300 * kStep) * 0.99F;
      p.x += p.vx * kStep;
      p.y += p.vy * kStep;
      const float t = p.age / p.lifetime;
      const std::uint32_t color = channel(from_[0], to_[0], t) | channel(from_[1], to_[1], t) << 8 |
                                  channel(from_[2], to_[2], t) << 16 |
                                  channel(from_[3], to_[3], t) << 24;
      records[i++] = {p.x, p.y, p.size * (1 - 0.75F * t), 0, color};
    }
    particles_.resize(count);
    benchmark::DoNotOptimize(records);
    return count;
  }

  // Settings, as in any engine, and not constants for the compiler to fold.
  float from_[4] = {255, 224, 128, 255};
  float to_[4] = {255, 32, 0, 0};

  double births_per_step_;
  double owed_ = 0;
  std::uint32_t random_ = 1;
  std::vector<Particle> particles_;
  std::vector<Record> records_;
};

}  // namespace

Work plain_fountain(std::size_t particles) { return std::make_unique<PlainFountain>(particles); }

}  // namespace mote::bench
