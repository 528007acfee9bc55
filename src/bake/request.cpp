#include "bake/request.hpp"

namespace mote::bake {

std::string Request::name_of(std::string_view key) const {
  std::string name(key);
  if (spelling == Spelling::keys) return '`' + name + '`';
  std::replace(name.begin(), name.end(), '_', spelling == Spelling::flags ? '-' : ' ');
  return spelling == Spelling::flags ? "--" + name : name;
}

}  // namespace mote::bake
