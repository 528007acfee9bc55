// The edits of parameters and variants. They throw an edit Error if the result would be invalid.
#pragma once

#include <string>

#include "edit/document.hpp"

namespace mote::edit {

/// Where a parameter's default is written, and the table of a variant's values.
Path default_path(const std::string& parameter);
Path variant_path(const std::string& variant);

/// `stem`, or `stem2`, `stem3`...
std::string unused_parameter_name(const Document& document, const std::string& stem);

/// Where a parameter's value is written: in the variant that is previewed, or else as its default.
Path parameter_path(const Document& document, const std::string& name);

/// Also renames its uses, and its values in the variants.
void rename_parameter(Document& document, const std::string& name, const std::string& new_name);

/// The keys that use it are left with the values that its default gave them.
void remove_parameter(Document& document, const std::string& name);

/// Adds a variant without values, and previews it.
void add_variant(Document& document, const std::string& name);
void remove_variant(Document& document, const std::string& name);

}  // namespace mote::edit
