#include "sim/spawns.hpp"

#include <algorithm>
#include <cmath>

#include "base/bit_mask.hpp"
#include "sim/traits.hpp"

namespace mote {
namespace {

/// Runs through the events of one particle in one step, in the order of time.
class Parent {
 public:
  Parent(const Span& span, std::size_t slot, Nursery& nursery)
      : span_(span),
        self_{span.plan(), *span.block, slot, nursery.now},
        nursery_(nursery),
        age_(self_.age()),
        last_age_(std::min(age_, self_.life())) {}

  void live_through(bool newborn, bool due, bool apex, bool died) {
    if (newborn) fire_all(Trigger::birth, 0, 0);
    if (due && !killed_ && self_.plan.layout.contact != 0) fire_collision();
    if (due && !killed_) fire_due(newborn);
    if (apex && !killed_) fire_all(Trigger::apex, last_age_, self_.whole_steps());
    if (killed_ && !died) take_out();
    if (killed_ || died) fire_all(Trigger::death, last_age_, 0);
  }

 private:
  void fire_all(Trigger trigger, float at_age, std::uint32_t occasion) {
    if (self_.plan.reports[static_cast<std::size_t>(trigger)] && !nursery_.quiet)
      report(trigger, at_age);
    for (std::size_t i = 0; i < self_.plan.spawns.size(); ++i) {
      if (self_.plan.spawns[i].spawn.on == trigger) fire(i, at_age, occasion);
    }
  }

  [[nodiscard]] float steps_since(float at_age) const {
    return std::clamp(age_ - at_age, 0.F, 1.F);
  }

  [[nodiscard]] Vec2 place_of(Trigger trigger, float at_age) const {
    if (trigger == Trigger::collision) return {contact(kContactX), contact(kContactY)};
    const float seconds = steps_since(at_age) * self_.plan.h;
    const Vec2 x = self_.position();
    const Vec2 v = self_.velocity();
    return {x.x - v.x * seconds, x.y - v.y * seconds};
  }

  [[nodiscard]] Vec2 normal() const { return {contact(kNormalX), contact(kNormalY)}; }

  void report(Trigger trigger, float at_age) const {
    const std::uint16_t instance = self_.block.instance(self_.slot);
    const bool hit = trigger == Trigger::collision;
    nursery_.events.add({hit                        ? Event::Kind::collision
                         : trigger == Trigger::apex ? Event::Kind::apex
                                                    : Event::Kind::death,
                         nursery_.instances.handle(instance), span_.emitter,
                         self_.id(span_.stage->state(instance, span_.emitter).keys),
                         place_of(trigger, at_age), self_.velocity(), hit ? normal() : Vec2{}});
  }

  [[nodiscard]] float contact(ContactColumn column) const {
    return self_.block.floats(self_.plan.layout.contact + column)[self_.slot];
  }

  void fire_collision() {
    const float at_age = std::max(age_ - contact(kContactAgo), 0.F);
    if ((contact(kNormalX) != 0 || contact(kNormalY) != 0) && at_age <= last_age_) {
      fire_all(Trigger::collision, at_age, self_.whole_steps());
    }
  }

  // The k-th event comes at the age k / rate.
  void fire_due(bool newborn) {
    const float before =
        newborn ? 0 : Specimen{self_.plan, self_.block, self_.slot, self_.now - 1}.age();
    for (std::size_t i = 0; i < self_.plan.spawns.size(); ++i) {
      const SpawnPlan& plan = self_.plan.spawns[i];
      if (plan.spawn.on != Trigger::alive) continue;
      for (auto k = static_cast<std::int64_t>(before * plan.per_step) + 1;
           k <= static_cast<std::int64_t>(last_age_ * plan.per_step); ++k) {
        const float at_age = std::min(static_cast<float>(k) / plan.per_step, last_age_);
        if (fire(i, at_age, static_cast<std::uint32_t>(k)) && plan.spawn.kill) break;
      }
    }
  }

  /// `occasion` tells apart the events of one spawn in one life. False if chance passed it over.
  bool fire(std::size_t index, float at_age, std::uint32_t occasion) {
    const SpawnPlan& plan = self_.plan.spawns[index];
    const Spawn& spawn = plan.spawn;
    const SeedSequence events{random_bits(self_.key(), RandomStream::children),
                              self_.key() + static_cast<std::uint32_t>(index) * kGolden};
    const std::uint32_t key = events.key(occasion);
    if (random_unit(key, RandomStream::chance) >= spawn.chance) return false;

    const Vec2 v = self_.velocity();
    const float share = narrow(spawn.inherit_velocity);
    Brood brood{.instance = self_.block.instance(self_.slot),
                .emitter = plan.target,
                .position = place_of(spawn.on, at_age),
                .velocity = {v.x * share, v.y * share},
                .keys = {key, random_bits(key, RandomStream::children)},
                .ticks_ago = steps_since(at_age) * double{kTicksPerStep}};
    const Frame& frame = nursery_.instances.stances[brood.instance].frame;
    if (spawn.orient == Orient::normal) brood.heading = frame.own_direction(normal());
    if (spawn.orient == Orient::velocity) {
      const float speed = std::sqrt(v.x * v.x + v.y * v.y);
      if (speed > 0)
        brood.heading = frame.own_direction({narrow(v.x / speed), narrow(v.y / speed)});
    }
    if (random_unit(key, RandomStream::inherit_color) < spawn.inherit_color.value) {
      brood.color = legacy_color(at_age);
    }
    nursery_.bear(*span_.stage, brood, pick_count(spawn.count, key));
    if (spawn.kill) {
      killed_ = true;
      last_age_ = at_age;
    }
    return true;
  }

  /// Its present colour, but with its alpha at birth: a parent that has faded out has bright young.
  [[nodiscard]] std::uint32_t legacy_color(float at_age) const {
    const std::array<float, 4> now = self_.color(self_.progress(at_age));
    std::uint32_t color = self_.birth_color() & 0xff000000U;
    for (std::size_t c = 0; c < 3; ++c) {
      color |= static_cast<std::uint32_t>(std::floor(now[c] + 0.5F)) << 8 * c;
    }
    return color;
  }

  void take_out() {
    Block& block = *span_.block;
    block.remove(self_.slot, last_age_ == age_);
    if (self_.plan.trail) {
      nursery_.keep_trail(*span_.stage, span_.emitter, block, self_.slot, last_age_);
    }
    nursery_.bury(*span_.stage, span_.emitter, block.instance(self_.slot), 1);
  }

  const Span& span_;
  Specimen self_;
  Nursery& nursery_;
  float age_;
  float last_age_;  ///< The age that it reaches in this step.
  bool killed_ = false;
};

}  // namespace

void spawn_children(const Span& span, bool newborns, Nursery& nursery) {
  const EmitterPlan& plan = span.plan();
  if (!plan.is_eventful()) return;
  const std::uint32_t born = newborns && plan.waits_for(Trigger::birth) ? 0xffff : 0;
  const std::uint32_t mourned = plan.waits_for(Trigger::death) ? 0xffff : 0;
  for (std::size_t first = group_floor(span.begin); first < span.end; first += kGroup) {
    const std::uint32_t due = span.block->due[first / kGroup];
    const std::uint32_t apex = span.block->apex[first / kGroup];
    const std::uint32_t died = span.block->died[first / kGroup];
    const std::uint32_t eventful = born | due | apex | (died & mourned);
    for_each_bit(eventful & group_mask(first, span.begin, span.end), [&](std::size_t bit) {
      const auto has = [&](std::uint32_t bits) { return ((bits >> bit) & 1) != 0; };
      Parent(span, first + bit, nursery).live_through(newborns, has(due), has(apex), has(died));
    });
  }
}

}  // namespace mote
