// The property tests are only as good as their inputs. These tests hold the random effect to the
// schema and the random game to the header, so that a new key or call cannot be left out.

#include <gmock/gmock.h>

#include <map>
#include <regex>
#include <set>

#include "effect/schema_tree.hpp"
#include "effect/shared_effect.hpp"
#include "support/random_effect.hpp"
#include "support/sandbox.hpp"
#include "support/scenes.hpp"

namespace mote::test {
namespace {

/// By the path of a key, or the name of an enumeration: the values that have been in use.
using SeenValues = std::map<std::string, std::set<std::string>>;

std::string path_of(const SchemaNode& table, const Key& key) {
  return (table.path.empty() ? "" : table.path + '.') + std::string(key.name);
}

/// The same for all the keys that share an enumeration, as the eases do.
std::string name_of(const Choice& choice) {
  std::string all;
  for (const std::string_view name : choice.names) all.append(name).append("|");
  return all;
}

void record_values(const SchemaNode& table, const std::vector<Key>& keys, SeenValues& seen) {
  for (const Key& key : keys) {
    if (!key.in_use) continue;
    if (const SchemaNode* const inner = table.table(key.name)) {
      for (std::size_t i = 0; i < table_count(key); ++i) {
        record_values(*inner, table_keys(key, i), seen);
      }
    } else {
      const std::string value =
          std::visit([](auto slot) { return scene_test::dump(slot); }, key.slot);
      seen[path_of(table, key)].insert(value);
      if (const Choice* choice = std::get_if<Choice>(&key.slot))
        seen[name_of(*choice)].insert(value);
    }
  }
}

/// A key must have had two values, and an enumeration all of its own.
void list_gaps(const SchemaNode& table, SeenValues& seen, std::vector<std::string>& gaps) {
  for (const Key& key : table.keys) {
    if (key.name == kExportKey) continue;  // an export does not play
    if (const SchemaNode* const inner = table.table(key.name)) {
      list_gaps(*inner, seen, gaps);
      continue;
    }
    const Choice* const choice = std::get_if<Choice>(&key.slot);
    const std::string path = path_of(table, key);
    if (seen[path].size() < 2 ||
        (choice != nullptr && seen[name_of(*choice)].size() < choice->names.size())) {
      gaps.push_back(path);
    }
  }
}

TEST(Coverage, TheRandomEffectsOfTheHashTableVaryEveryKey) {
  SeenValues seen;
  for (std::uint64_t seed = 1; seed <= 150; ++seed) {
    EffectData data = data_of(random_effect(seed, {.crowd = 2, .wild = true}));
    record_values(schema_root(), keys_of(data), seen);
  }
  std::vector<std::string> gaps;
  list_gaps(schema_root(), seen, gaps);

  // Only the scene reader uses these. The random effect makes up the images and rows instead.
  EXPECT_THAT(
      gaps,
      testing::UnorderedElementsAreArray(
          {"format", "emitter.shape.file", "emitter.shape.text", "emitter.shape.font_size",
           "emitter.goal.shape.file", "emitter.goal.shape.text", "emitter.goal.shape.font_size",
           "emitter.sprite.file", "emitter.sprite.grid", "emitter.sprite.atlas",
           "emitter.sprite.frames", "emitter.erode.texture", "emitter.trail.texture",
           "emitter.particle.label", "emitter.particles", "labels.font", "labels.size"}));
}

TEST(Coverage, TheRandomGamesMakeEveryCallOfWorld) {
  const auto source = [](const std::string& path) { return contents(MOTE_SOURCE_DIR "/" + path); };
  const std::string header = source("include/mote/world.hpp");
  const std::string declarations = header.substr(header.find("class MOTE_API World"));
  const std::string games =
      source("tests/support/game.hpp") + source("tests/support/observer.hpp") +
      source("tests/support/snapshots.hpp") + source("tests/sim/rollback_test.cpp");

  const std::regex method(R"(\n  [^/ \n][^(\n]* ([a-z_]+)\()");
  std::set<std::string> methods;
  for (std::sregex_iterator found(declarations.begin(), declarations.end(), method), end;
       found != end; ++found) {
    methods.insert((*found)[1]);
  }
  ASSERT_THAT(methods, testing::IsSupersetOf({"preload", "play", "hash", "rollback"}));
  for (const std::string& name : methods) {
    EXPECT_NE(games.find('.' + name + '('), std::string::npos) << name;
  }
}

}  // namespace
}  // namespace mote::test
