// Prints docs/scene-reference.md or docs/scene.schema.json.
#include <fstream>
#include <iostream>
#include <sstream>

#include "reference.hpp"

int main(int argc, char** argv) {
  const std::string_view form = argc == 2 ? argv[1] : "";
  if (form == "json") {
    std::cout << mote::reference::json_schema().dump(2) << '\n';
  } else if (form == "markdown") {
    std::ostringstream text;
    if (!(text << std::ifstream(MOTE_REFERENCE_TEMPLATE).rdbuf())) {
      std::cerr << MOTE_REFERENCE_TEMPLATE ": cannot be read\n";
      return 1;
    }
    std::cout << mote::reference::markdown(text.str());
  } else {
    std::cerr << "usage: mote_reference markdown|json\n";
    return 2;
  }
  return std::cout.flush() ? 0 : 1;
}
