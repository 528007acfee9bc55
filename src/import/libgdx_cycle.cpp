// A libGDX emitter waits, emits for its duration, and begins again if it is continuous. It draws
// its random values once in each such cycle, and some follow curves over it. These become
// keyframes.

#include "import/libgdx_cycle.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "import/keyframes.hpp"

namespace mote::import {
namespace {

constexpr double kMillisecond = 0.001;
constexpr std::size_t kMaxCycles = 16;  // that draw values of their own, before those repeat
constexpr std::size_t kMaxTimes = 100;  // of keyframes within a cycle
constexpr int kSteppedFrames = 12;      // a cycle of up to this many follows its curves by frames
constexpr int kTimerPieces = 10;

enum Stream : int {
  kDelay,
  kDuration,
  kRate,
  kLife = kRate + 2,
  kWidth = kLife + 2,
  kHeight = kWidth + 2
};

/// The value at a fraction of a cycle, from that cycle's draws.
double value_in(const ScaledValue& value, int cycle, int stream, double t) {
  const double fraction = value_at(value.curve, t);
  return mix(value.low, cycle_draw(cycle, stream)) * (value.relative ? 1 : 1 - fraction) +
         mix(value.high, cycle_draw(cycle, stream + 1)) * fraction;
}

class Cycle {
 public:
  Cycle(const SourceValue& file, Draft& draft, std::size_t emitter)
      : file_(file), draft_(draft), index_(emitter) {}

  void run() {
    if (const ScaledValue offset(file_["Life Offset"]);
        !is_zero(offset.low) || !is_zero(offset.high)) {
      offset.section.warn("is not carried over");
    }
    const Range peak = rate_.at(value_range(rate_.curve).high);
    // A burst is the only count that a scene draws anew each time that it plays.
    const bool needs_timer = !continuous_ && peak.high - peak.low > 0.1 * peak.high &&
                             peak.high * length_of(0) >= 1 && minimum_ < 1 &&
                             has_room_for_timer(draft_, kTimerPieces);
    bool complete = true;
    const std::vector<Pose> poses = all_poses(needs_timer);
    double repeat = kEndless;
    if (continuous_) repeat = poses.back().time;
    Emitter& e = emitter() = animated(poses, repeat, complete);
    e.delay = delay_of(0);
    if (!continuous_) e.duration = length_of(0);
    e.capacity = maximum_;
    e.burst.low = e.burst.high = std::max(minimum_, 1.0);  // one always spawns at the very start
    if (needs_timer) return add_random_count();
    if (minimum_ >= 1) top_up(e, poses);
  }

 private:
  [[nodiscard]] Emitter& emitter() const { return draft_.effect.emitters[index_]; }

  [[nodiscard]] double delay_of(int cycle) const {
    return std::max(mix(delay_.low, cycle_draw(cycle, kDelay)), 0.0);
  }

  [[nodiscard]] double duration_of(int cycle) const {
    return std::max(mix(duration_.low, cycle_draw(cycle, kDuration)), kMillisecond);
  }

  [[nodiscard]] double frames_of(int cycle) const {
    return std::ceil(duration_of(cycle) * kFrameRate - 1e-6);
  }

  /// It emits for whole frames, counted in whole milliseconds. To begin again takes a frame more.
  [[nodiscard]] double length_of(int cycle) const {
    if (continuous_) return duration_of(cycle) + 1 / kFrameRate;
    return std::floor(frames_of(cycle) / kFrameRate / kMillisecond + 1e-6) * kMillisecond;
  }

  [[nodiscard]] Emitter pose_at(int cycle, double t) const {
    Emitter e{.name = emitter().name};
    e.rate = std::max(value_in(rate_, cycle, kRate, t), 0.0);
    if (!rate_.changes()) e.rate = std::floor(e.rate);
    const double shared = value_in(life_, cycle, kLife, t);
    const Range life = independent_ ? life_.at(value_at(life_.curve, t)) : Range{shared, shared};
    e.lifetime = {std::max(life.low, 0.0), std::max(life.high, 0.0)};
    set_shape(e, {value_in(width_, cycle, kWidth, t), value_in(height_, cycle, kHeight, t)});
    return e;
  }

  void set_shape(Emitter& e, Pair size) const {
    e.position = {midpoint(x_.low), midpoint(y_.low)};
    const Pair jitter{x_.low.high - x_.low.low, y_.low.high - y_.low.low};
    const SourceValue shape = file_["Spawn Shape"];
    const std::string type = lower_case(shape["shape"].text("point"));
    const bool edges = shape["edges"].flag();
    const std::string side = lower_case(shape["side"].text());
    const auto is_flat = [](const ScaledValue& v) { return is_zero(v.low) && is_zero(v.high); };
    if (type == "point" || (is_flat(width_) && is_flat(height_)) ||
        (type == "ellipse" && (is_flat(width_) || is_flat(height_)))) {
      if (!is_zero(jitter)) e.shape = {.type = ShapeType::rect, .size = jitter};
      return;
    }
    if (type == "square") {  // a wider one has the same variance
      e.shape = {.type = ShapeType::rect,
                 .size = {length({size.x, jitter.x}), length({size.y, jitter.y})}};
      return;
    }
    if (!is_zero(jitter)) {
      (jitter.x != 0 ? x_ : y_)
          .section.warn("a range on top of a shape is not carried over; its mean stands in");
    }
    if (type == "line") {
      e.shape = {.type = ShapeType::line, .size = {size.x, -size.y}};
      e.position = e.position + e.shape.size * 0.5;
    } else if (type == "ellipse") {
      const double radius = std::abs(size.x) / 2;
      const double aspect = std::abs(radius > 0 ? size.y / size.x : aspect_of_peaks());
      e.shape = {.type = edges ? ShapeType::ring : ShapeType::circle,
                 .radius = {radius, radius},
                 .aspect = aspect};
      if (edges && side == "top") e.shape.arc = {0, 179};
      if (edges && side == "bottom") e.shape.arc = {-179, 0};
    } else {
      shape["shape"].fail("must be point, line, square or ellipse, not " + quote(type));
    }
  }

  [[nodiscard]] double aspect_of_peaks() const {
    return value_range(height_.means()).high / std::max(value_range(width_.means()).high, 1e-6);
  }

  /// The fractions of a cycle at which any curve bends.
  [[nodiscard]] std::vector<double> bends() const {
    std::set<double> times{0, 1};
    for (const ScaledValue* value : {&rate_, &life_, &width_, &height_}) {
      if (!value->changes()) continue;
      for (const Stop<double>& stop : value->curve) times.insert(stop.t);
    }
    std::vector<double> sorted(times.begin(), times.end());
    if (sorted.size() <= kMaxTimes) return sorted;
    sorted.resize(kMaxTimes);
    for (std::size_t i = 0; i < kMaxTimes; ++i)
      sorted[i] = static_cast<double>(i) / (kMaxTimes - 1);
    return sorted;
  }

  /// Each frame takes the values of its end, which only shows in a short cycle.
  void add_cycle(int cycle, double start, std::vector<Pose>& poses) const {
    const double length = length_of(cycle);
    const double frames = frames_of(cycle);
    if (frames > kSteppedFrames) {
      for (const double t : times_) poses.push_back({start + t * length, pose_at(cycle, t)});
      return;
    }
    for (int frame = 1; frame <= frames; ++frame) {
      const Emitter pose = pose_at(cycle, frame / kFrameRate / duration_of(cycle));
      poses.push_back({start + (frame - 1) / frames * length, pose});
      poses.push_back({start + frame / frames * length, pose});
    }
  }

  [[nodiscard]] std::vector<Pose> all_poses(bool without_rate) const {
    const bool is_random = rate_.is_random() || (life_.is_random() && !independent_) ||
                           width_.is_random() || height_.is_random() || !is_fixed(delay_.low) ||
                           (!is_fixed(duration_.low) && (times_.size() > 2 || delay_.low.high > 0));
    const std::size_t each = std::max(times_.size(), std::size_t{2} * kSteppedFrames) + 2;
    const std::size_t cycles = continuous_ && is_random ? kMaxCycles : 1;
    std::vector<Pose> poses;
    for (std::size_t i = 0; i < cycles && poses.size() + each <= limits::kStops; ++i) {
      const auto cycle = static_cast<int>(i);
      const double last = poses.empty() ? 0 : poses.back().time;
      if (continuous_ && delay_of(cycle) > 0) {
        Emitter idle = pose_at(cycle, 0);
        idle.rate = 0;
        poses.push_back({last, idle});
        poses.push_back({last + delay_of(cycle), idle});
      }
      add_cycle(cycle, last + delay_of(cycle), poses);
    }
    for (Pose& pose : poses) pose.emitter.rate = without_rate ? 0 : pose.emitter.rate;
    return poses;
  }

  /// The timer's burst has the range of the whole cycle's count, and the delays spread it out.
  void add_random_count() const {
    const int pieces = rate_.changes() ? kTimerPieces : 1;
    const double length = length_of(0);
    std::vector<Spawn> spawns;
    Range count;
    for (int i = 0; i < pieces; ++i) {
      const double t = std::max((i + 0.5) / pieces, 1 / frames_of(0));
      const Range births = rate_.at(value_at(rate_.curve, t)) * (length / pieces);
      if (midpoint(births) <= 0) continue;
      count = count + births;
      spawns.push_back(
          {.chance = midpoint(births), .delay = Range{i + 0.0, i + 1.0} * (length / pieces)});
    }
    if (spawns.empty()) return;
    for (Spawn& spawn : spawns) spawn.chance /= midpoint(count);
    Emitter& timer = add_timer(draft_, index_, std::move(spawns));
    timer.burst = {std::max(std::floor(count.low), 0.0), std::floor(count.high)};
  }

  /// While it emits, libGDX replaces the dead at once if fewer than its minimum are left.
  void top_up(Emitter& e, const std::vector<Pose>& poses) const {
    double rate = 0;
    Range life = poses[0].emitter.lifetime;
    for (const Pose& pose : poses) {
      rate += pose.emitter.rate / static_cast<double>(poses.size());
      life = {std::min(life.low, pose.emitter.lifetime.low),
              std::max(life.high, pose.emitter.lifetime.high)};
    }
    const double by_rate = rate * midpoint(life);
    if (by_rate >= minimum_ || e.duration <= life.low || life.high <= 0) return;
    const bool pauses = continuous_ && delay_.low.high > 0;
    if (is_fixed(life) && continuous_ && !pauses && minimum_ < maximum_) {
      // Those of the first burst die together, and so do the ones that replace them.
      const double later = std::max(std::floor(minimum_ - by_rate + 0.5), 1.0);
      e.repeat = std::max(life.low, 1 / kFrameRate);
      if (later == minimum_) return;
      e.drivers.animations.push_back(
          {.of = "burst",
           .keys = {{0, {{minimum_}, {minimum_}}}, {e.repeat / 2, {{later}, {later}}}},
           .ease = Ease::step});
      return;
    }
    if (by_rate >= 1 && minimum_ < maximum_) {
      file_["Count"]["min"].warn("topping up is not carried over; a steady number stands in");
    }
    e.capacity = minimum_;
    e.rate = minimum_ * kFrameRate;
    for (Animation& animation : e.drivers.animations) {
      if (animation.of != "rate") continue;
      for (Keyframe& key : animation.keys)
        key.value[0].number = key.value[0].number > 0 || !pauses ? e.rate : 0;
    }
  }

  const SourceValue& file_;
  Draft& draft_;
  const std::size_t index_;
  const ScaledValue delay_{file_["Delay"], kMillisecond};
  const ScaledValue duration_{file_["Duration"], kMillisecond};
  const ScaledValue rate_{file_["Emission"]};
  const ScaledValue life_{file_["Life"], kMillisecond};
  const ScaledValue width_{file_["Spawn Width"]};
  const ScaledValue height_{file_["Spawn Height"]};
  const ScaledValue x_{file_["X Offset"]};
  const ScaledValue y_{file_["Y Offset"], -1};
  const bool continuous_ = file_["Options"]["continuous"].flag();
  const bool independent_ = life_.section["independent"].flag();
  const double maximum_ = std::floor(file_["Count"]["max"].number(4));
  const double minimum_ = std::min(std::floor(file_["Count"]["min"].number()), maximum_);
  const std::vector<double> times_ = bends();
};

}  // namespace

std::vector<double> read_counted(const SourceValue& section, const std::string& key) {
  std::vector<double> values = section[key].numbers();
  const auto size = static_cast<double>(values.size());
  if (const SourceValue count = section[key + "Count"]; count.number(size) != size) {
    count.fail("is " + format_number(count.number()) + ", but " + format_number(size) +
               " values follow");
  }
  return values;
}

ScaledValue::ScaledValue(SourceValue keys, double unit) : section(std::move(keys)) {
  active = section && section["active"].flag(true);
  section.skip({"independent"});
  low = between(section["lowMin"].number(), section["lowMax"].number()) * unit;
  high = between(section["highMin"].number(), section["highMax"].number()) * unit;
  relative = section["relative"].flag();
  const std::vector<double> values = read_counted(section, "scaling");
  const std::vector<double> times = read_counted(section, "timeline");
  for (std::size_t i = 0; i < std::min(values.size(), times.size()); ++i)
    curve.push_back({times[i], values[i]});
  timed = curve.size() > 1;
  curve = curve.empty() ? Curve{{0, 1}} : simplified(curve);
  if (!active) low = high = {};
}

Curve ScaledValue::means() const {
  Curve values = curve;
  for (Stop<double>& stop : values) stop.value = midpoint(at(stop.value));
  return values;
}

void convert_libgdx_cycle(const SourceValue& file, std::size_t emitter, Draft& draft) {
  Cycle(file, draft, emitter).run();
}

}  // namespace mote::import
