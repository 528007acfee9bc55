// Values as a scene writes them, in which any number, colour or pair may be a "$parameter".
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "effect/schema.hpp"
#include "mote/builder.hpp"

namespace mote::edit {

/// Null unless the value is a list.
std::vector<Value>* items_of(Value& value);
const std::vector<Value>* items_of(const Value& value);

/// The name without its `$`, or an empty string if the value is no parameter.
std::string parameter_name(const Value& value);

/// The first parameter anywhere within the value, or an empty string.
std::string first_parameter(const Value& value);

/// Calls `visit` for everything within the value that is not a list.
void for_each_scalar(Value& value, const std::function<void(Value&)>& visit);

/// Replaces each parameter by its value.
Value resolved(Value value, const Parameters& parameters);

/// These take a value that is resolved. True counts as 1.
double number_of(const Value& value);
Color color_of(const Value& value);

/// Brings each number within the limits.
Value clamped(Value value, const Limits& limits);

/// Interpolates. A parameter that both values have in the same place is kept.
Value blend(const Value& from, const Value& to, double weight, const Parameters& parameters);

/// `wanted`, but with the parameters of `written` left in their places.
Value keep_parameters(const Value& written, const Value& wanted);

}  // namespace mote::edit
