// Cuts and insertions that leave the layout of the text around them as it is.
#pragma once

#include <string>
#include <string_view>

#include "editor/model/syntax.hpp"

namespace mote::editor {

/// Items are those of the text as it was scanned, so several changes must go from back to front.
class Splicer {
 public:
  /// The text ends in a line end, which is `eol`.
  Splicer(std::string& text, std::string eol) : text_(text), eol_(std::move(eol)) {}

  [[nodiscard]] std::string at(Span span) const;
  [[nodiscard]] const std::string& eol() const { return eol_; }
  void replace(Span span, std::string_view with);
  void insert(std::size_t offset, std::string_view what) { replace({offset, offset}, what); }

  /// Adds a pair or an element beside one that is there, on a line of its own if that has one.
  void insert_after(const Item& sibling, const std::string& what);
  void insert_before(const Item& sibling, const std::string& what);

  /// Gives empty brackets or braces their first member.
  void fill(const Item& empty, const std::string& what);

  /// Adds the lines of a section between two others, with blank lines about it.
  void insert_section(std::size_t offset, const std::string& lines);

  /// Takes out a pair or an element with its comma, or a section with the blank lines below it.
  void remove(const Item& item);

  /// Two elements of one array, the earlier first. Comments at the ends of their lines go along.
  void exchange(const Item& first, const Item& second);

 private:
  [[nodiscard]] bool starts_line(std::size_t offset) const;
  [[nodiscard]] bool ends_line(std::size_t offset) const;
  [[nodiscard]] bool is_blank_line(std::size_t offset) const;
  [[nodiscard]] std::size_t comma_after(const Item& item) const;
  [[nodiscard]] std::size_t end_with_comma(const Item& item) const;
  [[nodiscard]] bool has_own_lines(const Item& item) const;
  [[nodiscard]] std::string indent_at(std::size_t offset) const;
  void remove_section(Span lines);
  void remove_within_line(const Item& item);

  std::string& text_;
  std::string eol_;
};

}  // namespace mote::editor
