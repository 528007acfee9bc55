// Imports Cocos2d's .plist and Starling's .pex, which share Particle Designer's model of an
// emitter.

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "import/formats.hpp"

namespace mote::import {
namespace {

/// How the Cocos2d and Starling runtimes differ.
struct DesignerRules {
  bool y_up = false;
  bool flipped = false;  ///< Cocos2d's yCoordFlipped is -1.
  bool whole_radii = false;
  bool minus_one_is_start = false;  ///< An end size or radius of -1 means "as at the start".
  double min_size = 0;
  double pool = 0;
  double lifespan = 0;
  double rate = 0;  ///< Endless if the pool is refilled at every frame.
  double duration = kEndless;
};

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

Range with_variance(double middle, double variance) {
  return between(middle - variance, middle + variance);
}

class Designer {
 public:
  Designer(const SourceValue& file, const DesignerRules& rules, Emitter& emitter)
      : file_(file), rules_(rules), emitter_(emitter) {}

  void convert_emission() {
    // A particle whose random lifetime is not positive uses up a spawn without being seen.
    const Range life = with_variance(rules_.lifespan, file_["particleLifespanVariance"].number());
    const double seen = life.high <= 0 ? 0 : life.low >= 0 ? 1 : life.high / (life.high - life.low);
    if (rules_.pool < 1) file_["maxParticles"].warn("is under 1, so the effect has no particles");
    if (seen == 0) file_["particleLifespan"].warn("the effect has no particles that live");
    emitter_.lifetime = {std::max(life.low, 0.0), std::max(life.high, 0.0)};
    emitter_.capacity = std::max(rules_.pool, 0.0);
    emitter_.duration = rules_.duration;
    emitter_.rate = std::min(rules_.rate, *emitter_.capacity * kFrameRate) * seen;
    if (rules_.rate >= *emitter_.capacity * kFrameRate) {  // the first frame fills the pool
      emitter_.burst.low = emitter_.burst.high = std::floor(*emitter_.capacity * seen + 0.5);
      if (emitter_.duration < 1 / kFrameRate) {
        emitter_.rate = 0;
        emitter_.duration = kEndless;
      }
    } else {
      emitter_.duration = std::max(emitter_.duration, 1 / kFrameRate);
    }
  }

  void convert_gravity_mode() {
    const double x = rules_.flipped ? -1 : 1;
    const double y = rules_.y_up ? -x : x;
    const double clockwise = rules_.y_up ? -1 : 1;
    const Pair half{file_["sourcePositionVariancex"].number(),
                    file_["sourcePositionVariancey"].number()};
    if (half.x != 0 || half.y != 0) {
      emitter_.shape = {.type = ShapeType::rect,
                        .size = {2 * std::abs(half.x), 2 * std::abs(half.y)}};
    }
    const double reverse = rules_.flipped ? 180 : 0;
    set_directions(emitter_, read_varied("angle") * clockwise + Range{reverse, reverse});
    emitter_.speed = read_varied("speed");
    emitter_.gravity = {file_["gravityx"].number() * x, file_["gravityy"].number() * y};
    emitter_.radial_acceleration = read_varied("radialAcceleration", "radialAccelVariance") * x;
    emitter_.tangential_acceleration =
        read_varied("tangentialAcceleration", "tangentialAccelVariance") * y;
  }

  void convert_radius_mode() {
    const auto whole = [&](const char* key) {
      const double value = file_[key].number();
      return rules_.whole_radii ? std::trunc(value) : value;
    };
    const double clockwise = rules_.y_up && !rules_.flipped ? -1 : 1;
    Range arc = read_varied("angle") * clockwise + Range{180, 180};
    if (arc.high - arc.low >= 360) arc = {0, 360};
    const Range first = with_variance(whole("maxRadius"), file_["maxRadiusVariance"].number());
    emitter_.shape = {.type = ShapeType::ring, .radius = clamped(first, 0, kEndless), .arc = arc};
    emitter_.revolve =
        with_variance(whole("rotatePerSecond"), file_["rotatePerSecondVariance"].number()) *
        clockwise;
    const double end = whole("minRadius");
    if (end == -1 && rules_.minus_one_is_start) return;
    const Range last = with_variance(end, file_["minRadiusVariance"].number());
    if (first.low >= 0 || last.low < 0) return change(Quantity::radius, first, last);
    // A shape's radius cannot be negative, but what it changes to can.
    emitter_.shape.radius = last;
    emitter_.changes.push_back({.of = Quantity::radius, .to = first, .curve = {{0, 1}, {1, 0}}});
  }

  void convert_appearance() {
    const Range size = clamped(read_varied("startParticleSize"), rules_.min_size, kEndless);
    emitter_.size = size;
    if (file_["finishParticleSize"].number() != -1 || !rules_.minus_one_is_start) {
      animate_to(Quantity::size, emitter_.size, emitter_.size_over_life,
                 clamped(read_varied("finishParticleSize"), rules_.min_size, kEndless));
    }
    emitter_.rotation = read_varied("rotationStart");
    change(Quantity::rotation, emitter_.rotation, read_varied("rotationEnd"));

    const Color first = color("startColor");
    const Color last = color("finishColor");
    const Color first_spread = color("startColorVariance");
    const Color last_spread = color("finishColorVariance");
    if (first_spread != Color{}) emitter_.color_spread = first_spread;
    if (last_spread != Color{}) emitter_.end_color_spread = last_spread;
    if (emitter_.color_spread || emitter_.end_color_spread) emitter_.end_color = last;
    if (emitter_.end_color || first == last) {
      emitter_.color = {first};
    } else {
      emitter_.color_over_life = {{0, first}, {1, last}};
    }
    emitter_.alpha = clamped(read_varied("startColorAlpha", "startColorVarianceAlpha"), 0, 1);
    animate_to(Quantity::alpha, emitter_.alpha, emitter_.alpha_over_life,
               clamped(read_varied("finishColorAlpha", "finishColorVarianceAlpha"), 0, 1));
  }

  /// Assumes an opaque background, whose alpha is 1.
  void blend() {
    const auto factor = [&](const char* key, int absent) {
      const auto value = static_cast<int>(file_[key].number(absent));
      return value == kTargetAlpha ? kOne : value;
    };
    const int source = factor("blendFuncSource", kOne);
    int target = factor("blendFuncDestination", kInverseSourceAlpha);
    const bool plain = source == kOne || source == kSourceAlpha;
    const bool is_clear = is_zero(emitter_.alpha) && file_["finishColorAlpha"].number() <= 0 &&
                          file_["finishColorVarianceAlpha"].number() == 0;
    if (source == kOne && target == kInverseSourceAlpha && is_clear && file_["blendFuncSource"]) {
      file_["startColorAlpha"].warn(
          R"(is 0 throughout, so nothing would show; "add" stands in, as for straight colours)");
      target = kOne;
    }
    // Colours are premultiplied only for the default factors, so otherwise only a factor that names
    // the alpha lets it have any effect.
    if (source != kSourceAlpha && source != kInverseSourceAlpha && target != kSourceAlpha &&
        target != kInverseSourceAlpha) {
      emitter_.alpha = {1, 1};
      emitter_.alpha_over_life.clear();
      std::erase_if(emitter_.changes,
                    [](const Change& change) { return change.of == Quantity::alpha; });
    }
    if ((source == kInverseTargetColor && target == kOne) ||
        (plain && target == kInverseSourceColor)) {
      emitter_.blend = BlendMode::screen;
    } else if ((source == kTargetColor && (target == kZero || target == kInverseSourceAlpha)) ||
               (source == kZero && target == kSourceColor)) {
      emitter_.blend = BlendMode::multiply;
    } else {
      const bool adds = target == kOne || target == kTargetColor;
      emitter_.blend = adds ? BlendMode::add : BlendMode::alpha;
      if (plain && (target == kOne || target == kInverseSourceAlpha)) return;
      file_["blendFuncSource"].warn(
          "blending by the factors " + format_number(file_["blendFuncSource"].number()) + " and " +
          format_number(file_["blendFuncDestination"].number()) + " is not carried over; " +
          (adds ? R"("add")" : R"("alpha")") + " stands in");
    }
  }

  void sprite(Textures& textures) {
    const SourceValue named = file_["textureFileName"];
    const SourceValue data = file_["textureImageData"];
    const std::string name(trim(named.text()));
    std::string failure;
    const bool embedded = !trim(data.text()).empty();
    const Texture* texture = name.empty() ? nullptr : textures.find(name, failure);
    if (texture == nullptr && embedded) {
      texture = textures.unpack(name, data);
    } else if (!name.empty()) {
      texture = textures.find(name, named);
    } else if (const std::vector<const Texture*> given = textures.unnamed(); !given.empty()) {
      texture = given[0];
    } else {
      named.warn("the effect names no texture; a soft dot stands in");
    }
    const Pair cell = textures.set_sprite(emitter_, {texture});
    if (rules_.y_up && cell.x != cell.y) emitter_.aspect = 1;  // Cocos2d's particles are square
  }

 private:
  [[nodiscard]] Range read_varied(const std::string& key, std::string variance = "") const {
    if (variance.empty()) variance = key + "Variance";
    return with_variance(file_[key].number(), file_[variance].number());
  }

  [[nodiscard]] Color color(const std::string& key) const {
    const auto channel = [&](const char* name) {
      const double value = file_[key + name].number();
      return key.ends_with("Variance") ? std::abs(value) : value;
    };
    return to_color({channel("Red"), channel("Green"), channel("Blue"), 1});
  }

  void change(Quantity quantity, Range first, Range last) {
    if (is_fixed(first) && is_fixed(last) && first.low == last.low) return;
    emitter_.changes.push_back({.of = quantity, .to = last});
  }

  /// Animates to the end value, with an over-life curve where that is equivalent.
  void animate_to(Quantity quantity, Range& initial, Curve& over_life, Range last) {
    if (is_fixed(initial) && is_fixed(last)) {
      set_over_life(initial, over_life, {1, 1}, {{0, initial.low}, {1, last.low}});
    } else if (is_zero(last)) {
      over_life = {{0, 1}, {1, 0}};
    } else {
      change(quantity, initial, last);
    }
  }

  const SourceValue& file_;
  const DesignerRules& rules_;
  Emitter& emitter_;
};

/// Throws if the file is not a particle effect.
void check_designer(const SourceValue& file, const char* kind) {
  if (file["maxParticles"]) return;
  binding::fail_at({}, "",
                   std::string("is ") + kind + " with no maxParticles, so not a particle effect");
}

/// `file` uses the key names of a .plist.
Emitter& import_designer(const SourceValue& file, const DesignerRules& rules, Draft& draft) {
  Emitter& emitter = draft.add_emitter(file["configName"].text());
  Designer designer(file, rules, emitter);
  designer.convert_emission();
  const SourceValue type = file["emitterType"];
  if (type.number() != 0 && type.number() != 1)
    type.fail("must be 0 (gravity) or 1 (radius), not " + format_number(type.number()));
  type.number() == 0 ? designer.convert_gravity_mode() : designer.convert_radius_mode();
  designer.convert_appearance();
  designer.blend();
  designer.sprite(draft.textures);
  // The position in the editor, and the keys of the other emitter type.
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

}  // namespace

/// Follows cocos2d-x's CCParticleSystem.cpp.
void import_plist(const Node& root, Draft& draft) {
  const SourceValue file = draft.keys(root);
  check_designer(file, "a property list");
  DesignerRules rules{.y_up = true,
                      .flipped = file["yCoordFlipped"].number(1) == -1,
                      .whole_radii = !file["configName"].text().empty(),
                      .minus_one_is_start = true,
                      .pool = std::trunc(file["maxParticles"].number()),
                      .lifespan = file["particleLifespan"].number()};
  rules.rate = rules.lifespan > 0 ? rules.pool / rules.lifespan : kEndless;
  if (const double duration = file["duration"].number(); duration != -1)
    rules.duration = std::max(duration, 0.0);
  Emitter& emitter = import_designer(file, rules, draft);

  if (file["rotationIsDir"].flag() && file["emitterType"].number() == 0) {
    // The direction replaces the initial rotation, but the total turn over the lifetime is kept.
    const auto is_rotation = [](const Change& change) { return change.of == Quantity::rotation; };
    const auto turning = std::find_if(emitter.changes.begin(), emitter.changes.end(), is_rotation);
    if (turning != emitter.changes.end())
      *turning = {.of = Quantity::rotation, .by = *turning->to + emitter.rotation * -1};
    emitter.rotation = rules.flipped ? Range{180, 180} : Range{};
    emitter.align = Align::angle;
  }
  // 0 is "free"; the others follow their node.
  if (file["positionType"].number() != 0) emitter.space = Space::local;
}

/// Follows Starling's PDParticleSystem.as.
void import_pex(const Node& root, Draft& draft) {
  const SourceValue file = draft.keys(root);
  check_designer(file, "a .pex file");
  DesignerRules rules{.min_size = 0.1,
                      .pool = std::min(std::trunc(file["maxParticles"].number()), 16'383.0),
                      .lifespan = std::max(file["particleLifespan"].number(), 0.01)};
  rules.rate = std::max(rules.pool - 1, 1.0) / rules.lifespan;
  // Starling stores the duration for the game to pass to start().
  if (const double duration = file["duration"].number(); duration > 0) rules.duration = duration;
  import_designer(file, rules, draft);
}

}  // namespace mote::import
