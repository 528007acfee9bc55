// Godot's scenes, with values derived from the source of the engine.

#include <cmath>
#include <set>

#include "import/helpers.hpp"

namespace mote::test {
namespace {

using testing::HasSubstr;

const std::string kHead = "[gd_scene format=3]\n";

/// With no gravity. An empty `parent` makes the root.
std::string cpu_node(const std::string& name, const std::string& parent, const std::string& keys) {
  return "[node name=\"" + name + R"(" type="CPUParticles2D")" +
         (parent.empty() ? "" : " parent=\"" + parent + '"') + "]\ngravity = Vector2(0, 0)\n" +
         keys + '\n';
}

std::string material(const std::string& id, const std::string& keys) {
  return R"([sub_resource type="ParticleProcessMaterial" id=")" + id +
         "\"]\nparticle_flag_disable_z = true\ngravity = Vector3(0, 0, 0)\nspread = 0\n" + keys +
         '\n';
}

std::string gpu_scene(const std::string& process, const std::string& node,
                      const std::string& resources = "") {
  return kHead + resources + material("m", process) +
         "[node name=\"A\" type=\"GPUParticles2D\"]\nprocess_material = SubResource(\"m\")\n" +
         node;
}

/// A straight line.
std::string curve(const std::string& id, double from, double to) {
  const std::string slope = std::to_string(to - from);
  return R"([sub_resource type="Curve" id=")" + id + "\"]\n_data = [Vector2(0, " +
         std::to_string(from) + "), 0, " + slope + ", 0, 0, Vector2(1, " + std::to_string(to) +
         "), " + slope + ", 0, 0, 0]\n";
}

TEST(GodotNode, OnTheCpuAParticleThatDiesEarlyRestartsAtOnce) {
  for (const char* randomness : {"0.3", "0.95"}) {
    Played played =
        play("[gd_scene format=2]\n" +
             cpu_node("A", "", std::string("amount = 400\nlifetime_randomness = ") + randomness));
    EXPECT_NEAR(static_cast<double>(played.step(54).particles().size()), 360, 18);
    EXPECT_NEAR(static_cast<double>(played.step(130).particles().size()), 400, 20);
  }
  Played on_gpu = play(gpu_scene("lifetime_randomness = 0.8", "amount = 400"));
  EXPECT_NEAR(static_cast<double>(on_gpu.step(150).particles().size()), 240, 20);
}

TEST(GodotNode, RandomnessDelaysEachBirthWithinItsShareOfTheCycle) {
  const std::string scene = kHead + cpu_node("A", "", "amount = 4\nlifetime = 8\nrandomness = 0.5");
  const std::vector<Particle> all = play(scene).step(450).particles(0);
  ASSERT_EQ(all.size(), 4U);
  std::set<int> delays;
  for (const Particle& p : all) {
    const double delay = std::fmod(7.5 - p.age + 1e-3, 2);
    EXPECT_LE(delay, 1.02);
    delays.insert(static_cast<int>(delay * 50));
  }
  EXPECT_GT(delays.size(), 2U);
  EXPECT_EQ(warnings_of(scene), "");
}

TEST(GodotNode, APreprocessRunsAtASpeedOfOneInGodot4) {
  const std::string node =
      cpu_node("A", "", "amount = 60\nlifetime = 3\npreprocess = 3\nspeed_scale = 0.5");
  EXPECT_NEAR(static_cast<double>(play(kHead + node).particles().size()), 60, 1);
  EXPECT_NEAR(static_cast<double>(play("[gd_scene format=2]\n" + node).particles().size()), 30, 1);
}

TEST(GodotNode, Godot3RoundsAPreprocessUpToStepsOfAThirtiethOfASecond) {
  const std::string node = cpu_node("A", "", "amount = 1\npreprocess = 0.04");
  EXPECT_NEAR(play("[gd_scene format=2]\n" + node).first().age, 2 / 30.0, 1e-3);
}

TEST(GodotNode, AnOffsetShapeOrbitsTheNode) {
  const std::string orbit =
      "orbit_velocity_min = 0.5\norbit_velocity_max = 0.5\nemission_shape_offset = Vector3(0, 60, "
      "0)\n";
  EXPECT_AT(play(gpu_scene(orbit, "amount = 1")).step(30).first().position, 60, 0, 0.1);
  const std::string box = "emission_shape = 3\nemission_box_extents = Vector3(8, 2, 1)";
  const std::vector<Particle> all =
      play(gpu_scene(orbit + box, "explosiveness = 1")).step(30).particles();
  ASSERT_FALSE(all.empty());
  for (const Particle& p : all) {
    EXPECT_NEAR(p.position.x, 60, 2.1);
    EXPECT_NEAR(p.position.y, 0, 8.1);
  }
}

TEST(GodotNode, ARadialVelocityMovesParticlesOutwardOrStopsThemAtTheCentre) {
  const auto radii_at = [](const std::string& velocity, int steps) {
    const std::string scene = gpu_scene(
        "emission_shape = 6\nemission_ring_radius = 30\nemission_ring_inner_radius = 30\n"
        "radial_velocity_min = " +
            velocity + "\nradial_velocity_max = " + velocity,
        "explosiveness = 1");
    EXPECT_EQ(warnings_of(scene), "");
    return mean_of(play(scene).step(steps).particles(),
                   [](const Particle& p) { return std::hypot(p.position.x, p.position.y); });
  };
  EXPECT_NEAR(radii_at("80", 30), 70, 0.1);
  EXPECT_NEAR(radii_at("-60", 15), 15, 0.3);
  EXPECT_NEAR(radii_at("-60", 50), 0, 0.3);
}

TEST(GodotNode, ADirectionalVelocityFollowsItsCurves) {
  const std::string scene = gpu_scene(
      "directional_velocity_min = 50\ndirectional_velocity_max = 50\ndirectional_velocity_curve = "
      "SubResource(\"xyz\")",
      "amount = 1",
      curve("x", 2, 2) + curve("y", 0, -4) +
          "[sub_resource type=\"CurveXYZTexture\" id=\"xyz\"]\ncurve_x = "
          "SubResource(\"x\")\ncurve_y = SubResource(\"y\")\n");
  EXPECT_AT(play(scene).step(30).first().velocity, 100, -100, 0.1);
  EXPECT_EQ(warnings_of(scene), "");
}

TEST(GodotNode, TheScaleFollowsTheSpeed) {
  const std::string scene = gpu_scene(
      "initial_velocity_min = 150\ninitial_velocity_max = 150\nscale_min = 10\nscale_max = 10\n"
      "scale_over_velocity_min = 100\nscale_over_velocity_max = 300\nscale_over_velocity_curve = "
      "SubResource(\"t\")",
      "amount = 1",
      curve("c", 1, 5) +
          "[sub_resource type=\"CurveTexture\" id=\"t\"]\ncurve = SubResource(\"c\")\n");
  EXPECT_NEAR(play(scene).step(5).quads().at(0).width, 20, 0.1);
}

TEST(GodotNode, TurbulenceTurnsParticlesAsideAndKeepsThemMoving) {
  const std::string scene = gpu_scene(
      "initial_velocity_min = 20\ninitial_velocity_max = 20\nturbulence_enabled = "
      "true\nemission_shape = 3\n"
      "emission_box_extents = Vector3(300, 300, 1)",
      "amount = 200\nlifetime = 4\nexplosiveness = 1");
  const std::vector<Particle> all = play(scene).step(120).particles();
  // After 60 of Godot's frames, 0.9^60 of the launch is left.
  EXPECT_NEAR(mean_of(all, [](const Particle& p) { return p.velocity.x; }), 0, 3);
  EXPECT_GT(mean_of(all, [](const Particle& p) { return std::abs(p.velocity.y); }), 4);
  EXPECT_EQ(warnings_of(scene), "");
}

TEST(GodotNode, ATrailHasTheTexturesTopAtItsHead) {
  const Folder files{{"bar.png", png_of(1, 2, {255, 0, 0, 255, 0, 0, 255, 255})}};
  const std::string scene = gpu_scene(
      "initial_velocity_min = 100\ninitial_velocity_max = 100\nscale_min = 12\nscale_max = 12",
      "amount = 1\ntrail_enabled = true\ntrail_lifetime = 0.5\ntexture = ExtResource(\"t\")",
      "[ext_resource path=\"res://bar.png\" id=\"t\"]\n");
  Played played = play(scene, files);
  const std::vector<Color> pixels = pixels_at(played, 0.9);
  const Canvas canvas = played.effect.canvas();
  const auto at = [&](float x) {
    const int row = canvas.height / 2 - static_cast<int>(canvas.center.y);
    const int index = row * canvas.width + canvas.width / 2 + static_cast<int>(x - canvas.center.x);
    return pixels.at(static_cast<std::size_t>(index));
  };
  EXPECT_GT(at(78).r, 200);
  EXPECT_GT(at(52).b, 200);
  EXPECT_EQ(at(34), Color{});
  EXPECT_EQ(warnings_of(scene, files), "");
}

TEST(GodotNode, TheParticlesOfAGodot3TrailFollowOneAnother) {
  const std::vector<Particle> all = play(sample("comets.tscn")).step(14).particles(0);
  ASSERT_EQ(all.size(), 8U);
  std::multiset<int> launches;
  for (const Particle& p : all) launches.insert(static_cast<int>(p.velocity.x * 100));
  EXPECT_EQ(launches.count(*launches.begin()), 4U);
  EXPECT_EQ(launches.count(*launches.rbegin()), 4U);
}

TEST(GodotNode, ChildrenStartAtTheirParentWithItsVelocityInPlaceOfTheirOwn) {
  const std::string scene =
      kHead +
      material(
          "a",
          "direction = Vector3(0, -1, 0)\ninitial_velocity_min = 80\ninitial_velocity_max = 80\n"
          "sub_emitter_mode = 2\nsub_emitter_amount_at_end = 5\nsub_emitter_keep_velocity = true") +
      material("b",
               "emission_shape = 1\nemission_sphere_radius = 90\ninitial_velocity_min = "
               "500\ninitial_velocity_max = 500") +
      "[node name=\"A\" type=\"GPUParticles2D\"]\namount = 1\none_shot = true\nprocess_material = "
      "SubResource(\"a\")\n"
      "sub_emitter = NodePath(\"B\")\n[node name=\"B\" type=\"GPUParticles2D\" parent=\".\"]\n"
      "position = Vector2(9, 9)\nprocess_material = SubResource(\"b\")";
  const std::vector<Particle> children = play(scene).step(63).particles(1);
  ASSERT_EQ(children.size(), 5U);
  for (const Particle& p : children) {
    EXPECT_AT(p.position, 0, -84, 0.1);
    EXPECT_AT(p.velocity, 0, -80, 0.01);
  }
  EXPECT_EQ(warnings_of(scene), "");
}

TEST(GodotNode, NearestFilteringComesFromAParentTheProjectOrTheImage) {
  const std::string image = "[ext_resource path=\"res://two.png\" id=1]\n";
  const std::string node = cpu_node(
      "A", ".",
      "amount = 1\ntexture = ExtResource(1)\nscale_amount_min = 20\nscale_amount_max = 20");
  const std::string root = "[node name=\"Root\" type=\"Node2D\"]\n";
  const auto colors_of = [](const std::string& scene, Folder files) {
    files["two.png"] = png_of(2, 1, {255, 255, 255, 255, 0, 0, 0, 255});
    Played played = play(scene, files);
    std::set<int> greens;
    for (const Color pixel : pixels_at(played, 0.5)) greens.insert(pixel.g);
    return greens.size();
  };
  EXPECT_GT(colors_of(kHead + image + root + node, {}), 10U);
  EXPECT_EQ(colors_of(kHead + image + root + "texture_filter = 1\n" + node, {}), 2U);
  EXPECT_EQ(colors_of(kHead + image + root + node,
                      {{"../project.godot", "textures/canvas_textures/default_texture_filter=0"}}),
            2U);
  EXPECT_THAT(scene_of("[gd_scene format=2]\n" + image + root +
                           cpu_node("A", ".", "texture = ExtResource(1)"),
                       {{"two.png", white_png(2, 2)}, {"two.png.import", "flags/filter=false"}}),
              HasSubstr("filter = \"nearest\""));
}

TEST(GodotNode, ALargeGradientTextureKeepsItsSize) {
  const Quad quad =
      play(kHead + "[sub_resource type=\"GradientTexture2D\" id=1]\nwidth = 2000\nheight = 250\n" +
           cpu_node("A", "", "texture = SubResource(1)"))
          .quads()
          .at(0);
  EXPECT_EQ(quad.width, 2000);
  EXPECT_EQ(quad.height, 250);
}

TEST(GodotNode, HuesDifferBesideAColorRamp) {
  const std::string scene = gpu_scene("hue_variation_max = 1\ncolor_ramp = SubResource(\"g\")",
                                      "amount = 20\none_shot = true",
                                      "[sub_resource type=\"Gradient\" id=\"g\"]\ncolors = "
                                      "PackedColorArray(1, 0, 0, 1, 0, 0, 0, 1)\n");
  Played played = play(scene);
  std::set<long> births;
  std::set<std::pair<bool, bool>> hues;
  for (const Particle& p : played.step(59).particles()) {
    births.insert(std::lround((59 / 60.0 - p.age) * 20));
    hues.emplace(p.r > p.g, p.g > p.b);
    // The ramp ends in black, and no element of Godot's rotation exceeds 1.6.
    EXPECT_LE(std::max({p.r, p.g, p.b}), 1.6 * (1 - p.age));
  }
  EXPECT_EQ(births.size(), 20U);
  EXPECT_EQ(played.particles().size(), 20U);
  EXPECT_TRUE(played.step(90).particles().empty());
  EXPECT_GE(hues.size(), 3U);
  EXPECT_EQ(warnings_of(scene), "");
}

TEST(GodotNode, AnAnimatedTextureLoopsAndAPngStandsForAnSvg) {
  const std::string scene = R"([gd_scene format=2]
[ext_resource path="res://art/a.svg" id=1]
[ext_resource path="res://b.png" id=2]
[sub_resource type="AnimatedTexture" id=1]
frames = 2
fps = 5.0
frame_0/texture = ExtResource(1)
frame_1/texture = ExtResource(2)
)" + cpu_node("A", "", "amount = 1\ntexture = SubResource(1)");
  Folder files{{"art/a.svg", "<svg/>"}, {"b.png", white_png(6, 4)}};
  EXPECT_THAT(warnings_of(scene, files), HasSubstr("\"a.svg\" is not read, but a PNG"));
  files["art/a.png"] = white_png(6, 6);
  Played played = play(scene, files);
  for (const unsigned frame : {0U, 1U, 0U}) {
    EXPECT_EQ(played.step(6).first().frame, frame);
    played.step(6);
  }
  EXPECT_EQ(warnings_of(scene, files), "");
}

TEST(GodotNode, AFlipbookNeedNotDivideItsImage) {
  const std::string scene =
      kHead + "[ext_resource path=\"res://a.png\" id=1]\n" +
      "[sub_resource type=\"CanvasItemMaterial\" id=1]\nparticles_animation = true\n" +
      "particles_anim_h_frames = 4\n" +
      cpu_node("A", "", "texture = ExtResource(1)\nmaterial = SubResource(1)");
  const Folder files{{"a.png", white_png(18, 4)}};
  EXPECT_EQ(play(scene, files).first().size, 4.5);
  EXPECT_EQ(warnings_of(scene, files), "");
}

TEST(GodotTree, ScenesThatMultiplyAreRefused) {
  Folder files;
  for (int level = 0; level < 25; ++level) {
    std::string& text = files[std::to_string(level)];
    text = kHead + "[ext_resource path=\"" + std::to_string(level + 1) + "\" id=1]\n" +
           cpu_node("A", "", "");
    for (int copy = 0; copy < 9; ++copy)
      text += "[node name=\"B\" parent=\".\" instance=ExtResource(1)]\n";
  }
  EXPECT_THAT(import_errors(files["0"], files), HasSubstr("repeats a node too often"));
}

TEST(GodotTree, ANumberThatANodeHasAlreadyIsNotGivenToAnother) {
  std::vector<ImportedEmitter> listed;
  import_of(
      kHead + cpu_node("Fire 2", "", "") + cpu_node("Fire", ".", "") + cpu_node("fire", ".", ""),
      {}, {.all_emitters = &listed});
  ASSERT_EQ(listed.size(), 3U);
  EXPECT_EQ(listed[0].name, "fire-2");
  EXPECT_EQ(listed[1].name, "fire");
  EXPECT_EQ(listed[2].name, "fire-3");
}

TEST(GodotTree, ALongChainOfSubEmittersIsRefused) {
  std::string scene = kHead + "[node name=\"Root\" type=\"Node2D\"]\n";
  for (int i = 0; i < 30'000; ++i) {
    scene += cpu_node("n" + std::to_string(i), ".",
                      "sub_emitter_mode = 2\nsub_emitter = \"../n" + std::to_string(i + 1) + '"');
  }
  ImportOptions options;
  options.emitters = {"n0"};
  EXPECT_THAT(format_diagnostics(import_of(scene, {}, options).diagnostics),
              HasSubstr("has more than 256 emitters"));
}

TEST(GodotTree, ATrackOfLongListsIsLeftOut) {
  std::string points = "0";
  for (int i = 1; i < 100; ++i) points += ", 0";
  const std::string scene = kHead + R"([sub_resource type="Animation" id=1]
tracks/0/type = "value"
tracks/0/path = NodePath(".:emission_points")
tracks/0/keys = {"times": [0], "values": [[)" +
                            points + "]]}\n" + cpu_node("A", "", "") +
                            R"([node name="P" type="AnimationPlayer" parent="."]
anims/a = SubResource(1))";
  EXPECT_EQ(import_errors(scene), "");
  EXPECT_THAT(warnings_of(scene), HasSubstr("a track of long lists is not carried over"));
}

TEST(GodotTree, AScenesFilesAreCounted) {
  std::string scene = kHead + cpu_node("A", "", "");
  for (int i = 0; i < 4097; ++i) {
    scene += replaced(R"([ext_resource path="#.tscn" id=#]
[node name="#" parent="." instance=ExtResource(#)]
)",
                      "#", std::to_string(i));
  }
  EXPECT_THAT(import_errors(scene), HasSubstr("more than 4096 files"));
}

TEST(GodotTree, EveryCanvasItemPassesOnItsTransformAndTint) {
  const std::vector<Particle> all = play(kHead + R"([node name="Root" type="Node2D"]
[node name="Group" type="CanvasGroup" parent="."]
position = Vector2(-70, 5)
modulate = Color(0, 1, 0, 1)
[node name="Panel" type="Panel" parent="."]
offset_left = 100.0
offset_right = 300.0
modulate = Color(1, 0, 1, 1)
[node name="Button" type="Button" parent="Panel"]
anchor_left = 0.5
offset_top = 30.0
[node name="Plain" type="Node" parent="Group"]
)" + cpu_node("A", "Group", "") + cpu_node("B", "Panel/Button", "") +
                                         cpu_node("C", "Group/Plain", ""))
                                        .particles();
  ASSERT_EQ(all.size(), 3U);
  EXPECT_AT(all[0].position, 0, 0, 0);
  EXPECT_AT(all[1].position, -70, 5, 0);
  EXPECT_AT(all[2].position, 200, 30, 0);
  EXPECT_EQ(std::tuple(all[0].r, all[1].r, all[2].r, all[2].g), std::tuple(1, 0, 1, 0));
}

TEST(GodotTree, AChildMayLieBehindItsParentAndAHiddenOneIsLeftOut) {
  const std::string hidden =
      cpu_node("Hidden", ".", "visible = false") + cpu_node("Within", "Hidden", "");
  const Effect effect = play(kHead + cpu_node("Middle", "", "") + cpu_node("Front", ".", "") +
                             cpu_node("Back", ".", "show_behind_parent = true") + hidden)
                            .effect;
  ASSERT_EQ(effect.emitter_count(), 3U);
  EXPECT_EQ(effect.emitter_name(0), "back");
  EXPECT_EQ(effect.emitter_name(2), "front");
  EXPECT_EQ(play(kHead + "[node name=\"Root\" type=\"Node2D\"]\n" + hidden).effect.emitter_count(),
            2U);
}

TEST(GodotTree, AnInstancedSceneTakesTheOverridesOfTheOuterOne) {
  const Folder files{
      {"fx/torch.tscn",
       kHead + "[ext_resource path=\"res://fx/torch.tscn\" id=1]\n" +
           cpu_node("Torch", "", "position = Vector2(7, 7)\nlifetime = 3\nglitter = 2") +
           cpu_node("Smoke", ".", "position = Vector2(0, -10)\nlifetime = 4") +
           R"([node name="Again" parent="." instance=ExtResource(1)])"}};
  const std::string scene = kHead + R"([ext_resource path="res://fx/torch.tscn" id=1]
[node name="Hall" type="Node2D"]
[node name="Left" parent="." instance=ExtResource(1)]
position = Vector2(-50, 0)
[node name="Smoke" parent="Left"]
lifetime = 5
[node name="Right" parent="." instance=ExtResource(1)])";
  const std::vector<Particle> all = play(scene, files).particles();
  ASSERT_EQ(all.size(), 4U);
  EXPECT_AT(all[1].position, -50, -10, 0);
  EXPECT_AT(all[3].position, 7, -3, 0);
  EXPECT_EQ(std::tuple(all[0].lifetime, all[1].lifetime, all[3].lifetime), std::tuple(3, 5, 4));
  EXPECT_THAT(warnings_of(scene, files), HasSubstr("fx/torch.tscn:7:11: warning: Left.glitter"));
  EXPECT_THAT(warnings_of(scene, files), HasSubstr("the scene contains itself"));
}

TEST(GodotTree, AnAnimationSwitchesMovesAndChangesAnEmitter) {
  Played played = play(sample("beacon.tscn"));
  EXPECT_EQ(played.step(29).counts().emitted, 0U);
  const std::vector<Particle> all = played.step(91).particles();
  EXPECT_NEAR(static_cast<double>(all.size()), 10.5, 0.5);
  for (const Particle& p : all) {
    const double birth = 2 - p.age;
    EXPECT_NEAR(p.position.x, 200 * birth, 0.1);
    if (std::abs(birth - 1) < 0.01) continue;
    EXPECT_NEAR(p.velocity.y, birth < 1 ? 30 : 10, 1e-3);
  }
  EXPECT_EQ(warnings_of(sample("beacon.tscn")), "");
  EXPECT_THAT(warnings_of(replaced(sample("beacon.tscn"), "initial_velocity_max\")", "z_index\")")),
              HasSubstr("cannot all follow keyframes"));

  Played looped =
      play(replaced(sample("beacon.tscn"), "length = 3.0", "length = 3.0\nloop_mode = 1"));
  EXPECT_NEAR(static_cast<double>(looped.step(360).counts().emitted), 21, 1);
}

TEST(GodotTree, ANodeThatTurnsAllTheWayRoundTurnsItsNewParticlesSteadily) {
  const std::string scene = kHead + R"([sub_resource type="Animation" id=1]
tracks/0/type = "value"
tracks/0/path = NodePath(".:rotation_degrees")
tracks/0/keys = {"times": [0, 1], "values": [0, 360]}
)" + cpu_node("A", "", "amount = 30\nlocal_coords = true") +
                            R"([node name="P" type="AnimationPlayer" parent="."]
autoplay = "turn"
anims/turn = SubResource(1))";
  const std::vector<Particle> all = play(scene).step(59).particles();
  EXPECT_EQ(all.size(), 30U);
  for (const Particle& p : all)
    EXPECT_NEAR(std::remainder(p.rotation - 360 * (59 / 60.0 - p.age), 360), 0, 0.1);
  EXPECT_THAT(warnings_of(scene), HasSubstr("particles in flight do not turn"));
}

TEST(GodotTree, TheDefaultPictureShowsParticles) {
  const std::string large = "scale_amount_min = 9\nscale_amount_max = 9\n";
  const std::string bursts =
      kHead + curve("c", 1, 0) +
      cpu_node(
          "A", "",
          large + "explosiveness = 1\nlifetime = 1.26\nscale_amount_curve = SubResource(\"c\")");
  const std::string level =
      kHead + "[node name=\"Level\" type=\"Node2D\"]\n" +
      cpu_node("West", ".", large + "position = Vector2(-3000, 900)") +
      cpu_node("East", ".", large + "position = Vector2(4000, -4000)\namount = 2");
  for (const std::string& scene : {bursts, level}) {
    Played played = play(scene);
    const std::vector<Color> pixels = pixels_at(played, played.effect.canvas().duration);
    EXPECT_GE(std::count(pixels.begin(), pixels.end(), Color{255, 255, 255, 255}), 36);
  }
  EXPECT_THAT(warnings_of(level), HasSubstr("which leaves out east; `mote import --list`"));
}

TEST(Godot, DefaultsAndRandomnessDifferByVersion) {
  const std::string node = "[node name=\"A\" type=\"CPUParticles2D\"]\nspread = 0\n";
  Played three = play("[gd_scene format=2]\n" + node +
                      "initial_velocity = 100\ninitial_velocity_random = 0.25");
  for (const Particle& p : three.step(59).particles())
    EXPECT_AT(p.velocity, 87.5, 98 * p.age, 12.5);
  EXPECT_EQ(three.counts().emitted, 8U);
  Played four = play("[gd_scene format=3]\n" + node +
                     "speed_scale = 2.0\ninitial_velocity_min = 5\ninitial_velocity_max = 5");
  EXPECT_AT(four.step(15).first().velocity, 10, 980, 0.01);
  EXPECT_EQ(four.first().lifetime, 0.5F);
}

TEST(Godot, ACurveIsAddedInThreeAndMultipliesInFour) {
  const std::string scene = R"(]
[sub_resource type="Curve" id=1]
_data = [Vector2(0, 0), 0.0, 4.0, 0, 0, Vector2(1, 4), 4.0, 0.0, 0, 0]
[node name="A" type="CPUParticles2D"]
spread = 0
gravity = Vector2(0, 0)
linear_accel_curve = SubResource(1)
)";
  // The integrals up to 0.5 of 10 + 4t, and of 10 * 4t.
  EXPECT_NEAR(play("[gd_scene format=2" + scene + "initial_velocity = 1\nlinear_accel = 10")
                  .step(30)
                  .first()
                  .velocity.x,
              1 + 5.5, 0.03);
  EXPECT_NEAR(play("[gd_scene format=3" + scene +
                   "initial_velocity_min = 1\ninitial_velocity_max = 1\nlinear_accel_min = "
                   "10\nlinear_accel_max = 10")
                  .step(30)
                  .first()
                  .velocity.x,
              1 + 5, 0.2);
}

TEST(Godot, ASwitchedOffOneShotPlaysWhereItsParentsPutIt) {
  Played played = play(sample("whirl.tscn"));
  EXPECT_AT(played.first().position, 60 + 20 * std::cos(0.8), -30 + 20 * std::sin(0.8), 1e-3);
  EXPECT_EQ(played.step(38).counts().emitted, 150U);  // within 0.3 x 2.6 / 1.25 s
  EXPECT_FALSE(played.step(130).world.playing(played.instance));
  EXPECT_NEAR(played.effect.canvas().duration, 2.8, 0.11);
}

TEST(Godot, FollowsMaterialsIntoOtherFilesAndSubEmitters) {
  const Folder files{{"../fx/climb.tres", R"([gd_resource type="ParticleProcessMaterial" format=3]
[resource]
particle_flag_disable_z = true
direction = Vector3(0, -1, 0)
spread = 0.0
initial_velocity_min = 200.0
initial_velocity_max = 200.0
gravity = Vector3(0, 0, 0)
sub_emitter_mode = 2
sub_emitter_amount_at_end = 7
)"}};
  Played played = play(replaced(sample("rockets.tscn"), "turbulence_enabled = true", ""), files);
  EXPECT_EQ(played.first().size, 16);
  EXPECT_NEAR(played.first().g, 0.5, 0.003);
  const std::vector<Particle> sparks = played.step(66).particles(1);
  ASSERT_EQ(sparks.size(), 7U);
  EXPECT_AT(sparks[0].position, 0, -200, 6);
  EXPECT_AT(sparks[0].velocity, 0, 98 * sparks[0].age, 1e-3);
  EXPECT_THAT(scene_of(sample("rockets.tscn"), files), HasSubstr("type = \"turbulence\""));
  EXPECT_THAT(warnings_of(sample("rockets.tscn")),
              HasSubstr("\"res://fx/climb.tres\" is not there"));
}

TEST(Godot, EmissionPointsBecomeAnImage) {
  Played played = play(
      "[gd_scene format=3]\n[node name=\"A\" type=\"CPUParticles2D\"]\namount = 40\nexplosiveness "
      "= 1.0\n"
      "emission_shape = 4\nemission_points = PackedVector2Array(10, 20, 50, -5)");
  int left = 0;
  for (const Particle& p : played.particles()) {
    left += p.position.x < 30 ? 1 : 0;
    EXPECT_TRUE(is_at(p.position, 10, 20, 0.5) || is_at(p.position, 50, -5, 0.5));
  }
  EXPECT_NEAR(left, 20, 12);
}

}  // namespace
}  // namespace mote::test
