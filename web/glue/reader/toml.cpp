// toml++ itself.

#include "float_chars.hpp"

#define TOML_IMPLEMENTATION
#include <toml++/toml.h>
