// The fields of an export's options.
#pragma once

#include <optional>

#include "bake/plan.hpp"
#include "editor/session.hpp"

namespace mote::editor {

/// Shows those that its format takes. `plan` and `layout` give the values of the automatic ones.
/// A file dialog may refer to `entry` later.
void show_export_options(Session& session, Export& entry, const std::optional<bake::Plan>& plan,
                         const std::optional<encode::SheetLayout>& layout);

}  // namespace mote::editor
