// Changes, velocity over life, speed modifiers and revolution, against closed forms.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "support/played.hpp"

namespace mote::test {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

double speed_of(const Particle& p) { return std::hypot(p.velocity.x, p.velocity.y); }
double distance_of(const Particle& p) { return std::hypot(p.position.x, p.position.y); }

TEST(MotionOverLife, SpeedOverLifeScalesTheLaunchAndNotGravity) {
  Played played("burst=1\nlifetime=2\nspeed=100\nspeed_over_life=[1,0,0.5]\ngravity=[0,60]");
  EXPECT_AT(played.step(30).first().velocity, 50, 30, 1e-3);
  EXPECT_AT(played.step(30).first().velocity, 0, 60, 1e-3);
  // The sum of 100 (1 - k/60) / 60 for k = 1..60.
  EXPECT_NEAR(played.first().position.x, 100 * 59 / 120.0, 1e-3);
  EXPECT_AT(played.step(30).first().velocity, 25, 90, 1e-3);
}

TEST(MotionOverLife, AChangeOfAngleFliesACircleAndTurnsAnAlignedSprite) {
  Played played(
      "burst=1\nlifetime=4\nspeed=100\nangle=630\nalign='angle'\naspect=2\nchange={of='angle',by="
      "720}");
  played.step(60);  // half a circle of 200 px round, clockwise from straight up
  EXPECT_NEAR(distance_of(played.first()), 200 / std::numbers::pi, 0.02);
  EXPECT_AT(played.first().velocity, 0, 100, 0.01);
  EXPECT_NEAR(played.first().rotation, 90, 0.01);
  EXPECT_NEAR(played.quads().at(0).rotation, 16384, 2);
  EXPECT_AT(played.step(60).first().position, 0, 0, 0.02);

  Played homing(
      "burst=50\nlifetime=2\nspeed=10\nangle=450\nspread=40\nchange={of='angle',to=450,curve=[0,1,"
      "1]}");
  for (const Particle& p : homing.step(61).particles()) EXPECT_AT(p.velocity, 0, 10, 1e-3);
}

TEST(MotionOverLife, DampingStopsAParticleAndHoldsItAgainstAWeakerForce) {
  Played played("burst=1\nspeed=120\ndamping=90\ngravity=[30,0]");
  EXPECT_NEAR(speed_of(played.step(60).first()), 60, 1e-3);
  const double stop = 120.0 * 120 / (2 * 60) - 120 / 120.0;  // v^2 / 2a, less half a step
  EXPECT_AT(played.step(600).first().position, stop, 0, 0.01);
  EXPECT_EQ(speed_of(played.first()), 0);
}

TEST(MotionOverLife, LinearAccelerationFollowsTheVelocityUpToTheTopSpeed) {
  Played played("burst=1\nvelocity=[3,4]\nlinear_acceleration=10\nmax_speed=20");
  EXPECT_AT(played.step(60).first().velocity, 9, 12, 1e-3);
  EXPECT_AT(played.step(120).first().velocity, 12, 16, 1e-3);
}

TEST(MotionOverLife, RevolvingWithAChangeOfRadiusIsASpiralAtAnyBirthTime) {
  Played played(
      "position=[40,-10]\nrate=47\nlifetime=2\nshape={type='ring',radius=0,arc=30}\nrevolve="
      "200\nchange={of='radius',to=300}");
  const std::vector<Particle> all = played.step(150).particles();
  ASSERT_GT(all.size(), 90U);
  for (const Particle& p : all) {
    const double angle = (30 + 200 * p.age) * kDegree;
    EXPECT_AT(p.position, 40 + 150 * p.age * std::cos(angle), -10 + 150 * p.age * std::sin(angle),
              0.02);
  }
}

TEST(MotionOverLife, RevolvingGoesWithATurnedAndScaledInstance) {
  Played played(emitter_of("burst=1\nshape={type='ring',radius=10,arc=0}\nrevolve=90"),
                {.position = {100, 0}, .scale = 2, .mirror = true});
  EXPECT_AT(played.first().position, 80, 0, 1e-3);
  EXPECT_AT(played.step(60).first().position, 100, 20, 0.01);
  EXPECT_NEAR(speed_of(played.first()), 20 * std::numbers::pi / 2, 0.01);
}

TEST(MotionOverLife, EachBurstIsTheSameFanAndARateIsASpiral) {
  Played fan(
      "burst=3\nrepeat=0.5\ncycles=2\nspeed=10\nangle=10\nangle_step=50\nshape={type='ring',radius="
      "5,arc=10}");
  const std::vector<Particle> all = fan.step(120).particles();
  ASSERT_EQ(all.size(), 6U);
  for (const Particle& p : all) {
    const double angle = (10 + 50 * (p.id % 3)) * kDegree;
    const double way = 5 + 10 * p.age;
    EXPECT_AT(p.position, way * std::cos(angle), way * std::sin(angle), 1e-3);
  }
  for (const Particle& p : Played("rate=100\nspeed=1\nangle_step=7").step(60).particles()) {
    EXPECT_AT(p.velocity, std::cos(7 * p.id * kDegree), std::sin(7 * p.id * kDegree), 1e-5);
  }
}

TEST(MotionOverLife, CyclesEndARateAndThenTheInstance) {
  Played played("rate=10\nrepeat=1\ncycles=3\nlifetime=0.5");
  EXPECT_TRUE(played.step(200).world.playing(played.instance));
  EXPECT_FALSE(played.step(20).world.playing(played.instance));
  EXPECT_EQ(played.counts().emitted, 30U);
}

TEST(MotionOverLife, AnArcOfAnEllipseAimsOutward) {
  Played played(
      "burst=500\nshape={type='ring',radius=40,aspect=0.5,arc=[0,90]}\naim='outward'\nspeed=40");
  for (const Particle& p : played.particles()) {
    EXPECT_GE(std::min(p.position.x, p.position.y), 0);
    EXPECT_NEAR(std::hypot(p.position.x, 2 * p.position.y), 40, 1e-3);
    EXPECT_AT(p.velocity, p.position.x, 2 * p.position.y, 1e-3);
  }
}

TEST(Changes, EndValuesAreDrawnApartFromThoseAtBirth) {
  Played played("burst=4000\nlifetime=1\nsize=[10,20]\nchange={of='size',to=[30,50]}");
  const std::vector<Particle> young = played.particles();
  const std::vector<Particle> old = played.step(30).particles();
  double mean = 0;
  double covariance = 0;
  for (std::size_t i = 0; i < young.size(); ++i) {
    const double end = 2 * old[i].size - young[i].size;
    EXPECT_NEAR(end, 40, 10.001);
    mean += end / 4000;
    covariance += (end - 40) * (young[i].size - 15) / 4000;
  }
  EXPECT_NEAR(mean, 40, 0.4);
  EXPECT_NEAR(covariance, 0, 1.1);  // it would be 16.7 if they were one draw
}

TEST(Changes, APeriodRepeatsTheCurveForEndlessParticles) {
  Played played("burst=1\nchange={of='alpha',to=0.2,curve=[0,1,0],period=0.5}");
  EXPECT_NEAR(played.step(615).first().a, 0.2, 1e-4);
  EXPECT_NEAR(played.step(15).first().a, 1, 1e-4);
  std::set<float> alphas;
  for (const Particle& p : Played("burst=9\nchange={of='alpha',to=0,period=[1,2]}").particles())
    alphas.insert(p.a);
  EXPECT_EQ(alphas.size(), 9U);
}

TEST(Changes, ColoursSpreadAndGoToTheirEnd) {
  Played played(
      "burst=4000\nlifetime=1\ncolor='#ff8000'\ncolor_spread='#402000'\nend_color='#0080ff'");
  double red = 0;
  for (const Particle& p : played.particles()) {
    red += p.r * 255 / 4000;
    EXPECT_NEAR(p.g * 255, 128, 32.001);
  }
  EXPECT_NEAR(red, 255 - 64 / 4.0, 1.5);  // half of the draws are clamped
  for (const Particle& p : played.step(45).particles()) {
    EXPECT_NEAR(p.g * 255, 128, 8.001);
    EXPECT_NEAR(p.b, 0.75, 1e-4);
  }
}

TEST(Changes, QuadsMatchTheInspectedParticles) {
  Played played(R"(rate=300
lifetime=[1,2]
size=[4,9]
aspect_over_life=[1,3]
alpha=[0.3,1]
color=['#c04080','#20f090']
color_spread='#303030'
end_color='#1020f0'
end_color_spread='#808080'
change=[{of='size',to=[0,20]},{of='alpha',by=[-1,1]},{of='rotation',by=[0,300],period=[0.2,1]}])");
  const std::vector<Particle> all = played.step(100).particles();
  const std::vector<Quad> quads = played.quads();
  ASSERT_EQ(quads.size(), all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Particle& p = all[i];
    EXPECT_NEAR(quads[i].width, p.size, 1e-3);
    EXPECT_NEAR(quads[i].height, p.size * (1 + 2 * p.age / p.lifetime), 1e-3);
    EXPECT_NEAR(quads[i].rotation * 360.0 / 65536, p.rotation, 0.02);
    EXPECT_NEAR(quads[i].color.a, 255 * p.a, 1.01);
    EXPECT_NEAR(quads[i].color.r, 255 * p.r * p.a, 1.6);
    EXPECT_NEAR(quads[i].color.b, 255 * p.b * p.a, 1.6);
  }
}

TEST(Changes, AFlipbookPlayedOnceKeepsItsLastFrame) {
  Played played("burst=1\nsprite={file='smoke',play='once',fps=6}");
  EXPECT_EQ(played.step(15).first().frame, 1U);
  const std::uint32_t last = played.step(600).first().frame;
  EXPECT_GT(last, 1U);
  EXPECT_EQ(played.step(10).first().frame, last);
}

TEST(Changes, OneQuantityHasOneAndARadiusNeedsARoundShape) {
  EXPECT_THROW(emitter_of("burst=1\nchange=[{of='size'},{of='size'}]"), std::runtime_error);
  EXPECT_THROW(emitter_of("burst=1\nchange={of='radius'}"), std::runtime_error);
}

TEST(OverSpeed, SizeAndColourFollowTheRange) {
  Played played(
      "size = 10\ndraw = 'square'\nspeed_range = [100, 300]\nsize_over_speed = [1, 3]\n"
      "color_over_speed = ['#000000', '#c80000']\n"
      "particle = [{ velocity = [0, 50] }, { velocity = [90, 120] }, { velocity = [-900, 0] }]");
  const std::vector<Quad> quads = played.step().quads();
  ASSERT_EQ(quads.size(), 3U);
  const float shares[] = {0, 0.25F, 1};
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_NEAR(quads[i].width, 10 + 20 * shares[i], 1e-3);
    EXPECT_NEAR(quads[i].color.r, 200 * shares[i], 0.6);
  }
}

}  // namespace
}  // namespace mote::test
