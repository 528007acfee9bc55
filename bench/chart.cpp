#include "chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace mote::bench {
namespace {

constexpr double kChartWidth = 760;
constexpr double kChartHeight = 460;
constexpr double kLeft = 70;
constexpr double kRight = kChartWidth - 130;
constexpr double kTop = 44;
constexpr double kBottom = kChartHeight - 56;
constexpr double kLineHeight = 16;

/// Whole powers of ten, laid between two pixels.
struct Axis {
  Axis(const Chart& chart, double Chart::Point::*value, double from_pixel, double to_pixel)
      : from(from_pixel), to(to_pixel) {
    for (const Chart::Line& line : chart.lines) {
      for (const Chart::Point& point : line.points) {
        low = std::min(low, static_cast<int>(std::floor(std::log10(point.*value))));
        high = std::max(high, static_cast<int>(std::ceil(std::log10(point.*value))));
      }
    }
    high = std::max(high, low + 1);
  }

  [[nodiscard]] double place(double value) const {
    return from + (to - from) * (std::log10(value) - low) / (high - low);
  }

  double from;
  double to;
  int low = std::numeric_limits<int>::max();
  int high = std::numeric_limits<int>::min();
};

std::string power_of_ten(int power) {
  std::string digits = fmt::format("{:.{}f}", std::pow(10, power), std::max(-power, 0));
  for (int at = power - 2; at > 0; at -= 3) digits.insert(static_cast<std::size_t>(at), 1, ',');
  return digits;
}

std::string text(double x, double y, const std::string& attributes, const std::string& words) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes, words);
}

std::string grid(const Axis& across, const Axis& up) {
  std::string svg;
  std::string major;
  std::string minor;
  for (int power = across.low; power <= across.high; ++power) {
    const double x = across.place(std::pow(10, power));
    major += fmt::format("M{:.1f} {}V{}", x, kTop, kBottom);
    svg += text(x, kBottom + 20, "text-anchor='middle'", power_of_ten(power));
  }
  for (int power = up.low; power <= up.high; ++power) {
    for (int digit = 1; digit <= (power < up.high ? 9 : 1); ++digit) {
      const double y = up.place(digit * std::pow(10, power));
      (digit == 1 ? major : minor) += fmt::format("M{} {:.1f}H{}", kLeft, y, kRight);
      if (digit == 1) svg += text(kLeft - 8, y + 4, "text-anchor='end'", power_of_ten(power));
    }
  }
  return svg + fmt::format("<path d='{}' stroke='#f0f0f0'/>\n<path d='{}' stroke='#cccccc'/>\n",
                           minor, major);
}

std::string curve(const Chart::Line& line, const Axis& across, const Axis& up) {
  std::string points;
  std::string dots;
  for (const Chart::Point& point : line.points) {
    const double x = across.place(point.x);
    const double y = up.place(point.y);
    points += fmt::format(" {:.1f},{:.1f}", x, y);
    dots += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='3'><title>{:.4g}</title></circle>\n", x,
                        y, point.y);
  }
  return fmt::format(
      "<g fill='{0}'>\n<polyline points='{1}' fill='none' stroke='{0}' "
      "stroke-width='2'/>\n{2}</g>\n",
      line.color, points.substr(1), dots);
}

/// Each name stands at the end of its line, or below that if another is in the way.
std::string names(const Chart& chart, const Axis& across, const Axis& up) {
  std::multimap<double, const Chart::Line*> from_the_top;
  for (const Chart::Line& line : chart.lines) {
    from_the_top.emplace(up.place(line.points.back().y) + 4, &line);
  }
  std::string svg;
  double free = 0;
  for (const auto& [wanted, line] : from_the_top) {
    const double y = std::max(wanted, free);
    free = y + kLineHeight;
    svg += text(across.place(line->points.back().x) + 10, y,
                fmt::format("fill='{}' font-weight='bold'", line->color), line->name);
  }
  return svg;
}

}  // namespace

std::string to_svg(const Chart& chart) {
  const Axis across(chart, &Chart::Point::x, kLeft, kRight);
  const Axis up(chart, &Chart::Point::y, kBottom, kTop);
  std::string svg = fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='13' fill='#333333'>\n"
      "<rect width='{0}' height='{1}' fill='white'/>\n",
      kChartWidth, kChartHeight);
  svg += text(kLeft, kTop - 18, "font-size='15' font-weight='bold'", chart.title);
  svg += text((kLeft + kRight) / 2, kChartHeight - 12, "text-anchor='middle'", chart.x_label);
  svg += text(-(kTop + kBottom) / 2, 18, "text-anchor='middle' transform='rotate(-90)'",
              chart.y_label);
  svg += grid(across, up);
  for (const Chart::Line& line : chart.lines) svg += curve(line, across, up);
  return svg + names(chart, across, up) + "</svg>\n";
}

}  // namespace mote::bench
