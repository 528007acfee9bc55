// What particles.js and tsParticles share: the page, CSS colours, figures and the pointer.
#pragma once

#include "import/formats.hpp"

namespace mote::import {

inline constexpr Pair kPage{1280, 720};

/// How much of its image the unit circle of a figure fills.
inline constexpr double kFigureRadius = 0.98;

/// Reads a name, hex digits, rgb() or hsl(), or a table of r, g, b or of h, s, l.
Color read_css_color(const SourceValue& value, Color absent);

/// Sets the emitter's colours from one such colour, a list of them, or "random".
void set_css_colors(Emitter& emitter, const SourceValue& value);

/// A page with no background is black, unless these particles would not show on that.
Color blank_page(const Emitter& emitter);

/// With a flat top. Each side goes `stride` corners on, so 2 makes a star.
Points regular_polygon(double corners, int stride, double radius);

/// Adds a white image of a polygon within the unit circle, filled by the non-zero rule.
const Texture* add_figure(const std::string& name, const Points& corners, Draft& draft);

/// Adds a field for a hover that repels or attracts, and an emitter for a click that adds
/// particles. It warns about the other reactions. The draft must have its emitters.
void add_pointer_reactions(const SourceValue& interactivity, Draft& draft);

}  // namespace mote::import
