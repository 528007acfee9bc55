#include <algorithm>
#include <numbers>

#include "mote/film.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

double distance_to_ribbon(const std::vector<Quad>& ribbon, double x, double y) {
  double nearest = 1e30;
  for (std::size_t i = 1; i < ribbon.size(); ++i) {
    const Quad& from = ribbon[i - 1];
    const double dx = ribbon[i].x - from.x;
    const double dy = ribbon[i].y - from.y;
    const double along =
        ((x - from.x) * dx + (y - from.y) * dy) / std::max(dx * dx + dy * dy, 1e-30);
    const double t = std::clamp(along, 0.0, 1.0);
    nearest = std::min(nearest, std::hypot(from.x + dx * t - x, from.y + dy * t - y));
  }
  return nearest;
}

/// The cross-sections of each ribbon.
std::vector<std::vector<Quad>> ribbons_of(const Played& played, float zoom = 1) {
  std::vector<std::vector<Quad>> ribbons(1);
  for (const Quad& quad : quads_of(played.world, {.zoom = zoom})) {
    if (quad.figure == Figure::ribbon || quad.figure == Figure::ribbon_end) {
      ribbons.back().push_back(quad);
    }
    if (quad.figure == Figure::ribbon_end) ribbons.emplace_back();
  }
  ribbons.pop_back();
  return ribbons;
}

TEST(Trails, ReachBackByTheirLengthAtAnyTimeButNotPastTheBirth) {
  for (const double length : {0.01, 0.2, 0.5, 3.0}) {
    Played played("burst = 1\nspeed = 100\nsize = 10\ntrail = { width = 0.5, length = " +
                  std::to_string(length) + ", color_over_length = ['red', '#0000ff00'] }");
    for (double time = 0.013; time < 4; time += 0.0371) {
      played.world.advance_to(time);
      const std::vector<Quad> ribbon = ribbons_of(played).at(0);
      const double reach = 100 * std::min(length, time);
      ASSERT_NEAR(ribbon.front().x, 100 * time, 0.01);
      ASSERT_NEAR(ribbon.back().x, 100 * time - reach, 0.01) << length << " s, at " << time;
      for (const Quad& section : ribbon) {
        const double left = 1 - (100 * time - section.x) / reach;
        ASSERT_NEAR(section.width, 5 * left, 0.06);
        ASSERT_NEAR(section.color.a, 255 * left, 3);
        ASSERT_EQ(section.rotation, 32768);
      }
    }
  }
}

TEST(Trails, FollowACurvedPath) {
  Played played("burst = 1\nspeed = 100\ngravity = [0, 200]\ntrail.length = 0.5");
  const std::vector<Quad> ribbon = ribbons_of(played.step(100)).at(0);
  for (const Quad& section : ribbon) {
    const double time = section.x / 100;
    EXPECT_NEAR(section.y, 100 * time * (time + 1. / 60), 0.07);
  }
}

TEST(Trails, OutliveTheirParticleAndThenEndAltogether) {
  for (const char* death : {"lifetime = 1",
                            "spawn = { on = 'alive', rate = 1, count = 0, kill = true, "
                            "emitter = 'emitter0' }"}) {
    Played played(std::string("burst = 1\nspeed = 100\ntrail.length = 0.5\n") + death);
    Film film(played.effect.canvas(), {.transparent = true});
    const auto is_blank = [&](double time) {
      const Picture picture = film.shoot(played.world, time);
      return std::all_of(picture.pixels.begin(), picture.pixels.end(), [](Color pixel) {
        return pixel == Color{0, 0, 0, 0};
      });
    };
    EXPECT_FALSE(is_blank(1.305));
    EXPECT_EQ(played.counts().alive, 0U);
    EXPECT_TRUE(played.world.playing(played.instance));
    EXPECT_NEAR(ribbons_of(played).at(0).front().x, 100, 0.01);
    EXPECT_NEAR(ribbons_of(played).at(0).back().x, 80.5, 0.01);
    EXPECT_TRUE(is_blank(1.5));
    EXPECT_FALSE(played.step(2).world.playing(played.instance));
  }
}

TEST(Trails, BelongToAParticleAndNotToASlotOrTheOtherSideOfAWrap) {
  Played played(effect_of(R"(bounds = { size = [1000, 200], edge = "wrap" }
    [[emitter]]
    shape = { type = "line", size = [1000, 0] }
    rate = 900
    lifetime = [0.02, 2]
    velocity = [0, 300]
    trail.length = 0.25)"));
  for (int frame = 0; frame < 40; ++frame) {
    played.world.update(0.07);
    for (const std::vector<Quad>& ribbon : ribbons_of(played)) {
      for (const Quad& section : ribbon) {
        ASSERT_EQ(section.x, ribbon[0].x);
        ASSERT_NEAR(ribbon[0].y - section.y, 37.5, 37.51);
      }
    }
  }
  // Each has its ribbon for its life and a quarter of a second more.
  EXPECT_NEAR(static_cast<double>(ribbons_of(played).size()), 900 * 1.27, 60);
}

TEST(Trails, AStraightOneHasTwoSections) {
  Played played("burst = 1\nvelocity = [300, 120]\nsize = 6\ntrail.length = 1");
  EXPECT_EQ(ribbons_of(played.step(100)).at(0).size(), 2U);
}

TEST(Trails, StayWithinHalfAPixelOfAParabolaAtAnyZoom) {
  for (const float zoom : {0.3F, 1.F, 8.F}) {
    for (const double gravity : {5.0, 60.0, 900.0}) {
      Played played("burst = 1\nspeed = 400\nsize = 20\ntrail.length = 1\ngravity = [0, " +
                    std::to_string(gravity) + "]");
      const std::vector<Quad> ribbon = ribbons_of(played.step(90), zoom).at(0);
      for (double time = 0.5; time < 1.5; time += 0.004) {
        const double y = gravity / 2 * time * (time + 1. / 60);
        ASSERT_LT(distance_to_ribbon(ribbon, 400 * time, y) * zoom, 0.5)
            << "gravity " << gravity << ", zoom " << zoom << ", at " << time;
      }
    }
  }
}

TEST(Trails, AFastOrbitIsACircle) {
  Played played(effect_of(R"(step_rate = 5000
    [[emitter]]
    shape = { type = "ring", radius = 150, arc = [0, 0] }
    burst = 1
    revolve = 1500
    size = 8
    trail = { length = 1, width_over_length = 1 })"));
  for (const double time : {0.3, 1.0, 1.2345}) {
    played.world.advance_to(time);
    const std::vector<Quad> ribbon = ribbons_of(played).at(0);
    for (const Quad& section : ribbon) ASSERT_NEAR(std::hypot(section.x, section.y), 150, 0.1);
    for (double angle = 0; angle < 2 * std::numbers::pi; angle += 0.01) {
      ASSERT_LT(distance_to_ribbon(ribbon, 150 * std::cos(angle), 150 * std::sin(angle)), 0.3);
    }
  }
}

TEST(Trails, ABounceIsASharpVThatTouchesTheFloor) {
  const std::string ball = R"([[emitter]]
    position = [-180, -180]
    burst = 1
    velocity = [700, 1500]
    size = 30
    trail = { length = 0.8, width_over_length = 1 }
  )";
  for (const char* floor :
       {"[[collider]]\nposition = [0, 170]\nshape.size = [4000, 0]\nrestitution = 1",
        "[bounds]\nsize = [4000, 400]\nedge = 'bounce'\nrestitution = 1"}) {
    const double lowest = floor[1] == '[' ? 155 : 185;
    Played played(effect_of(ball + floor));
    played.world.advance_to(0.42);
    const std::vector<Quad> ribbon = ribbons_of(played).at(0);
    const double corner = -180 + (lowest + 180) * 700 / 1500;
    EXPECT_LT(distance_to_ribbon(ribbon, corner, lowest), 0.05) << floor;
    for (const Quad& section : ribbon) {
      EXPECT_NEAR(section.y, lowest - std::abs(section.x - corner) * 1500 / 700, 0.1) << floor;
    }
  }
}

TEST(Trails, APointedHeadStaysPointedAfterDeath) {
  Played played(R"(burst = 1
    lifetime = 0.5
    speed = 600
    size = 40
    trail = { length = 0.4, width_over_length = [0, 1, 0] })");
  played.world.advance_to(0.65);
  const std::vector<Quad> ribbon = ribbons_of(played).at(0);
  EXPECT_EQ(ribbon.front().width, 0);
  EXPECT_NEAR(ribbon.back().width, 0, 1e-3);
  EXPECT_GT(ribbon[ribbon.size() / 2].width, 15);
}

TEST(Trails, KeepTheStopsOfTheirCurvesAndFollowAParticleThatSlows) {
  Played played(R"(burst = 1
    speed = 600
    drag = 0.95
    size = 20
    trail = { length = 0.5, width_over_length = [0, 1, 0] })");
  const std::vector<Quad> ribbon = ribbons_of(played.step(40)).at(0);
  for (int step = 10; step <= 40; ++step) {
    const double x = 10 * 0.95 * (1 - std::pow(0.95, step)) / 0.05;
    const auto next = std::find_if(ribbon.begin() + 1, ribbon.end() - 1,
                                   [&](const Quad& section) { return section.x <= x; });
    const double share = (x - next->x) / (next[-1].x - next->x);
    const double width = next->width + (next[-1].width - next->width) * share;
    EXPECT_NEAR(width, 20 * (1 - std::abs(step - 25) / 15.0), step > 23 && step < 27 ? 2 : 20. / 32)
        << step;
  }
}

}  // namespace
}  // namespace mote::test
