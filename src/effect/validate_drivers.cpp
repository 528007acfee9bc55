#include "effect/validate_drivers.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/strings.hpp"
#include "effect/driven_tables.hpp"
#include "effect/schema_tree.hpp"
#include "effect/track.hpp"

namespace mote {
namespace {

constexpr const char* kBadName = R"(a name must be 1 to 128 bytes of letters, digits, "_" and "-")";
constexpr Limits kChannel{.low = 0, .high = 255};

Path joined(Path path, const Path& more) {
  path.insert(path.end(), more.begin(), more.end());
  return path;
}

/// "spawn.0.count" as a path.
Path split_key_path(std::string_view text) {
  Path path;
  while (!text.empty()) {
    const std::string part(text.substr(0, text.find('.')));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    std::size_t index = 0;
    for (const char digit : part) index = index * 10 + static_cast<std::size_t>(digit - '0');
    if (part.find_first_not_of("0123456789") == std::string::npos) {
      path.emplace_back(index);
    } else {
      path.emplace_back(part);
    }
  }
  return path;
}

bool is_identifier(std::string_view name) {
  const auto allowed = [](char c) {
    return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' ||
           c == '-' || (c & 0x80) != 0;
  };
  return !name.empty() && name.size() <= limits::kNameBytes &&
         std::all_of(name.begin(), name.end(), allowed);
}

class DriverChecker {
 public:
  DriverChecker(const EffectData& effect, std::vector<Path>& rejected,
                std::vector<Problem>& problems)
      : effect_(effect), rejected_(rejected), problems_(problems) {}

  void check(const std::vector<DrivenTable>& tables) {
    check_count({"params"}, effect_.parameters.size(), limits::kParameters, " parameters");
    check_count({"variant"}, effect_.variants.size(), limits::kVariants, " variants");
    if (failures_ > 0) return;
    for (const Parameter& parameter : effect_.parameters) check_parameter({"params"}, parameter);
    presets_.emplace_back("", parameter_values(effect_.parameters));
    for (const Variant& variant : effect_.variants) check_variant(variant);
    for (const DrivenTable& table : tables) {
      if (problems_.size() <= limits::kErrors) check_table(table);
    }
  }

 private:
  bool fail(Path path, std::string cause) {
    ++failures_;
    if (!is_within(path, rejected_) && problems_.size() <= limits::kErrors) {
      problems_.push_back({std::move(path), std::move(cause)});
    }
    return false;
  }

  bool check_count(Path path, std::size_t count, std::size_t limit, const char* what) {
    return count <= limit || fail(std::move(path), count_error(count, limit, what));
  }

  void check_parameter(const Path& table, const Parameter& parameter) {
    if (!is_identifier(parameter.name)) fail(joined(table, {parameter.name}), kBadName);
    const Limits limits = parameter.type == ParamValue::Type::color ? kChannel : Limits{};
    for (const double component : parameter.value) {
      if (const std::string error = number_error(component, limits); !error.empty()) {
        fail(joined(table, {parameter.name}), error);
        return;
      }
    }
  }

  void check_variant(const Variant& variant) {
    const Path table{"variant", variant.name};
    const std::size_t before = failures_;
    if (!is_identifier(variant.name)) fail(table, kBadName);
    if (variant.name == "all") fail(table, R"("all" means every variant; pick another name)");
    if (!check_count(table, variant.values.size(), limits::kParameters, " parameters")) return;
    for (const Parameter& value : variant.values) {
      const Parameter* const declared = find_parameter(effect_.parameters, value.name);
      if (declared == nullptr) {
        fail(joined(table, {value.name}), unknown_parameter_error(effect_.parameters, value.name));
      } else if (declared->type != value.type) {
        fail(joined(table, {value.name}), std::string("must be ") + describe(declared->type) +
                                              " as in [params], not " + describe(value.type));
      } else {
        check_parameter(table, value);
      }
    }
    if (failures_ > before) return;
    presets_.emplace_back(variant.name, parameter_values(effect_.parameters, &variant));
  }

  void check_table(const DrivenTable& table) {
    const Drivers& drivers = *table.drivers;
    if (drivers.animations.size() > limits::kAnimations) return;  // the schema reports that
    driven_stops_ = 0;
    for (std::size_t i = 0; i < drivers.size(); ++i) {
      table_ = &table;
      driver_ = i;
      if (!check_animation(table, drivers[i]) && !drivers[i].of.empty()) {
        rejected_.push_back(driven_key_path());
      }
    }
  }

  [[nodiscard]] bool is_binding() const { return driver_ >= table_->drivers->animations.size(); }

  [[nodiscard]] Path driven_key_path() const {
    return joined(table_->path, split_key_path((*table_->drivers)[driver_].of));
  }

  /// The path of a part of the present driver. All of a binding is at its key. Paths take longer to
  /// make than values to check, so they are made only for errors.
  [[nodiscard]] Path at(const Path& part = {}) const {
    return is_binding() ? driven_key_path()
                        : joined(joined(table_->path, {"animate", driver_}), part);
  }

  bool check_animation(const DrivenTable& table, const Animation& animation) {
    const std::optional<Key> key = find_key_at(table.keys, animation.of);
    if (animation.of.empty())
      return fail(at({"of"}), "an animation must name the key that it drives");
    if (!key) {
      return fail(at({"of"}), "this " + std::get<std::string>(table.path[0]) + " has no key " +
                                  quote(animation.of) + hint(table, animation.of));
    }
    if (key->limits.drive == Drive::none) {
      return fail(at({"of"}), quote(animation.of) + " cannot be driven by keys or parameters");
    }
    if (!is_binding() && is_curve(*key)) {
      return fail(at({"of"}),
                  quote(animation.of) +
                      " is a curve, which cannot have keys; its points can name parameters");
    }
    if (table.drivers->find(animation.of) != &animation) {
      return fail(at({"of"}), quote(animation.of) + " is already driven by an entry of `animate`");
    }
    if (std::holds_alternative<Points*>(key->slot) && is_polygon(table, animation.of)) {
      return fail(at({"of"}), "the points of a polygon cannot be driven by keys or parameters");
    }
    return (is_binding() || (check_over(animation) && check_times(animation))) &&
           check_values(animation, *key);
  }

  /// For a path that names no key.
  static std::string hint(const DrivenTable& table, const std::string& of) {
    const std::string parent = of.substr(0, of.find('.'));
    const std::vector<std::string> paths = drivable_paths(table.keys);

    const auto is_inside = [&](const std::string& path) { return path.starts_with(parent + '.'); };
    const SchemaNode* const schema = schema_root().table(std::get<std::string>(table.path[0]));
    const bool absent =
        schema->table(parent) != nullptr && std::none_of(paths.begin(), paths.end(), is_inside);
    return absent ? "; it needs a `" + parent + '`' : suggestion(of, paths);
  }

  static bool is_polygon(const DrivenTable& table, const std::string& points) {
    const auto type = find_key_at(table.keys, points.substr(0, points.rfind('.')) + ".type");
    return type && *std::get<Choice>(type->slot).value == static_cast<int>(ShapeType::polygon);
  }

  bool check_over(const Animation& animation) {
    if (animation.over.empty()) return true;
    const Parameter* const over = find_parameter(effect_.parameters, animation.over);
    if (over != nullptr && over->type == ParamValue::Type::number) return true;
    return fail(at({"over"}), over == nullptr
                                  ? unknown_parameter_error(effect_.parameters, animation.over)
                                  : "must name a number, and " + quote(over->name) + " is " +
                                        describe(over->type));
  }

  bool check_times(const Animation& animation) {
    const Keyframes& keys = animation.keys;
    if (keys.empty()) return fail(at({"keys"}), "needs at least one [time, value]");
    if (keys.size() > limits::kStops)
      return fail(at({"keys"}), count_error(keys.size(), limits::kStops, " keys"));
    const Limits limits = animation.over.empty() ? Limits{.low = 0, .high = 1e6} : Limits{};
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (const std::string error = number_error(keys[i].at, limits); !error.empty()) {
        return fail(at({"keys", i}), "its time " + error);
      }
      if (i > 0 && keys[i].at < keys[i - 1].at) {
        return fail(at({"keys", i}), "the keys are out of order: " + format_number(keys[i].at) +
                                         " follows " + format_number(keys[i - 1].at));
      }
    }
    return true;
  }

  bool check_values(const Animation& animation, const Key& key) {
    const std::vector<Component> components = components_of(key);
    const bool is_color = !components.empty() && components[0].channel != nullptr;
    const std::size_t item_width = is_color ? 4 : is_curve(key) ? 1 : 2;
    for (std::size_t i = 0; i < animation.keys.size(); ++i) {
      const std::vector<Operand>& value = animation.keys[i].value;
      if (value.empty()) return fail(at({"keys", i}), "needs a value");
      if (value.size() != components.size()) {
        return fail(at({"keys", i}), "must have as many items as the first key");
      }
      for (std::size_t c = 0; c < value.size(); ++c) {
        // A track clamps the channels that come from a parameter.
        const Limits channel = value[c].parameter < 0 ? kChannel : Limits{};
        if (!check_operand(value[c], is_color ? channel : key.limits, i)) return false;
        driven_stops_ += is_curve(key) && c % item_width == 0 && value[c].parameter >= 0 ? 1U : 0U;
      }
      if (!check_ranges(key, value, i)) return false;
    }
    const std::size_t count = is_curve(key) ? driven_stops_ : components.size() / item_width;
    const std::size_t limit = is_curve(key) ? limits::kDrivenStops : limits::kDrivenPoints;
    const char* const what = is_curve(key)
                                 ? " points that name a parameter, with the emitter's other curves"
                                 : " items in a driven list";
    return count <= limit || fail(at(), count_error(count, limit, what));
  }

  bool check_operand(const Operand& operand, Limits limits, std::size_t keyframe) {
    limits.endless = false;
    if (operand.parameter < 0) {
      const std::string error = number_error(operand.number, limits);
      return error.empty() || fail(at({"keys", keyframe}), error);
    }
    const auto index = static_cast<std::size_t>(operand.parameter) / kParameterWidth;
    if (index >= effect_.parameters.size())
      return fail(at({"keys", keyframe}), "names a parameter that is gone");
    limits.whole = false;  // it is rounded
    for (const auto& [variant, values] : presets_) {
      const std::string error = number_error(operand.value(values), limits);
      if (error.empty()) continue;
      return fail(at({"keys", keyframe}),
                  '$' + effect_.parameters[index].name +
                      (variant.empty() ? "" : " of the variant " + quote(variant)) + ' ' + error);
    }
    return true;
  }

  bool check_ranges(const Key& key, const std::vector<Operand>& value, std::size_t keyframe) {
    for (std::size_t c = 0; holds_ranges(key) && c < value.size(); c += 2) {
      const double low = value[c].value(presets_[0].second);
      const double high = value[c + 1].value(presets_[0].second);
      if (low > high) return fail(at({"keys", keyframe}), upside_down_error({low, high}));
    }
    return true;
  }

  const EffectData& effect_;
  std::vector<Path>& rejected_;
  std::vector<Problem>& problems_;
  /// The defaults and each valid variant, with their names.
  std::vector<std::pair<std::string, std::vector<double>>> presets_;
  std::size_t failures_ = 0;
  const DrivenTable* table_ = nullptr;  ///< It and the next two are what is being checked.
  std::size_t driver_ = 0;
  std::size_t driven_stops_ = 0;
};

void mark_used(const Drivers& drivers, const Parameters& parameters, std::vector<bool>& used) {
  for (std::size_t i = 0; i < drivers.size(); ++i) {
    if (const Parameter* const over = find_parameter(parameters, drivers[i].over)) {
      used[first_component(parameters, *over) / kParameterWidth] = true;
    }
    for (const Keyframe& key : drivers[i].keys) {
      for (const Operand& operand : key.value) {
        if (operand.parameter < 0) continue;
        used[static_cast<std::size_t>(operand.parameter) / kParameterWidth] = true;
      }
    }
  }
}

}  // namespace

void check_drivers(const EffectData& effect, const std::vector<DrivenTable>& tables,
                   std::vector<Path>& rejected, std::vector<Problem>& problems) {
  DriverChecker(effect, rejected, problems).check(tables);
}

void warn_of_unused_drivers(EffectData effect, std::vector<Problem>& problems) {
  for (const DrivenTable& table : driven_tables(effect)) {
    for (std::size_t i = 0; i < table.drivers->animations.size(); ++i) {
      const Key key = *find_key_at(table.keys, (*table.drivers)[i].of);
      if (key.in_use) continue;
      problems.push_back({joined(table.path, {"animate", i, "of"}),
                          "has no effect without " + std::string(key.needs), true});
    }
  }
  const Parameters& parameters = effect.parameters;
  std::vector<bool> used(parameters.size());
  for (const Emitter& emitter : effect.emitters) mark_used(emitter.drivers, parameters, used);
  for (const Field& field : effect.fields) mark_used(field.drivers, parameters, used);
  for (const Collider& collider : effect.colliders) mark_used(collider.drivers, parameters, used);
  for (std::size_t i = 0; i < used.size(); ++i) {
    if (used[i]) continue;
    const std::string& name = parameters[i].name;
    problems.push_back(
        {{"params", name},
         "has no effect without a " + quote('$' + name) + " or an `over` that uses it",
         true});
  }
}

}  // namespace mote
