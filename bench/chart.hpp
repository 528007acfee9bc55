// A chart of lines on two logarithmic axes.
#pragma once

#include <string>
#include <vector>

namespace mote::bench {

/// Its texts go into the SVG as they are, so they must hold no markup.
struct Chart {
  struct Point {
    double x = 1;
    double y = 1;
  };
  struct Line {
    std::string name;
    std::string color;
    std::vector<Point> points{};  ///< At least one, from left to right.
  };

  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<Line> lines{};  ///< At least one.
};

std::string to_svg(const Chart& chart);

}  // namespace mote::bench
