#include "effect/track.hpp"

namespace mote {
namespace {

struct ComponentLister {
  std::vector<Component>& found;

  void operator()(double* number) const { found.push_back({number}); }
  void operator()(Chance* chance) const { (*this)(&chance->value); }
  void operator()(Pair* pair) const { each(&pair->x, &pair->y); }
  void operator()(Range* range) const { each(&range->low, &range->high); }
  void operator()(RangePair* pair) const { each(&pair->x, &pair->y); }
  void operator()(Palette* palette) const { items(*palette); }
  void operator()(Points* points) const { items(*points); }

  void operator()(Color* color) const {
    for (std::uint8_t* channel : {&color->r, &color->g, &color->b, &color->a}) {
      found.push_back({nullptr, channel});
    }
  }

  template <class Value>
  void operator()(std::vector<Stop<Value>>* stops) const {
    for (Stop<Value>& stop : *stops) (*this)(&stop.value);
  }

  template <class T>
  void operator()(std::optional<T>* value) const {
    if (*value) (*this)(&**value);
  }

  /// No other type can be driven.
  template <class Other>
  void operator()(Other /*slot*/) const {}

  template <class T>
  void each(T* first, T* second) const {
    (*this)(first);
    (*this)(second);
  }

  template <class T>
  void items(std::vector<T>& list) const {
    for (T& item : list) (*this)(&item);
  }
};

bool holds_list(const Key& key) {
  return std::holds_alternative<std::vector<Spawn>*>(key.slot) ||
         std::holds_alternative<std::vector<Change>*>(key.slot);
}

/// Placed particles and animations hold nothing that can be driven, and there may be very many.
bool may_hold_drivable(const Key& key) {
  return !std::holds_alternative<std::vector<PlacedParticle>*>(key.slot) && key.name != kAnimateKey;
}

/// The start of the paths of the keys in one of this key's tables.
std::string table_prefix(const Key& key, std::size_t table) {
  return std::string(key.name) + (holds_list(key) ? '.' + std::to_string(table) : "") + '.';
}

}  // namespace

std::vector<Component> components_of(const Key& key) {
  std::vector<Component> found;
  std::visit(ComponentLister{found}, key.slot);
  return found;
}

bool holds_ranges(const Key& key) {
  return std::holds_alternative<Range*>(key.slot) || std::holds_alternative<RangePair*>(key.slot) ||
         std::holds_alternative<std::optional<Range>*>(key.slot);
}

bool is_curve(const Key& key) {
  return std::holds_alternative<Curve*>(key.slot) || std::holds_alternative<Gradient*>(key.slot);
}

std::optional<Key> find_key_at(const std::vector<Key>& keys, std::string_view path) {
  const Key* const key = find_key(keys, path.substr(0, path.find('.')));
  if (key == nullptr) return std::nullopt;
  if (key->name == path) return *key;
  for (std::size_t i = 0; may_hold_drivable(*key) && i < table_count(*key); ++i) {
    const std::string prefix = table_prefix(*key, i);
    if (path.starts_with(prefix))
      return find_key_at(table_keys(*key, i), path.substr(prefix.size()));
  }
  return std::nullopt;
}

std::vector<std::string> drivable_paths(const std::vector<Key>& keys) {
  std::vector<std::string> paths;
  for (const Key& key : keys) {
    if (key.limits.drive != Drive::none) paths.emplace_back(key.name);
    for (std::size_t i = 0; may_hold_drivable(key) && i < table_count(key); ++i) {
      for (const std::string& inner : drivable_paths(table_keys(key, i))) {
        paths.push_back(table_prefix(key, i) + inner);
      }
    }
  }
  return paths;
}

Track::Track(const Animation& animation, const Key& key, const Parameters& parameters, double slack)
    : keys_(animation.keys),
      repeat_(animation.repeat),
      slack_(slack),
      low_(key.limits.low + (key.limits.above_low ? 1e-9 : 0)),
      high_(key.limits.high),
      whole_(key.limits.whole) {
  for (Keyframe& keyframe : keys_) keyframe.ease = keyframe.ease.value_or(animation.ease);
  if (const Parameter* const over = find_parameter(parameters, animation.over)) {
    over_ = static_cast<int>(first_component(parameters, *over));
    slack_ = 0;
  }
  if (components_of(key).front().channel != nullptr) {
    low_ = 0;
    high_ = 255;
  }
}

double Track::repeat_start(double input, double slack) const {
  return repeat_ == kEndless ? 0 : std::floor((input + slack) / repeat_) * repeat_;
}

std::size_t Track::count_up_to(double input) const {
  const auto after = std::partition_point(keys_.begin(), keys_.end(),
                                          [&](const Keyframe& key) { return key.at <= input; });
  return static_cast<std::size_t>(after - keys_.begin());
}

Track::Segment Track::segment_at(double seconds, ParameterValues parameters) const {
  if (keys_.size() == 1) return {};
  const double input = input_of(seconds, parameters);
  const double start = repeat_start(input, slack_);
  const std::size_t next = count_up_to(input - start + slack_);
  if (next == 0) return {.start = start};
  const Keyframe& from = keys_[next - 1];
  if (next == keys_.size() || from.ease == Ease::step) return {next - 1, next - 1, start + from.at};
  return {next - 1, next, start + from.at, 1 / std::max(keys_[next].at - from.at, 1e-30)};
}

double Track::slope(const Place& place, std::size_t component, ParameterValues parameters) const {
  if (over_ >= 0 || place.from == place.to) return 0;
  const Keyframe& from = keys_[place.from];
  const Keyframe& to = keys_[place.to];
  return (to.value[component].value(parameters) - from.value[component].value(parameters)) *
         ease_slope(*from.ease, place.progress) / std::max(to.at - from.at, 1e-9);
}

bool Track::may_jump(double from, double to) const {
  if (!follows_time()) return false;
  const double start = repeat_start(from, slack_);
  if (repeat_start(to, slack_) != start) return true;
  const double begin = from - start;
  const double end = to - start;
  for (std::size_t i = std::max<std::size_t>(count_up_to(begin + slack_), 1);
       i < keys_.size() && keys_[i].at <= end + slack_; ++i) {
    if (keys_[i - 1].ease == Ease::step || keys_[i - 1].at == keys_[i].at) return true;
  }
  return false;
}

double Track::smooth_span(double seconds) const {
  constexpr double kPieces = 64;  // of an eased segment
  constexpr double kRounding = 1e-9;
  if (!follows_time()) return kEndless;
  const double input = seconds - repeat_start(seconds, kRounding);
  const std::size_t next = count_up_to(input + kRounding);
  double end = kEndless;
  if (next < keys_.size()) end = keys_[next].at;
  if (next > 0 && next < keys_.size() && keys_[next - 1].ease > Ease::step) {
    const double start = keys_[next - 1].at;
    const double piece = std::max((end - start) / kPieces, kRounding);
    end = std::min(end, start + (std::floor((input + kRounding - start) / piece) + 1) * piece);
  }
  return std::min(end, repeat_) - input;
}

}  // namespace mote
