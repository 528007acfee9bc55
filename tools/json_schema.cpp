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

/// The forms that a plain value may take, by the type of its slot.
struct Forms {
  Limits limits;

  template <class T>
  Json of() const {
    return (*this)(static_cast<T*>(nullptr));
  }

  Json operator()(bool* /*slot*/) const { return type("boolean"); }
  Json operator()(Chance* /*slot*/) const { return either(of<bool>(), of<double>()); }
  Json operator()(Pair* /*slot*/) const { return two(of<double>(), of<double>()); }
  Json operator()(Range* /*slot*/) const { return either(of<double>(), of<Pair>()); }
  Json operator()(RangePair* /*slot*/) const { return two(of<Range>(), of<Range>()); }
  Json operator()(Choice choice) const { return {{"enum", choice.names}}; }

  Json operator()(double* /*slot*/) const {
    const Json finite{{"type", limits.whole ? "integer" : "number"},
                      {limits.above_low ? "exclusiveMinimum" : "minimum", number(limits.low)},
                      {"maximum", number(limits.high)}};
    return limits.endless ? either(finite, {{"const", "inf"}}) : finite;
  }

  Json operator()(std::string* /*slot*/) const {
    return {{"type", "string"},
            {"maxLength", number(std::min<double>(limits.high, limits::kTextBytes))}};
  }

  Json operator()(Color* /*slot*/) const {
    return {{"type", "string"},
            {"pattern", "^(#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})|[a-zA-Z]+)$"}};
  }

  Json operator()(Names* /*slot*/) const {
    return either(of<std::string>(), list_of(of<std::string>(), limits::kEmitters));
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
    const Json stop = two(Forms{{.low = 0, .high = 1}}.of<double>(), of<Value>());
    return {{"anyOf", Json::array({of<Value>(), list_of(of<Value>(), limits::kStops),
                                   list_of(stop, limits::kStops)})}};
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
  Json definitions;
  schema.update(describe(schema_root(), definitions));
  schema["properties"]["$schema"] = type("string");
  schema["definitions"] = std::move(definitions);
  return schema;
}

}  // namespace mote::reference
