#include "effect/binding/binder.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <utility>

#include "base/strings.hpp"
#include "effect/binding/values.hpp"
#include "effect/schema_tree.hpp"
#include "effect/shared_effect.hpp"
#include "effect/track.hpp"

namespace mote::binding {
namespace {

/// The key by which text editors find a JSON Schema.
constexpr std::string_view kEditorKey = "$schema";

/// Appends a description of each table that has this key.
void find_tables_with_key(const SchemaNode& schema, std::string_view key,
                          std::vector<std::string>& tables) {
  if (find_key(schema.keys, key) != nullptr) {
    tables.push_back(schema.path.empty() ? "at the top level" : "in " + schema.header());
  }
  for (const SchemaNode& inner : schema.tables) find_tables_with_key(inner, key, tables);
}

void add_errors(const std::vector<Problem>& problems, std::vector<Path>& paths) {
  for (const Problem& problem : problems) {
    if (!problem.warning) paths.push_back(problem.path);
  }
}

class Binder {
 public:
  explicit Binder(const Node& root) : root_(root) {}

  Binding run(const LoadFiles& load_files) {
    EffectData data;
    if (!bind_parameters()) return {std::move(data), std::move(errors_)};
    bind_table(root_, &data);
    if (error_count_ == 0 && data.canvas.scale != 1) keep_default_looks(data);
    if (!has_too_many_errors()) load_and_validate(data, load_files);
    return {std::move(data), std::move(errors_)};
  }

 private:
  [[nodiscard]] bool has_too_many_errors() const { return error_count_ > limits::kErrors; }

  /// Only valid keys load their files. The files' contents are then validated with the rest.
  void load_and_validate(EffectData& data, const LoadFiles& load_files) {
    const std::vector<Problem> problems = validate(data, invalid_);
    LoadContext context{invalid_};
    add_errors(problems, context.invalid);
    if (context.invalid.size() > invalid_.size() + limits::kErrors) return report(problems);
    load_files(data, context);
    add_errors(context.problems, invalid_);
    report(context.problems);
    report(validate(data, invalid_));
  }

  /// In a scene with units of its own, these defaults are still in pixels.
  void keep_default_looks(EffectData& data) const {
    const double pixel = 1 / std::max(data.canvas.scale, 1e-6);
    for (std::size_t i = 0; i < data.emitters.size(); ++i) {
      Range& size = data.emitters[i].size;
      if ((*root_.find("emitter")->as<List>())[i].find("size") != nullptr) continue;
      size = {size.low * pixel, size.high * pixel};
    }
    if (data.links && root_.find("links")->find("width") == nullptr) data.links->width *= pixel;
  }

  void report(const std::vector<Problem>& problems) {
    for (const Problem& problem : problems) {
      errors_.emplace_back(find_location(root_, problem.path), format_path(root_, problem.path),
                           problem.cause,
                           problem.warning ? Error::Kind::warning : Error::Kind::scene);
    }
  }

  void fail(SourceLocation location, std::string cause, const std::string& inner_path = "") {
    errors_.emplace_back(location, format_path(root_, path_) + inner_path, std::move(cause));
    invalid_.push_back(path_);
    ++error_count_;
  }

  /// Any key may name a parameter, so they are read first. Returns whether there was no error.
  bool bind_parameters() {
    const Node* const node = root_.find(kParamsKey);
    if (node == nullptr) return true;
    Parameters parameters;
    path_ = {std::string(kParamsKey)};
    bind_value(*node, {kParamsKey, &parameters, "", {}, ""});
    path_.clear();
    parameters_ = std::move(parameters);
    return error_count_ == 0;
  }

  template <Table T>
  void bind_table(const Node& node, T* table) {
    if constexpr (requires { table->drivers; }) drivers_ = &table->drivers;
    if constexpr (std::is_same_v<T, Export>) {
      table->line = node.location.line;
      table->column = node.location.column;
    }
    const bool valid = bind_members(node, keys_of(*table));
    if constexpr (requires { table->drivers; }) {
      if (!table->drivers.animations.empty()) bind_keyframes(node, keys_of(*table));
    }
    if (valid) warn_if_unused(*node.as<Members>(), keys_of(*table));
  }

  /// Keyframes have the type of the key that they drive. validate() reports a key that has none.
  void bind_keyframes(const Node& table, const std::vector<Key>& keys) {
    const auto* entries = table.find(kAnimateKey)->as<List>();
    for (std::size_t i = 0; entries != nullptr && i < entries->size(); ++i) {
      if (i == drivers_->animations.size()) break;
      Animation& animation = drivers_->animations[i];
      const std::optional<Key> key = find_key_at(keys, animation.of);
      const Node* const node = (*entries)[i].find("keys");
      if (node == nullptr || !key || key->limits.drive == Drive::none || is_curve(*key)) continue;
      path_.insert(path_.end(), {std::string(kAnimateKey), i, "keys"});
      report(read_keyframes(*node, *key, parameters_, animation.keys));
      path_.resize(path_.size() - 3);
    }
  }

  void report(const Errors& errors) {
    for (const Error& error : errors) fail(error.location, error.cause, error.key);
  }

  /// Returns whether there was no error.
  bool bind_members(const Node& node, const std::vector<Key>& keys) {
    const auto* members = node.as<Members>();
    if (members == nullptr) {
      fail(node.location, "must be a table, not " + describe(node));
      return false;
    }
    const std::size_t error_count_before = error_count_;
    for (const Member& member : *members) {
      if (has_too_many_errors()) return false;
      if (path_.empty() && member.key == kEditorKey) continue;
#ifdef __EMSCRIPTEN__
      if (path_.empty() && member.key == kExportKey) continue;
#endif
      path_.emplace_back(member.key);
      bind_member(node, member, keys);
      path_.pop_back();
    }
    return error_count_ == error_count_before;
  }

  template <Table T>
  void bind(const Node& node, const Key& /*key*/, T* table) {
    bind_table(node, table);
  }

  template <Table T>
  void bind(const Node& node, const Key& /*key*/, std::optional<T>* table) {
    bind_table(node, &table->emplace());
  }

  template <Table T>
  void bind(const Node& node, const Key& key, std::vector<T>* tables) {
    const auto* list = node.as<List>();
    if (list == nullptr)
      return fail(node.location, "must be a list of tables, not " + describe(node));
    const auto max_count = static_cast<std::size_t>(key.limits.high);
    if (list->size() > max_count) {
      return fail((*list)[max_count].location, count_error(list->size(), max_count, " entries"));
    }
    for (std::size_t i = 0; i < list->size() && !has_too_many_errors(); ++i) {
      path_.emplace_back(i);
      bind_table((*list)[i], &tables->emplace_back());
      path_.pop_back();
    }
  }

  template <class Plain>
  void bind(const Node& node, const Key& key, Plain /*slot*/) {
    bind_value(node, key);
  }

  void bind_value(const Node& node, const Key& key) {
    std::vector<Operand> operands;
    const Errors errors = read_value(node, key, parameters_, operands);
    report(errors);
    const auto is_parameter = [](const Operand& operand) { return operand.parameter >= 0; };
    if (!errors.empty() || std::none_of(operands.begin(), operands.end(), is_parameter)) return;
    // Only the keys within an entry such as {"emitter", 0} can be driven.
    drivers_->bindings.push_back({.of = format_path({}, Path(path_.begin() + 2, path_.end())),
                                  .keys = {{.value = std::move(operands)}}});
  }

  void bind_member(const Node& table, const Member& member, const std::vector<Key>& keys) {
    const Key* key = find_key(keys, member.key);
    if (key == nullptr) return reject_unknown(table, member, keys);
    if (table.find(member.key) != &member.node) return fail(member.location, "is written twice");
    std::visit([&](auto slot) { bind(member.node, *key, slot); }, key->slot);
  }

  void reject_unknown(const Node& table, const Member& member, const std::vector<Key>& keys) {
    std::vector<std::string> tables;
    find_tables_with_key(schema_root(), member.key, tables);
    std::vector<std::string> names;
    names.reserve(keys.size());
    for (const Key& key : keys) names.emplace_back(key.name);
    fail(member.location,
         "unknown key" + (tables.empty() ? "" : " here (it belongs " + alternatives(tables) + ")") +
             suggestion(member.key, names));

    // Do not also report the intended key as missing.
    const std::string* meant = closest_match(member.key, names);
    if (meant == nullptr || table.find(*meant) != nullptr) return;
    invalid_.push_back(path_);
    invalid_.back().back() = *meant;
  }

  void warn_if_unused(const Members& members, const std::vector<Key>& keys) {
    for (const Member& member : members) {
      const Key* key = find_key(keys, member.key);
      if (key == nullptr || key->in_use) continue;
      path_.emplace_back(member.key);
      errors_.emplace_back(member.location, format_path(root_, path_),
                           "has no effect without " + std::string(key->needs),
                           Error::Kind::warning);
      path_.pop_back();
    }
  }

  const Node& root_;
  Path path_;
  Errors errors_;
  std::size_t error_count_ = 0;
  std::vector<Path> invalid_;
  Parameters parameters_;
  Drivers* drivers_ = nullptr;  ///< Of the emitter, field or collider that was last begun.
};

}  // namespace

void check_format(const Node& root) {
  const Node* node = root.find(kFormatKey);
  const auto* format = node != nullptr ? node->as<double>() : nullptr;
  if (format == nullptr || !std::isfinite(*format) || *format <= limits::kFormat) return;
  fail_at(node->location, std::string(kFormatKey),
          "the scene is in format " + format_number(*format) +
              ", and this version of mote reads up to format " + format_number(limits::kFormat));
}

Binding bind_effect(const Node& root, const LoadFiles& load_files) {
  return Binder(root).run(load_files);
}

LoadResult make_load_result(Binding binding, std::string_view file,
                            const std::vector<std::string>& settings) {
  LoadResult result;
  if (count_errors(binding.errors) == 0) result.effect = make_effect(std::move(binding.data));
  result.diagnostics = to_diagnostics(std::move(binding.errors), file, settings);
  return result;
}

}  // namespace mote::binding
