// toml++ itself. It throws but never catches, so it is compiled apart from the code that does.

#include "float_chars.hpp"

#define TOML_IMPLEMENTATION
#include <toml++/toml.h>
