// Gives the library access to the private members of its public classes.
#pragma once

#include <utility>

#include "mote/types.hpp"

struct mote::detail::Access {
  template <class Facade>
  static auto& impl(Facade& facade) {
    return *facade.impl_;
  }

  template <class Facade>
  static const auto& shared(const Facade& facade) {
    return *facade.shared_;
  }

  template <class Facade, class Argument>
  static Facade make(Argument&& argument) {
    return Facade(std::forward<Argument>(argument));
  }
};
