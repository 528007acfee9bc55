// Insertions and deletions that preserve the formatting of the surrounding text.
#pragma once

#include <string>
#include <string_view>

#include "edit/syntax.hpp"

namespace mote::edit {

/// Nodes hold offsets into the text as it was parsed, so make several changes from back to front.
class Splicer {
 public:
  /// The text must end in `eol`.
  Splicer(std::string& text, std::string eol) : text_(text), eol_(std::move(eol)) {}

  [[nodiscard]] std::string at(TextRange span) const;
  [[nodiscard]] const std::string& eol() const { return eol_; }
  void replace(TextRange span, std::string_view with);
  void insert(std::size_t offset, std::string_view what) { replace({offset, offset}, what); }

  /// Inserts a key-value pair or an element next to a sibling, on its own line if the sibling is.
  void insert_after(const SyntaxNode& sibling, const std::string& what);
  void insert_before(const SyntaxNode& sibling, const std::string& what);

  /// Inserts the first member into empty brackets or braces.
  void fill(const SyntaxNode& empty, const std::string& what);

  /// Inserts a section between two others, with blank lines around it.
  void insert_section(std::size_t offset, const std::string& lines);

  /// Removes a pair or an element with its comma, or a section with the blank lines after it.
  void remove(const SyntaxNode& item);

  /// Swaps two elements of one array, given in text order. Trailing comments move with them.
  void exchange(const SyntaxNode& first, const SyntaxNode& second);

 private:
  [[nodiscard]] bool starts_line(std::size_t offset) const;
  [[nodiscard]] bool ends_line(std::size_t offset) const;
  [[nodiscard]] bool is_blank_line(std::size_t offset) const;
  [[nodiscard]] std::size_t comma_after(const SyntaxNode& item) const;
  [[nodiscard]] std::size_t end_with_comma(const SyntaxNode& item) const;
  [[nodiscard]] bool has_own_lines(const SyntaxNode& item) const;
  [[nodiscard]] std::string indent_at(std::size_t offset) const;
  void remove_section(TextRange lines);
  void remove_within_line(const SyntaxNode& item);

  std::string& text_;
  std::string eol_;
};

}  // namespace mote::edit
