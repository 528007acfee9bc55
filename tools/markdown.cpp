#include <cmath>
#include <initializer_list>

#include "base/strings.hpp"
#include "effect/image/image_budget.hpp"
#include "effect/schema_tree.hpp"
#include "effect/step_cost.hpp"
#include "reference.hpp"

namespace mote::reference {
namespace {

std::string code(std::string_view text) { return '`' + std::string(text) + '`'; }

void replace_all(std::string& text, std::string_view from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
}

std::string row(std::initializer_list<std::string_view> cells) {
  std::string text = "|";
  for (const std::string_view cell : cells) text.append(" ").append(cell).append(" |");
  return text + '\n';
}

/// Large powers of ten as "1e9".
std::string figure(double value) {
  const double power = std::round(std::log10(std::abs(value)));
  if (power < 5 || std::pow(10, power) != std::abs(value)) return format_number(value);
  return (value < 0 ? "-1e" : "1e") + format_number(power);
}

struct Type {
  std::string name;
  bool numeric = false;
};

Type type_of(bool* /*slot*/) { return {"boolean"}; }
Type type_of(double* /*slot*/) { return {"number", true}; }
Type type_of(Chance* /*slot*/) { return {"boolean or number", true}; }
Type type_of(Range* /*slot*/) { return {"range", true}; }
Type type_of(Pair* /*slot*/) { return {"pair", true}; }
Type type_of(RangePair* /*slot*/) { return {"pair of ranges", true}; }
Type type_of(std::string* /*slot*/) { return {"name"}; }
Type type_of(Names* /*slot*/) { return {"names"}; }
Type type_of(Color* /*slot*/) { return {"colour"}; }
Type type_of(Palette* /*slot*/) { return {"palette"}; }
Type type_of(ColorTable* /*slot*/) { return {"palette or name"}; }
Type type_of(Points* /*slot*/) { return {"list of pairs", true}; }
Type type_of(TileRows* /*slot*/) { return {"list of texts"}; }
Type type_of(Parameters* /*slot*/) { return {"table"}; }
Type type_of(Variants* /*slot*/) { return {"table of tables"}; }
Type type_of(Keyframes* /*slot*/) { return {"list of keys"}; }
Type type_of(Curve* /*slot*/) { return {"curve", true}; }
Type type_of(Gradient* /*slot*/) { return {"gradient"}; }

Type type_of(Choice choice) {
  if (choice.names.data() == ease_names().data()) return {"ease"};
  std::vector<std::string> names;
  for (const std::string_view name : choice.names) names.push_back(code(name));
  return {alternatives(names)};
}

template <Table T>
Type type_of(T* /*slot*/) {
  return {"table"};
}

template <Table T>
Type type_of(std::vector<T>* /*slot*/) {
  return {"list of tables"};
}

template <class T>
Type type_of(std::optional<T>* /*slot*/) {
  return type_of(static_cast<T*>(nullptr));
}

Type type_of(const Key& key) {
  const bool is_text =
      std::holds_alternative<std::string*>(key.slot) && key.limits.high == limits::kTextBytes;
  return is_text ? Type{"text"} : std::visit([](auto slot) { return type_of(slot); }, key.slot);
}

std::string limits_cell(const Limits& limits) {
  const std::string span = limits.low == limits.high ? figure(limits.low)
                           : limits.low == -limits.high
                               ? "±" + figure(limits.high)
                               : figure(limits.low) + " to " + figure(limits.high);
  return (limits.above_low ? "above " : "") + span + (limits.whole ? ", whole" : "") +
         (limits.endless ? ", or `inf`" : "");
}

std::string default_cell(const Key& key) {
  const Json value = default_of(key);
  if (value.is_null()) return std::string(key.unset);
  std::string text = value == "inf" ? "inf" : value.dump();
  replace_all(text, ",", ", ");
  return code(text);
}

bool have_same_keys(const SchemaNode& a, const SchemaNode& b) {
  return std::equal(
      a.keys.begin(), a.keys.end(), b.keys.begin(), b.keys.end(),
      [](const Key& x, const Key& y) { return x.name == y.name && x.help == y.help; });
}

/// Tables that have the same keys as an earlier one are described only there.
std::string section(const SchemaNode& outline, std::string_view help,
                    std::vector<const SchemaNode*>& described) {
  std::string text =
      "### " + (outline.path.empty() ? "Top level" : code(outline.header())) + "\n\n";
  if (!help.empty()) text += std::string(help) + "\n\n";
  for (const SchemaNode* earlier : described) {
    if (have_same_keys(*earlier, outline))
      return text + "It has the keys of " + code(earlier->header()) + ".\n";
  }
  described.push_back(&outline);
  const bool driven = std::any_of(outline.keys.begin(), outline.keys.end(),
                                  [](const Key& key) { return key.limits.drive != Drive::none; });
  text += driven
              ? "| Key | Type | Unit | Limits | Default | Meaning | Driven "
                "|\n|---|---|---|---|---|---|---|\n"
              : "| Key | Type | Unit | Limits | Default | Meaning |\n|---|---|---|---|---|---|\n";
  std::string inner_sections;
  for (const Key& key : outline.keys) {
    const Type type = type_of(key);
    std::string limits = type.numeric ? limits_cell(key.limits) : "";
    if (const SchemaNode* inner = outline.table(key.name)) {
      if (inner->is_list) limits = "at most " + figure(key.limits.high);
      inner_sections += '\n' + section(*inner, key.help, described);
    }
    text += row({code(key.name), type.name, key.unit, limits, default_cell(key), key.help});
    if (!driven) continue;
    const Drive drive = key.limits.drive;
    text.insert(text.size() - 1, drive == Drive::live       ? " live |"
                                 : drive == Drive::at_birth ? " at birth |"
                                                            : "  |");
  }
  return text + inner_sections;
}

std::string limits_table() {
  const auto limit = [](std::string_view what, auto most, const char* unit = "") {
    return row({what, figure(static_cast<double>(most)) + unit});
  };
  return "| What | At most |\n|---|---|\n" + limit("File size", limits::kFileBytes >> 20, " MiB") +
         limit("Depth of nesting, and parts of a dotted key", limits::kNesting) +
         limit("TOML headers (not counting one that repeats the last) and dotted keys",
               limits::kTomlTables) +
         limit("Length of a name", limits::kNameBytes, " bytes") +
         limit("Length of a text: a label, a file's name or a pattern", limits::kTextBytes,
               " bytes") +
         limit("Capacity, over all emitters", limits::kParticles, " particles") +
         limit("Particles that act on each other", limits::kBodies) +
         limit("Emitters", limits::kEmitters) + limit("Fields", limits::kFields) +
         limit("Colliders", limits::kColliders) + limit("Spawns of one emitter", limits::kSpawns) +
         limit("Points of a polygon, a chain or a path", limits::kPoints) +
         limit("Side of a tile map", limits::kTileMapSide, " tiles") +
         limit("Tiles, over all maps", limits::kTiles) +
         limit("Colours in a palette", limits::kColors) +
         limit("Points in a curve or gradient, and keys of an animation", limits::kStops) +
         limit("Parameters", limits::kParameters) + limit("Variants", limits::kVariants) +
         limit("Exports", limits::kExports) +
         limit("Items in a list of names, and in an export's `param` or `set`", limits::kEmitters) +
         limit("Animations of one emitter, field or collider", limits::kAnimations) +
         limit("Points of a driven path, and colours of a driven palette", limits::kDrivenPoints) +
         limit("Points that name a parameter, over one emitter's curves", limits::kDrivenStops) +
         limit("Spawns with a `delay`", limits::kDelayedSpawns) +
         limit("Emitters times colliders, if a collider is driven", limits::kDrivenColliderPairs) +
         limit("Size of a CSV file", limits::kTableBytes >> 20, " MiB") +
         limit("Rows, over all CSV files", limits::kBodies) +
         limit("Side of an image", limits::kImageSide, " px") +
         limit("Side of a sprite's frame", kFrameSide, " px") +
         limit("Frames of sprites and distinct glyphs of labels", limits::kImages) +
         limit("Area of one image, and of all frames, glyphs and shapes together",
               limits::kImagePixels, " pixels") +
         limit("Side of the canvas", limits::kCanvasSide, " px") +
         limit("Area of the canvas", limits::kCanvasPixels, " pixels") +
         limit("A finite `lifetime`", limits::kLifetimeSteps, " steps") +
         limit("`prewarm`", limits::kPrewarmSteps, " steps") +
         limit("Work of one step, at full capacity", kMaxStepCost, " units") +
         limit("Errors reported at once", limits::kErrors);
}

}  // namespace

std::string markdown(std::string text) {
  std::vector<const SchemaNode*> described;
  replace_all(text, "{{tables}}\n", section(schema_root(), "", described));
  replace_all(text, "{{limits}}\n", limits_table());
  return text;
}

}  // namespace mote::reference
