#include "text/font.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <hb.h>

#include <algorithm>
#include <cmath>
#include <new>
#include <utility>

#include "base/error.hpp"
#include "text/default_font.hpp"
#include "text/runs.hpp"

namespace mote::text {

template <auto Destroy>
struct Destroyer {
  template <class T>
  void operator()(T* object) const {
    Destroy(object);
  }
};

template <class T, auto Destroy>
using Owned = std::unique_ptr<T, Destroyer<Destroy>>;

namespace {

constexpr FT_Pos kSubpixels = 64;  // FreeType's unit

FT_Pos in_subpixels(double pixels) {
  return static_cast<FT_Pos>(std::floor(pixels * kSubpixels + 0.5));
}

int pixel_below(FT_Pos subpixels) {
  constexpr double kMaxCoordinate = 1e8;  // a damaged font must not overflow an int
  return static_cast<int>(std::clamp(std::floor(static_cast<double>(subpixels) / kSubpixels),
                                     -kMaxCoordinate, kMaxCoordinate));
}

/// FreeType's y points up.
PixelBox bounding_box(const FT_Outline& outline) {
  if (outline.n_points == 0) return {};
  FT_BBox box;
  FT_Outline_Get_CBox(&outline, &box);
  const int left = pixel_below(box.xMin);
  const int top = pixel_below(-box.yMax);
  return {left, top, -pixel_below(-box.xMax) - left, -pixel_below(box.yMin) - top};
}

void check(FT_Error error) {
  if (error != 0) throw Error("the font is damaged: a glyph cannot be drawn");
}

}  // namespace

struct Font::Face {
  explicit Face(std::string_view bytes) {
    FT_Library new_library = nullptr;
    if (FT_Init_FreeType(&new_library) != 0) throw std::bad_alloc();
    library.reset(new_library);
    FT_Face new_outlines = nullptr;
    FT_New_Memory_Face(new_library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                       static_cast<FT_Long>(bytes.size()), 0, &new_outlines);
    outlines.reset(new_outlines);

    const Owned<hb_blob_t, hb_blob_destroy> blob(
        hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_READONLY,
                       nullptr, nullptr));
    const Owned<hb_face_t, hb_face_destroy> tables(hb_face_create(blob.get(), 0));
    if (!outlines || hb_face_get_glyph_count(tables.get()) == 0) {
      throw Error(bytes.starts_with("wOF") ? "is a web font; use its TrueType or OpenType file"
                                           : "is not a whole TrueType or OpenType font");
    }
    if (!FT_IS_SCALABLE(outlines)) throw Error("has no outlines, or is cut off");
    em = hb_face_get_upem(tables.get());
    shaper.reset(hb_font_create(tables.get()));
  }

  /// In subpixels, at its origin. Valid until the next call.
  FT_Outline& outline_of(ShapedGlyph glyph, double size) const {
    check(FT_Set_Char_Size(outlines.get(), 0, in_subpixels(size), 0, 0));
    check(FT_Load_Glyph(outlines.get(), glyph.id, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP));
    FT_Outline& outline = outlines->glyph->outline;
    FT_Outline_Translate(&outline, in_subpixels(glyph.origin.x * size),
                         -in_subpixels(glyph.origin.y * size));
    return outline;
  }

  Owned<FT_LibraryRec_, FT_Done_FreeType> library;
  Owned<FT_FaceRec, FT_Done_Face> outlines;
  Owned<hb_font_t, hb_font_destroy> shaper;
  Owned<hb_buffer_t, hb_buffer_destroy> buffer{hb_buffer_create()};
  double em = 1;  ///< In the shaper's units.
};

Font::Font() : face_(std::make_unique<Face>(default_font())) {}

Font::Font(std::string bytes) : bytes_(std::move(bytes)), face_(std::make_unique<Face>(bytes_)) {}

Font::~Font() = default;

std::vector<ShapedGlyph> Font::shape(std::string_view utf8) {
  const Line line = split_into_runs(utf8);
  hb_buffer_t* buffer = face_->buffer.get();
  std::vector<ShapedGlyph> glyphs;
  double pen = 0;
  for (const Run& run : line.runs) {
    // The language is left unset, since a guess would come from the locale.
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_cluster_level(buffer, HB_BUFFER_CLUSTER_LEVEL_CHARACTERS);
    hb_buffer_set_direction(buffer, run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, hb_script_from_string(run.script, -1));
    hb_buffer_add_utf16(buffer, reinterpret_cast<const std::uint16_t*>(line.text.data()),
                        static_cast<int>(line.text.size()), static_cast<unsigned>(run.start),
                        run.length);
    hb_shape(face_->shaper.get(), buffer, nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    for (unsigned i = 0; i < count; ++i) {
      if (infos[i].codepoint == 0) missing_.insert(line.at(infos[i].cluster));
      glyphs.push_back(
          {infos[i].codepoint,
           {(pen + positions[i].x_offset) / face_->em, -positions[i].y_offset / face_->em}});
      pen += positions[i].x_advance;
    }
  }
  return glyphs;
}

double Font::capital_height() const {
  constexpr double kUsual = 0.7;
  hb_font_t* shaper = face_->shaper.get();
  hb_codepoint_t glyph = 0;
  hb_glyph_extents_t extents{};
  const bool known = hb_font_get_nominal_glyph(shaper, 'H', &glyph) != 0 &&
                     hb_font_get_glyph_extents(shaper, glyph, &extents) != 0;
  return known ? extents.y_bearing / face_->em : kUsual;
}

PixelBox Font::measure(ShapedGlyph glyph, double size) {
  return bounding_box(face_->outline_of(glyph, size));
}

void Font::draw(ShapedGlyph glyph, double size, Image& image, int left, int top) {
  FT_Outline& outline = face_->outline_of(glyph, size);
  const PixelBox box = bounding_box(outline);
  if (box.width == 0 || box.height == 0) return;
  FT_Outline_Translate(&outline, -box.x * kSubpixels, (box.y + box.height) * kSubpixels);

  std::vector<unsigned char> coverage(static_cast<std::size_t>(box.width) *
                                      static_cast<std::size_t>(box.height));
  FT_Bitmap bitmap{};
  bitmap.rows = static_cast<unsigned>(box.height);
  bitmap.width = static_cast<unsigned>(box.width);
  bitmap.pitch = box.width;
  bitmap.buffer = coverage.data();
  bitmap.num_grays = 256;
  bitmap.pixel_mode = FT_PIXEL_MODE_GRAY;
  check(FT_Outline_Get_Bitmap(face_->library.get(), &outline, &bitmap));

  const unsigned char* covered = coverage.data();
  for (int y = 0; y < box.height; ++y) {
    for (int x = 0; x < box.width; ++x) {
      Color& pixel = image.pixels[pixel_index(image, box.x - left + x, box.y - top + y)];
      pixel = white_at(static_cast<std::uint8_t>(std::min(pixel.a + *covered++, 255)));
    }
  }
}

}  // namespace mote::text
