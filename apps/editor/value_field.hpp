// The fields for values that can be driven. Any number, colour or pair may be a "$parameter".
#pragma once

#include "editor/session.hpp"
#include "effect/schema.hpp"

namespace mote::editor {

/// The magnitude that a short drag should produce.
double typical_value(const Key& key);

/// Edits a written value of the key's type, or of one stop if the key is a curve or a gradient.
/// If it returns true, write the value with Session::change_text().
bool value_field(Session& session, const Key& key, Value& value, float width, ImU32 color = kText);

}  // namespace mote::editor
