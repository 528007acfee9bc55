// A compiled effect opens in the editor as an unsaved scene.

#include "support/compiled.hpp"

#include "edit/sources.hpp"
#include "mote/digest.hpp"
#include "mote/film.hpp"
#include "support/played.hpp"
#include "support/sandbox.hpp"
#include "support/scene_with_files.hpp"

namespace mote::test {
namespace {

edit::Document open_compiled(const Effect& effect, const Sandbox& folder) {
  folder.write("fx.motefx", compiled_bytes(effect));
  return edit::Document(edit::file_source(folder / "fx.motefx"));
}

TEST(EditCompiled, BuiltInScenesAreTheSameEffect) {
  const Sandbox folder;
  for (const char* name : {"fireworks", "blast", "flamethrower", "solar-system", "plexus"}) {
    const edit::Document document = open_compiled(built_in(name), folder);
    ASSERT_TRUE(document.effect()) << document.text();
    EXPECT_EQ(digest_of(*document.effect()), digest_of(built_in(name))) << document.text();
  }
}

TEST(EditCompiled, ItsImagesAndRowsBecomeFiles) {
  const Sandbox folder;
  const edit::Document document = open_compiled(effect_with_files(), folder);
  ASSERT_TRUE(document.effect()) << to_string(document.load_errors().at(0));
  EXPECT_TRUE(document.source().file.empty());
  const auto picture_of = [](const Effect& effect) {
    Played played(effect);
    Film film(effect.canvas());
    const Picture picture = film.shoot(played.world, 0.5);
    return std::vector(picture.pixels.begin(), picture.pixels.end());
  };
  EXPECT_EQ(picture_of(*document.effect()), picture_of(effect_with_files()));
}

}  // namespace
}  // namespace mote::test
