#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/random.hpp"
#include "workload.hpp"

namespace mote::bench {
namespace {

// Box2D is tuned for things about a metre wide, so a disc's width is its unit here.
class Box2dGas final : public Workload {
 public:
  explicit Box2dGas(Gas gas) : side_(gas.side() / Gas::kWidth) {
    world_.SetAllowSleeping(false);
    world_.SetContinuousPhysics(false);
    b2FixtureDef elastic;
    elastic.density = 1;
    elastic.friction = 0;
    elastic.restitution = 1;
    elastic.restitutionThreshold = 0;

    const b2Vec2 corners[] = {{0, 0}, {0, side_}, {side_, side_}, {side_, 0}};
    b2ChainShape walls;
    walls.CreateLoop(corners, 4);
    elastic.shape = &walls;
    const b2BodyDef fixed;
    world_.CreateBody(&fixed)->CreateFixture(&elastic);

    b2CircleShape disc;
    disc.m_radius = 0.5F;
    elastic.shape = &disc;
    for (std::uint32_t i = 0; i < gas.discs; ++i) {
      const float angle = 2 * std::numbers::pi_v<float> * random_unit(mix(i), RandomStream::angle);
      b2BodyDef body;
      body.type = b2_dynamicBody;
      body.fixedRotation = true;
      body.position = {0.5F + (side_ - 1) * random_unit(mix(i), RandomStream::shape_a),
                       0.5F + (side_ - 1) * random_unit(mix(i), RandomStream::shape_b)};
      body.linearVelocity = Gas::kSpeed / Gas::kWidth * b2Vec2(std::cos(angle), std::sin(angle));
      world_.CreateBody(&body)->CreateFixture(&elastic);
    }
    for (int i = 0; i < 30; ++i) step();
  }

  std::size_t frame() override {
    step();
    std::size_t in_the_box = 0;
    for (const b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
      const b2Vec2 place = body->GetPosition();
      if (std::min(place.x, place.y) > 0 && std::max(place.x, place.y) < side_) ++in_the_box;
    }
    return in_the_box;
  }

 private:
  // With the iterations that its manual suggests.
  void step() { world_.Step(1.F / 60, 8, 3); }

  b2World world_{b2Vec2(0, 0)};
  float side_;
};

}  // namespace

Work box2d_gas(Gas gas) { return std::make_unique<Box2dGas>(gas); }

}  // namespace mote::bench
