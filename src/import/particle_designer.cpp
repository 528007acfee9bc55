#include "import/particle_designer.hpp"

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"

namespace mote::import {
namespace {

// OpenGL's blend factors.
enum Factor : int {
  kZero = 0,
  kOne = 1,
  kSourceColor = 768,
  kInverseSourceColor = 769,
  kSourceAlpha = 770,
  kInverseSourceAlpha = 771,
  kTargetAlpha = 772,
  kTargetColor = 774,
  kInverseTargetColor = 775,
};

Range about(double middle, double variance) {
  return between(middle - variance, middle + variance);
}

class Designer {
 public:
  Designer(const Keys& file, const DesignerRules& rules, Emitter& emitter)
      : file_(file), rules_(rules), e_(emitter) {}

  void births() {
    // A particle that draws no lifetime uses up its turn unseen.
    const Range life = about(rules_.lifespan, file_["particleLifespanVariance"].number());
    const double seen = life.high <= 0 ? 0 : life.low >= 0 ? 1 : life.high / (life.high - life.low);
    if (seen == 0 || rules_.pool < 1)
      file_["particleLifespan"].warn("the effect has no particles that live");
    e_.lifetime = {std::max(life.low, 0.0), std::max(life.high, 0.0)};
    e_.capacity = std::max(rules_.pool, 0.0);
    e_.duration = rules_.duration;
    e_.rate = std::min(rules_.rate, *e_.capacity * kFrameRate) * seen;
    if (rules_.rate >= *e_.capacity * kFrameRate) {  // the first frame fills the pool
      e_.burst.low = e_.burst.high = std::floor(*e_.capacity * seen + 0.5);
      if (e_.duration < 1 / kFrameRate) {
        e_.rate = 0;
        e_.duration = kEndless;
      }
    } else {
      e_.duration = std::max(e_.duration, 1 / kFrameRate);
    }
  }

  void fly() {
    const double x = rules_.flipped ? -1 : 1;
    const double y = rules_.y_up ? -x : x;
    const double clockwise = rules_.y_up ? -1 : 1;
    const Pair half{file_["sourcePositionVariancex"].number(),
                    file_["sourcePositionVariancey"].number()};
    if (half.x != 0 || half.y != 0) {
      e_.shape = {.type = ShapeType::rect, .size = {2 * std::abs(half.x), 2 * std::abs(half.y)}};
    }
    const double reverse = rules_.flipped ? 180 : 0;
    set_directions(e_, varied("angle") * clockwise + Range{reverse, reverse});
    e_.speed = varied("speed");
    e_.gravity = {file_["gravityx"].number() * x, file_["gravityy"].number() * y};
    e_.radial_acceleration = varied("radialAcceleration", "radialAccelVariance") * x;
    e_.tangential_acceleration = varied("tangentialAcceleration", "tangentialAccelVariance") * y;
  }

  void circle() {
    const auto whole = [&](const char* key) {
      const double value = file_[key].number();
      return rules_.whole_radii ? std::trunc(value) : value;
    };
    const double clockwise = rules_.y_up && !rules_.flipped ? -1 : 1;
    Range arc = varied("angle") * clockwise + Range{180, 180};
    if (arc.high - arc.low >= 360) arc = {0, 360};
    const Range first = about(whole("maxRadius"), file_["maxRadiusVariance"].number());
    e_.shape = {.type = ShapeType::ring, .radius = clamped(first, 0, kEndless), .arc = arc};
    e_.revolve =
        about(whole("rotatePerSecond"), file_["rotatePerSecondVariance"].number()) * clockwise;
    const double end = whole("minRadius");
    if (end == -1 && rules_.keeps_on_minus_one) return;
    const Range last = about(end, file_["minRadiusVariance"].number());
    if (first.low >= 0 || last.low < 0) return change(Quantity::radius, first, last);
    // A shape's radius cannot be negative, but what it changes to can.
    e_.shape.radius = last;
    e_.changes.push_back({.of = Quantity::radius, .to = first, .curve = {{0, 1}, {1, 0}}});
  }

  void looks() {
    const Range size = clamped(varied("startParticleSize"), rules_.least_size, kEndless);
    e_.size = size;
    if (file_["finishParticleSize"].number() != -1 || !rules_.keeps_on_minus_one) {
      go(Quantity::size, e_.size, e_.size_over_life,
         clamped(varied("finishParticleSize"), rules_.least_size, kEndless));
    }
    e_.rotation = varied("rotationStart");
    change(Quantity::rotation, e_.rotation, varied("rotationEnd"));

    const Color first = color("startColor");
    const Color last = color("finishColor");
    const Color first_spread = color("startColorVariance");
    const Color last_spread = color("finishColorVariance");
    if (first_spread != Color{}) e_.color_spread = first_spread;
    if (last_spread != Color{}) e_.end_color_spread = last_spread;
    if (e_.color_spread || e_.end_color_spread) e_.end_color = last;
    if (e_.end_color || first == last) {
      e_.color = {first};
    } else {
      e_.color_over_life = {{0, first}, {1, last}};
    }
    e_.alpha = clamped(varied("startColorAlpha", "startColorVarianceAlpha"), 0, 1);
    go(Quantity::alpha, e_.alpha, e_.alpha_over_life,
       clamped(varied("finishColorAlpha", "finishColorVarianceAlpha"), 0, 1));
  }

  /// Over an opaque background, whose alpha is 1.
  void blend() {
    const auto factor = [&](const char* key, int absent) {
      const auto value = static_cast<int>(file_[key].number(absent));
      return value == kTargetAlpha ? kOne : value;
    };
    const int source = factor("blendFuncSource", kOne);
    const int target = factor("blendFuncDestination", kInverseSourceAlpha);
    const bool plain = source == kOne || source == kSourceAlpha;
    if ((source == kInverseTargetColor && target == kOne) ||
        (plain && target == kInverseSourceColor)) {
      e_.blend = BlendMode::screen;
    } else if ((source == kTargetColor && (target == kZero || target == kInverseSourceAlpha)) ||
               (source == kZero && target == kSourceColor)) {
      e_.blend = BlendMode::multiply;
    } else {
      const bool adds = target == kOne || target == kTargetColor;
      e_.blend = adds ? BlendMode::add : BlendMode::alpha;
      if (plain && (target == kOne || target == kInverseSourceAlpha)) return;
      file_["blendFuncSource"].warn(
          "blending by the factors " + format_number(file_["blendFuncSource"].number()) + " and " +
          format_number(file_["blendFuncDestination"].number()) + " is not carried over; " +
          (adds ? R"("add")" : R"("alpha")") + " stands in");
    }
  }

  void sprite(Textures& textures) {
    const Keys named = file_["textureFileName"];
    const Keys data = file_["textureImageData"];
    const std::string name(trim(named.text()));
    std::string why_not;
    const Texture* texture = name.empty() ? nullptr : textures.find(name, why_not);
    if (texture == nullptr && !trim(data.text()).empty()) {
      texture = textures.unpack(name, data);
    } else if (name.empty()) {
      named.warn("the effect names no texture; a soft dot stands in");
    } else {
      textures.find(name, named);
    }
    const Pair cell = textures.set_sprite(e_, {texture});
    if (rules_.y_up && cell.x != cell.y) e_.aspect = 1;  // Cocos2d's particles are square
  }

 private:
  [[nodiscard]] Range varied(const std::string& key, std::string variance = "") const {
    if (variance.empty()) variance = key + "Variance";
    return about(file_[key].number(), file_[variance].number());
  }

  [[nodiscard]] Color color(const std::string& key) const {
    const auto channel = [&](const char* name) {
      const double value = file_[key + name].number();
      return key.ends_with("Variance") ? std::abs(value) : value;
    };
    return color_of({channel("Red"), channel("Green"), channel("Blue"), 1});
  }

  void change(Quantity quantity, Range first, Range last) {
    if (is_fixed(first) && is_fixed(last) && first.low == last.low) return;
    e_.changes.push_back({.of = quantity, .to = last});
  }

  /// By a curve where that is the same thing.
  void go(Quantity quantity, Range& at_birth, Curve& over_life, Range last) {
    if (is_fixed(at_birth) && is_fixed(last)) {
      set_over_life(at_birth, over_life, {1, 1}, {{0, at_birth.low}, {1, last.low}});
    } else if (is_zero(last)) {
      over_life = {{0, 1}, {1, 0}};
    } else {
      change(quantity, at_birth, last);
    }
  }

  const Keys& file_;
  const DesignerRules& rules_;
  Emitter& e_;
};

}  // namespace

void check_designer(const Keys& file, const char* kind) {
  if (file["maxParticles"]) return;
  binding::fail_at({}, "",
                   std::string("is ") + kind + " with no maxParticles, so not a particle effect");
}

Emitter& import_designer(const Keys& file, const DesignerRules& rules, Draft& draft) {
  Emitter& emitter = draft.add_emitter(file["configName"].text());
  Designer designer(file, rules, emitter);
  designer.births();
  const Keys type = file["emitterType"];
  if (type.number() != 0 && type.number() != 1)
    type.fail("must be 0 (gravity) or 1 (radius), not " + format_number(type.number()));
  type.number() == 0 ? designer.fly() : designer.circle();
  designer.looks();
  designer.blend();
  designer.sprite(draft.textures);
  // Where the effect stood in the editor, and what belongs to the other type of emitter.
  file.skip({"sourcePositionx",
             "sourcePositiony",
             "sourcePositionVariancex",
             "sourcePositionVariancey",
             "speed",
             "speedVariance",
             "gravityx",
             "gravityy",
             "radialAcceleration",
             "radialAccelVariance",
             "tangentialAcceleration",
             "tangentialAccelVariance",
             "maxRadius",
             "maxRadiusVariance",
             "minRadius",
             "minRadiusVariance",
             "rotatePerSecond",
             "rotatePerSecondVariance",
             "yCoordFlipped",
             "absolutePosition"});
  return emitter;
}

}  // namespace mote::import
