#include <utility>

#include "effect/schema_tree.hpp"
#include "reference.hpp"

namespace mote::reference {
namespace {

Json type(const char* name) { return {{"type", name}}; }
Json either(const Json& a, const Json& b) { return {{"anyOf", Json::array({a, b})}}; }

Json list_of(const Json& item, std::size_t most) {
  return {{"type", "array"}, {"items", item}, {"maxItems", most}};
}

Json two(const Json& first, const Json& second) {
  return {
      {"type", "array"}, {"items", Json::array({first, second})}, {"minItems", 2}, {"maxItems", 2}};
}

Json definition_of(const std::string& name) {
  return {{"allOf", Json::array({{{"$ref", "#/definitions/" + name}}})}};
}

Json eased_point(const Json& time, const Json& value) {
  return {{"type", "array"},
          {"items", Json::array({time, value, definition_of("ease")})},
          {"minItems", 2},
          {"maxItems", 3}};
}

Json table_of(const Json& item, std::size_t most) {
  return {{"type", "object"}, {"additionalProperties", item}, {"maxProperties", most}};
}

/// The forms that a plain value may take, by the type of its slot.
struct Forms {
  Limits limits;

  template <class T>
  Json of() const {
    return (*this)(static_cast<T*>(nullptr));
  }

  Json operator()(bool* /*slot*/) const { return type("boolean"); }
  Json operator()(Chance* /*slot*/) const { return either(of<bool>(), of<double>()); }
  Json operator()(Pair* /*slot*/) const { return or_parameter(two(of<double>(), of<double>())); }
  Json operator()(Range* /*slot*/) const {
    return either(of<double>(), two(of<double>(), of<double>()));
  }
  Json operator()(RangePair* /*slot*/) const { return or_parameter(two(of<Range>(), of<Range>())); }
  Json operator()(Choice choice) const {
    return choice.names.data() == ease_names().data() ? definition_of("ease")
                                                      : Json{{"enum", choice.names}};
  }

  [[nodiscard]] Json or_parameter(const Json& form) const {
    return limits.drive == Drive::none ? form : either(form, definition_of("parameter"));
  }

  Json operator()(Parameters* /*slot*/) const {
    return table_of({{"anyOf", Json::array({of<double>(), of<Color>(), of<Pair>()})}},
                    limits::kParameters);
  }

  Json operator()(Variants* /*slot*/) const {
    return table_of(of<Parameters>(), limits::kVariants);
  }

  /// The type of a value depends on `of`.
  Json operator()(Keyframes* /*slot*/) const {
    Json list = list_of(eased_point(of<double>(), Json::object()), limits::kStops);
    list["minItems"] = 1;
    return list;
  }

  Json operator()(double* /*slot*/) const {
    const Json finite{{"type", limits.whole ? "integer" : "number"},
                      {limits.above_low ? "exclusiveMinimum" : "minimum", number(limits.low)},
                      {"maximum", number(limits.high)}};
    return or_parameter(limits.endless ? either(finite, {{"const", "inf"}}) : finite);
  }

  Json operator()(std::string* /*slot*/) const {
    return {{"type", "string"},
            {"maxLength", number(std::min<double>(limits.high, limits::kTextBytes))}};
  }

  Json operator()(Color* /*slot*/) const {
    return or_parameter(
        {{"type", "string"},
         {"pattern", "^(#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})|[a-zA-Z]+)$"}});
  }

  Json operator()(Names* /*slot*/) const {
    return either(of<std::string>(), list_of(of<std::string>(), limits::kEmitters));
  }

  Json operator()(ColorTable* /*slot*/) const {
    return either(of<std::string>(), list_of(of<Color>(), Post::kMaxPaletteSize));
  }

  Json operator()(Palette* /*slot*/) const {
    Json list = list_of(of<Color>(), limits::kColors);
    list["minItems"] = 1;
    return either(of<Color>(), list);
  }

  Json operator()(Points* /*slot*/) const { return list_of(of<Pair>(), limits::kPoints); }

  Json operator()(TileRows* /*slot*/) const {
    return either(type("string"), list_of(type("string"), limits::kTileMapSide));
  }

  template <class Value>
  Json operator()(std::vector<Stop<Value>>* /*slot*/) const {
    const Json stop = eased_point(Forms{{.low = 0, .high = 1}}.of<double>(), of<Value>());
    const Json points{{"anyOf", Json::array({of<Value>(), list_of(of<Value>(), limits::kStops),
                                             list_of(stop, limits::kStops)})}};
    return either(points, {{"type", "object"},
                           {"additionalProperties", false},
                           {"required", Json::array({"points"})},
                           {"properties", {{"points", points}, {"ease", definition_of("ease")}}}});
  }

  template <class T>
  Json operator()(std::optional<T>* /*slot*/) const {
    return of<T>();
  }

  // Tables are described from their SchemaNodes.
  template <Table T>
  Json operator()(T* /*slot*/) const {
    return {};
  }
  template <Table T>
  Json operator()(std::vector<T>* /*slot*/) const {
    return {};
  }
};

Json forms_of(const Key& key) { return std::visit(Forms{key.limits}, key.slot); }

Json forms_of(const Key& key, const SchemaNode& table) {
  const Json one{{"$ref", "#/definitions/" + table.path}};
  if (table.is_list) return either(list_of(one, static_cast<std::size_t>(key.limits.high)), one);
  if (table.has_shorthand()) return either(one, forms_of(table.keys.front()));
  return {{"allOf", Json::array({one})}};  // a bare $ref would hide the description beside it
}

/// Describes a table, and adds those inside it to `definitions`.
Json describe(const SchemaNode& outline, Json& definitions) {
  Json properties;
  for (const Key& key : outline.keys) {
    const SchemaNode* table = outline.table(key.name);
    Json property{
        {"description",
         std::string(key.help) + (key.unit.empty() ? "" : " (" + std::string(key.unit) + ")")}};
    property.update(table != nullptr ? forms_of(key, *table) : forms_of(key));
    if (const Json value = default_of(key); !value.is_null()) property["default"] = value;
    properties[std::string(key.name)] = std::move(property);
    if (table == nullptr) continue;
    Json definition = describe(*table, definitions);
    definitions[table->path] = std::move(definition);
  }
  return {{"type", "object"}, {"additionalProperties", false}, {"properties", properties}};
}

}  // namespace

Json json_schema() {
  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "A mote scene"}};
  Json definitions{{"ease", {{"enum", ease_names()}}},
                   {"parameter", {{"type", "string"}, {"pattern", "^\\$.+"}}}};
  schema.update(describe(schema_root(), definitions));
  schema["properties"]["$schema"] = type("string");
  schema["definitions"] = std::move(definitions);
  return schema;
}

}  // namespace mote::reference
