// EffectBuilder writes the same tree that a parser would, and binds it in the same way.
#include "mote/builder.hpp"

#include <algorithm>
#include <charconv>

#include "base/strings.hpp"
#include "effect/binding/binder.hpp"
#include "effect/binding/builder_images.hpp"
#include "effect/binding/colors.hpp"
#include "effect/binding/path_writer.hpp"

namespace mote {
namespace binding {
namespace {

Node to_node(const Value& value);

template <class Plain>
Node make_node(const Plain& plain) {
  return {plain};
}

Node make_node(const std::vector<Value>& values) {
  List list(values.size());
  std::transform(values.begin(), values.end(), list.begin(), to_node);
  return {std::move(list)};
}

Node to_node(const Value& value) {
  return std::visit([](const auto& held) { return make_node(held); }, value.held);
}

/// Writes a builder's value, and creates list entries on first use.
class BuilderWriter final : public PathWriter {
 public:
  BuilderWriter(Node& root, const Value& value, SourceLocation location)
      : PathWriter(root, location), value_(value) {}

 private:
  std::optional<std::size_t> take_entry(List& list, const SchemaNode& schema,
                                        std::string_view& path) override {
    const std::string_view part = first_component(path);
    const bool has_names = find_key(schema.keys, kNameKey) != nullptr;
    if (part == path) {
      return fail(std::string("the path must go on to ") + (has_names ? "a name or " : "") +
                  "a number, and then to a key");
    }
    path.remove_prefix(part.size() + 1);
    if (part.find_first_not_of("0123456789") == std::string_view::npos) return numbered(list, part);
    if (!has_names) return fail("its entries go by number from 0, not by " + quote(part));
    return named(list, part);
  }

  std::optional<std::size_t> numbered(List& list, std::string_view digits) {
    std::size_t index = 0;
    const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), index);
    if (parsed.ec != std::errc() || index > list.size()) {
      return fail("there is no entry " + shorten(digits) + "; the next is " +
                  std::to_string(list.size()));
    }
    if (index == list.size()) list.emplace_back(Members{}, location());
    return index;
  }

  std::size_t named(List& list, std::string_view name) const {
    for (std::size_t i = 0; i < list.size(); ++i) {
      if (list[i].name() == name) return i;
    }
    Members members;
    members.push_back({std::string(kNameKey), location(), {std::string(name), location()}});
    list.emplace_back(std::move(members), location());
    return list.size() - 1;
  }

  [[nodiscard]] Node value(bool /*wants_text*/) const override { return to_node(value_); }

  const Value& value_;
};

bool has_empty_part(std::string_view path) {
  return path.empty() || path.front() == '.' || path.back() == '.' ||
         path.find("..") != std::string_view::npos;
}

}  // namespace
}  // namespace binding

Value::Value(Color color) : held(binding::format_color(color)) {}

struct EffectBuilder::Impl {
  binding::Node root{binding::Members{}};
  binding::BuilderImages images;
  binding::Errors rejected;
  int calls = 0;

  SourceLocation next_location() { return {.setting = ++calls}; }
};

EffectBuilder::EffectBuilder() : impl_(std::make_unique<Impl>()) {}
EffectBuilder::~EffectBuilder() = default;
EffectBuilder::EffectBuilder(EffectBuilder&& other) noexcept = default;
EffectBuilder& EffectBuilder::operator=(EffectBuilder&& other) noexcept = default;

EffectBuilder& EffectBuilder::set(std::string_view path, const Value& value) {
  const SourceLocation location = impl_->next_location();
  std::optional<Error> error =
      binding::has_empty_part(path)
          ? Error(location, "", quote(path) + " is not a path, such as emitter.sparks.rate")
          : binding::BuilderWriter(impl_->root, value, location).write(path);
  if (error) impl_->rejected.push_back(std::move(*error));
  return *this;
}

EffectBuilder& EffectBuilder::add_image(std::string_view name, int width, int height,
                                        std::span<const Color> pixels) {
  std::string cause = impl_->images.add(std::string(name), width, height, pixels);
  if (!cause.empty()) impl_->rejected.emplace_back(impl_->next_location(), "", std::move(cause));
  return *this;
}

LoadResult EffectBuilder::build() const {
  binding::Binding binding =
      binding::bind_effect(impl_->root, [&](EffectData& effect, binding::LoadContext& context) {
        impl_->images.load(effect, context);
      });
  binding.errors.insert(binding.errors.end(), impl_->rejected.begin(), impl_->rejected.end());
  return binding::make_load_result(std::move(binding), "", {});
}

}  // namespace mote
