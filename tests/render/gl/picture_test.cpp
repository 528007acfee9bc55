// The GL's pictures, of quads and of meshes, against the CPU's.

#include <cmath>
#include <cstddef>

#include "effect/looks.hpp"
#include "effect/shared_effect.hpp"
#include "render/gl/context.hpp"
#include "render/gl/quad_renderer.hpp"
#include "render/list/mesh_builder.hpp"
#include "support/drawing.hpp"
#include "support/earlier_scenes.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

namespace gl = render::gl;

constexpr Rect kWhole{0, 0, kWidth, kHeight};

using GlPicture = GlTest;
using GlAfterimage = GlTest;
using GlMesh = GlTest;
MOTE_ON_EACH_GL(GlPicture);
MOTE_ON_EACH_GL(GlAfterimage);
MOTE_ON_EACH_GL(GlMesh);

/// Late enough to show all of a scene's parts, and between two stamps.
double representative_time(std::string_view name, const Canvas& canvas) {
  if (name == "galaxy") return 0;
  return std::min(canvas.duration / 3, canvas.fade < 1 && name != "fireworks" ? 0.6 : 2) + 0.004;
}

Color opaque(Color color) { return {color.r, color.g, color.b, 255}; }

/// The same scene, rendered on the CPU and with GL.
struct CpuAndGl {
  explicit CpuAndGl(const Effect& effect, const FilmOptions& film_options = {})
      : canvas(effect.canvas()),
        options(film_options),
        cpu(effect),
        gpu(effect),
        film(canvas, options) {}

  double difference_at(double time, GlRenderer& renderer, Context& context) {
    const Picture expected = film.shoot(cpu.world, time);
    context.start(expected.width, expected.height, {255, 0, 255, 99});
    renderer.shoot(gpu.world, canvas, time, {.transparent = options.transparent});
    return mean_difference(context.pixels(), expected.pixels,
                           options.transparent ? kClear : opaque(canvas.background));
  }

  Canvas canvas;
  FilmOptions options;
  Played cpu, gpu;
  Film film;
};

TEST_P(GlPicture, AgreesWithTheFilmOfEveryBuiltInScene) {
  GlRenderer renderer(gl_function);
  for (const BuiltInScene& scene : built_in_scenes()) {
    CpuAndGl pair(effect_of(scene.text));
    renderer.wipe();
    EXPECT_LT(pair.difference_at(representative_time(scene.name, pair.canvas), renderer, context),
              3)
        << scene.name;
  }
}

TEST_P(GlPicture, AgreesAtOtherSizesAndOnAClearBackground) {
  GlRenderer renderer(gl_function);
  for (const char* name : {"confetti", "comet", "solar-system"}) {
    CpuAndGl pair(built_in(name, {"canvas.markers=true"}),
                  {.width = 331, .height = 150, .transparent = true});
    EXPECT_LT(pair.difference_at(1, renderer, context), 3) << name;
  }
}

// At 3.75 times, the centre of every fifteenth row and column is on a border.
TEST_P(GlPicture, EnlargesPixelArtAsTheFilmDoes) {
  GlRenderer renderer(gl_function);
  CpuAndGl pair(effect_of("canvas = { size = [64, 64], antialias = false }\n[[emitter]]\n"
                          "burst = 400\nsize = 1\nshape = { type = 'rect', size = [64, 64] }"),
                {.width = 320, .height = 240});
  EXPECT_EQ(pair.difference_at(0.1, renderer, context), 0);
}

std::vector<Quad> random_ribbon(TestRng& rng) {
  std::vector<Quad> sections;
  Vec2 position{rng(30, 120), rng(10, 60)};
  std::uint16_t rotation = rng.rotation();
  for (int i = 0; i < 6; ++i) {
    sections.push_back({position.x, position.y, rng(0, 3) * rng(0, 5), 0, rng.premultiplied(),
                        rotation, i < 5 ? Figure::ribbon : Figure::ribbon_end});
    const double angle = radians(rotation) + rng(-1.6F, 1.6F);
    const float stride = rng(0, 15);
    position = {position.x + stride * static_cast<float>(std::cos(angle)),
                position.y + stride * static_cast<float>(std::sin(angle))};
    rotation = static_cast<std::uint16_t>(rotation + rng.rotation() / 8);
  }
  return sections;
}

/// From a third of a pixel to 90 of them; some round, some axis-aligned and some upside down.
Quad random_quad(Figure figure, TestRng& rng) {
  const float width = std::exp(rng(-1, 4.5F));
  const float height = rng(0, 1) < 0.3F ? width : std::exp(rng(-1, 4));
  const float sign = figure >= Figure::sprite && rng(0, 1) < 0.5F ? -1 : 1;
  return {rng(0, kWidth), rng(0, kHeight),     width,
          height * sign,  rng.premultiplied(), rng(0, 1) < 0.2F ? std::uint16_t{0} : rng.rotation(),
          figure};
}

TEST_P(GlPicture, FollowsTheRasteriserPixelForPixelInEveryFigureAndBlend) {
  TestRng rng;
  const AtlasBuilder atlas = make_atlas({noise_image(37, 22, rng), noise_image(2, 1, rng)});
  const gl::Api api(gl_function);
  context.start(kWidth, kHeight);
  gl::StateGuard state(api);
  gl::QuadRenderer renderer(api);
  for (const Figure figure : {Figure::circle, Figure::square, Figure::glow, Figure::streak,
                              Figure::ribbon, sprite(0), sprite(1), sprite(2)}) {
    for (int i = 0; i < 150; ++i) {
      const std::vector<Quad> quads =
          figure == Figure::ribbon ? random_ribbon(rng) : std::vector{random_quad(figure, rng)};
      const Batch batch{0, quads.size(), static_cast<Blend>(i % 3)};
      const Color background = rng.premultiplied();
      context.start(kWidth, kHeight, background);
      renderer.draw(state, quads, {&batch, 1}, atlas.view(), kWhole);
      ASSERT_LE(
          largest_difference(context.pixels(), draw(quads, background, batch.blend, atlas.view())),
          3)
          << "figure " << static_cast<int>(figure) << ", " << quads[0].width << " x "
          << quads[0].height << ", case " << i;
    }
  }
}

// The GL takes the slope of the field from neighbouring pixels, so its edge differs a little.
TEST_P(GlPicture, FollowsTheRasteriserOnALiquidInEveryBlend) {
  TestRng rng;
  const gl::Api api(gl_function);
  const Color background{90, 120, 60, 255};
  context.start(kWidth, kHeight);
  gl::StateGuard state(api);
  gl::QuadRenderer renderer(api);
  for (const Blend blend : {Blend::over, Blend::multiply, Blend::screen}) {
    std::vector<Quad> quads(60);
    for (Quad& quad : quads) {
      const float size = rng(6, 14);
      quad = {rng(0, kWidth), rng(0, kHeight), size, size, rng.premultiplied(), 0, Figure::circle};
    }
    const std::array batches{Batch{0, 55, blend}, Batch{55, 5, blend}};
    const std::array materials{Material::liquid, Material::plain};
    Rasteriser rasteriser({kWidth, kHeight}, background, 1, {});
    rasteriser.draw(quads, batches, {}, Rasteriser::Result::picture, materials);
    context.start(kWidth, kHeight, background);
    renderer.draw(state, quads, batches, {}, kWhole, materials);
    const std::span<const Color> expected = rasteriser.picture().pixels;
    EXPECT_LT(mean_difference(context.pixels(), expected, background), 1);
    EXPECT_GT(mean_difference(draw(quads, background, blend), expected, background), 4);
  }
}

TEST_P(GlPicture, KeepsToTheViewportAndMirrorsAndStretchesWithTheView) {
  GlRenderer renderer(gl_function);
  Played played("burst = 1\n speed = 0\n size = 20\n position = [15, 15]\n color = 'white'");
  DrawList list;
  list.collect(played.world);
  const auto brightness_in_view = [&](const Rect& view) {
    context.start(kWidth, kHeight);
    glViewport(10, 20, 100, 50);
    renderer.draw(list, view);
    return measure_brightness(context.pixels());
  };
  const Brightness whole = brightness_in_view({0, 0, 100, 50});
  EXPECT_AT(whole, 25, 15, 0.01);
  EXPECT_AT(brightness_in_view({100, 50, 0, 0}), 95, 35, 0.01);
  EXPECT_AT(brightness_in_view({0, 0, 50, 50}), 40, 15, 0.01);
  EXPECT_NEAR(brightness_in_view({0, 0, 50, 50}).total, 2 * whole.total, 1);
  EXPECT_NEAR(brightness_in_view({15, 0, 115, 50}).total, whole.total / 2, 1);
}

TEST_P(GlAfterimage, AgreesOnAndBetweenStampsAndWhenShotTwice) {
  GlRenderer renderer(gl_function);
  const Effect fountain = effect_of(earlier_scenes().at("fountain"));  // it has no bloom
  CpuAndGl pair(fountain, {.width = 200, .height = 150});
  for (const double time : {0.1, 0.1, 0.105, 0.11, 7. / 60, 8. / 60, 0.5, 0.51, 0.51, 2.}) {
    EXPECT_LT(pair.difference_at(time, renderer, context), 1) << time;
  }
  CpuAndGl again(fountain, {.width = 200, .height = 150});
  EXPECT_LT(again.difference_at(0.3, renderer, context), 1) << "after time went backward";
}

void expect_to_fade_all_the_way(GlRenderer renderer, Context& context) {
  const Canvas canvas{.width = 16, .height = 16, .background = {40, 128, 250}, .fade = 0.01};
  Played played("burst = 1\n speed = 0\n size = 10\n lifetime = 0.1\n color = 'red'");
  const auto is_blank_at = [&](double time) {
    context.start(16, 16);
    renderer.shoot(played.world, canvas, time);
    return context.pixels() == std::vector(256, canvas.background);
  };
  EXPECT_FALSE(is_blank_at(1));
  EXPECT_TRUE(is_blank_at(12));
}

TEST_P(GlAfterimage, FadesAllTheWay) {
  expect_to_fade_all_the_way(GlRenderer(gl_function), context);
}

// OpenGL ES 3.0 then has only 8 bits.
TEST_P(GlAfterimage, FadesAllTheWayWithNoExtensions) {
  const auto nameless = +[](GLenum /*name*/, GLuint /*index*/) { return ""; };
  expect_to_fade_all_the_way(GlRenderer(replacing("glGetStringi", nameless)), context);
}

TEST_P(GlAfterimage, DoesNotPileUpAWorldThatHasAlreadyRun) {
  GlRenderer renderer(gl_function);
  Played played(
      "burst = 1\n speed = 0\n size = 10\n lifetime = 9\n color = '#200000'\n blend = 'add'");
  played.world.advance_to(1);
  context.start(kWidth, kHeight);
  renderer.shoot(played.world, {.width = kWidth, .height = kHeight, .fade = 0.1}, 1);
  EXPECT_EQ(context.pixels()[kHeight / 2 * kWidth + kWidth / 2].r, 0x20);
}

/// Draws a mesh as any engine can: textured triangles, multiplied by the vertex colour.
class MeshRenderer {
 public:
  explicit MeshRenderer(const gl::Api& api)
      : program_(api, {"VARYING vec4 tint; VARYING vec2 uv;"}, {R"(
          layout(location = 0) in vec2 position;
          layout(location = 1) in vec4 color;
          layout(location = 2) in vec2 texel;
          uniform vec4 to_clip;
          void main() {
            tint = color;
            uv = texel;
            gl_Position = vec4(position * to_clip.xy + to_clip.zw, 0.0, 1.0);
          })"},
                 {"uniform sampler2D atlas; out vec4 result;"
                  "void main() { result = tint * texture(atlas, uv); }"}),
        texture_(api) {
    GLuint names[3];
    glGenVertexArrays(1, names);
    glGenBuffers(2, names + 1);
    glBindVertexArray(names[0]);
    glBindBuffer(GL_ARRAY_BUFFER, names[1]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, names[2]);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), at(offsetof(Vertex, x)));
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex),
                          at(offsetof(Vertex, color)));
    glVertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), at(offsetof(Vertex, u)));
    for (GLuint i = 0; i < 3; ++i) glEnableVertexAttribArray(i);
    glEnable(GL_BLEND);
    program_.use();
  }

  void draw(const Mesh& mesh, const Atlas& atlas, const Rect& view) const {
    const Vec2 scale{2 / (view.right - view.left), 2 / (view.top - view.bottom)};
    glUniform4f(program_.uniform("to_clip"), scale.x, scale.y, -1 - view.left * scale.x,
                1 - view.top * scale.y);
    texture_.upload("the atlas", gl::kRgba8Format, atlas.width, atlas.height, atlas.pixels.data());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(mesh.vertices.size_bytes()),
                 mesh.vertices.data(), GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(mesh.indices.size_bytes()),
                 mesh.indices.data(), GL_STREAM_DRAW);
    for (const Batch& batch : mesh.batches) {
      glBlendFuncSeparate(
          batch.blend == Blend::multiply ? GL_DST_COLOR : GL_ONE,
          batch.blend == Blend::screen ? GL_ONE_MINUS_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA, GL_ZERO,
          GL_ONE);
      glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(batch.count), GL_UNSIGNED_INT,
                     at(batch.first * sizeof(std::uint32_t)));
    }
  }

 private:
  static const void* at(std::size_t offset) {
    return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
  }

  gl::Program program_;
  gl::Texture texture_;
};

TEST_P(GlMesh, LooksLikeTheFilmOfEveryUnshadedScene) {
  const gl::Api api(gl_function);
  const MeshRenderer renderer(api);
  DrawList list;
  int compared = 0;
  // The scenes of effects/0.1 are mostly unshaded, unlike the built-in ones.
  for (const auto& [name, text] : earlier_scenes()) {
    // A mesh has the drops of a liquid as circles, and only a likeness of what is shaded.
    EffectData data = data_of(effect_of(text, {"canvas.fade=1"}));
    data.post = {};
    for (Emitter& emitter : data.emitters) {
      if (emitter.draw == DrawMode::liquid) emitter.draw = DrawMode::circle;
    }
    const auto is_shaded = [&](const Emitter& emitter) {
      return needs_shading(data, emitter) || trail_needs_shading(data, emitter);
    };
    if (std::any_of(data.emitters.begin(), data.emitters.end(), is_shaded)) continue;
    ++compared;
    Played played(make_effect(data));
    const Canvas canvas = played.effect.canvas();
    Film film(canvas);
    const Picture expected = film.shoot(played.world, representative_time(name, canvas));
    const auto zoom = static_cast<float>(canvas.scale);
    const Vec2 half{static_cast<float>(canvas.width) / 2 / zoom,
                    static_cast<float>(canvas.height) / 2 / zoom};
    const Rect view{-half.x, -half.y, half.x, half.y};
    list.collect(played.world,
                 {.markers = canvas.markers, .view = view, .mesh = true, .zoom = zoom});
    context.start(canvas.width, canvas.height, opaque(canvas.background));
    renderer.draw(list.mesh(), list.atlas(), view);
    EXPECT_LT(mean_difference(context.pixels(), expected.pixels, opaque(canvas.background)), 12)
        << name;
  }
  EXPECT_GE(compared, 15);
}

TEST_P(GlMesh, GivesEveryFigureItsBrightnessAndPositionAtAnyZoom) {
  const gl::Api api(gl_function);
  const MeshRenderer renderer(api);
  const Image ramp = generate_image(40, 30, [](int x, int y) {
    const auto level = static_cast<std::uint8_t>(2 * x + 5 * y);
    return Color{level, level, level, level};
  });
  const AtlasBuilder atlas = make_atlas({ramp}, true);
  render::MeshBuilder mesh;
  TestRng rng;
  for (const Figure figure :
       {Figure::circle, Figure::square, Figure::glow, Figure::streak, Figure::sprite}) {
    for (int i = 0; i < 20; ++i) {
      const float sign = figure == Figure::sprite && i % 2 == 1 ? -1 : 1;
      const float thickness = figure == Figure::sprite ? rng(8, 30) : rng(0.7F, 4) * rng(1, 6);
      Quad quad{rng(70, 80),        rng(33, 37),    rng(20, 50), thickness * sign,
                {255, 255, 255, 0}, rng.rotation(), figure};
      const Brightness expected = quad_brightness(quad, 1, atlas.view());
      const float zoom = std::exp(rng(-2, 2));
      for (float* length : {&quad.x, &quad.y, &quad.width, &quad.height}) *length /= zoom;
      const Batch batch{0, 1};
      mesh.build({&quad, 1}, {&batch, 1}, atlas, {.zoom = zoom}, nullptr);
      context.start(kWidth, kHeight);
      renderer.draw(mesh.view(), atlas.view(), {0, 0, kWidth / zoom, kHeight / zoom});
      const Brightness brightness = measure_brightness(context.pixels());
      SCOPED_TRACE(testing::Message() << "figure " << static_cast<int>(figure) << ", case " << i);
      EXPECT_NEAR(brightness.total / expected.total, 1, 0.08);
      EXPECT_AT(brightness, expected.x, expected.y, 0.6);
    }
  }
}

}  // namespace
}  // namespace mote::test
