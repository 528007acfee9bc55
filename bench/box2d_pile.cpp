#include <box2d/box2d.h>

#include "base/random.hpp"
#include "workload.hpp"

namespace mote::bench {
namespace {

// A disc's width is the unit. Sleeping is off: a sleeping pile costs nothing until it is touched.
class Box2dPile final : public Workload {
 public:
  explicit Box2dPile(Pile pile) : width_(pile.width() / Pile::kSize) {
    world_.SetAllowSleeping(false);
    world_.SetContinuousPhysics(false);
    b2FixtureDef material;
    material.density = 1;
    material.friction = 0;
    material.restitution = Pile::kRestitution;

    constexpr float kDrop = Pile::kDrop / Pile::kSize;
    const b2BodyDef fixed;
    b2Body* const box = world_.CreateBody(&fixed);
    b2PolygonShape wall;
    material.shape = &wall;
    wall.SetAsBox(width_, 5, {width_ / 2, -5}, 0);
    box->CreateFixture(&material);
    for (const float x : {-5.F, width_ + 5}) {
      wall.SetAsBox(5, 2 * kDrop, {x, kDrop}, 0);
      box->CreateFixture(&material);
    }

    b2CircleShape disc;
    disc.m_radius = 0.5F;
    material.shape = &disc;
    for (std::uint32_t i = 0; i < pile.discs; ++i) {
      b2BodyDef body;
      body.type = b2_dynamicBody;
      body.fixedRotation = true;
      body.position = {0.5F + (width_ - 1) * random_unit(mix(i), RandomStream::shape_a),
                       0.5F + (kDrop - 1) * random_unit(mix(i), RandomStream::shape_b)};
      world_.CreateBody(&body)->CreateFixture(&material);
    }
    for (int i = 0; i < Pile::kSettlingSteps; ++i) step();
  }

  std::size_t frame() override {
    step();
    std::size_t in_the_box = 0;
    for (const b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
      const b2Vec2 place = body->GetPosition();
      if (place.x > 0 && place.x < width_ && place.y > 0) ++in_the_box;
    }
    return in_the_box;
  }

 private:
  void step() { world_.Step(1.F / 60, 8, 3); }

  b2World world_{b2Vec2(0, -Pile::kGravity / Pile::kSize)};
  float width_;
};

}  // namespace

Work box2d_pile(Pile pile) { return std::make_unique<Box2dPile>(pile); }

}  // namespace mote::bench
