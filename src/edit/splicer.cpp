#include "edit/splicer.hpp"

#include <algorithm>

namespace mote::edit {
namespace {

constexpr const char* kBlanks = " \t";

}  // namespace

std::string Splicer::at(TextRange span) const {
  return text_.substr(span.begin, span.end - span.begin);
}

void Splicer::replace(TextRange span, std::string_view with) {
  text_.replace(span.begin, span.end - span.begin, with);
}

bool Splicer::starts_line(std::size_t offset) const {
  return text_.find_first_not_of(kBlanks, line_start(text_, offset)) >= offset;
}

bool Splicer::ends_line(std::size_t offset) const {
  return text_.find_first_not_of(kBlanks, offset) == text_.find_first_of("#\r\n", offset);
}

bool Splicer::is_blank_line(std::size_t offset) const {
  return text_.find_first_not_of(" \t\r\n", line_start(text_, offset)) >= next_line(text_, offset);
}

std::size_t Splicer::comma_after(const SyntaxNode& item) const {
  const std::size_t next = skip_trivia(text_, item.value.end);
  return item.enclosed && text_[next] == ',' ? next : kNone;
}

std::size_t Splicer::end_with_comma(const SyntaxNode& item) const {
  const std::size_t comma = comma_after(item);
  return comma == kNone ? item.value.end : comma + 1;
}

bool Splicer::has_own_lines(const SyntaxNode& item) const {
  return starts_line(item.start) && ends_line(end_with_comma(item));
}

std::string Splicer::indent_at(std::size_t offset) const {
  const std::size_t line = line_start(text_, offset);
  return at({line, text_.find_first_not_of(kBlanks, line)});
}

void Splicer::insert_after(const SyntaxNode& sibling, const std::string& what) {
  if (!has_own_lines(sibling)) return insert(sibling.value.end, ", " + what);
  const bool comma = comma_after(sibling) != kNone;
  insert(next_line(text_, end_with_comma(sibling)),
         indent_at(sibling.start) + what + (comma ? "," : "") + eol_);
  if (sibling.enclosed && !comma) insert(sibling.value.end, ",");
}

void Splicer::insert_before(const SyntaxNode& sibling, const std::string& what) {
  if (!has_own_lines(sibling)) return insert(sibling.start, what + ", ");
  insert(line_start(text_, sibling.start),
         indent_at(sibling.start) + what + (sibling.enclosed ? "," : "") + eol_);
}

void Splicer::fill(const SyntaxNode& empty, const std::string& what) {
  const TextRange inside{empty.value.begin + 1, empty.value.end - 1};
  if (starts_line(inside.end)) {
    insert(line_start(text_, inside.end), indent_at(inside.end) + "  " + what + eol_);
  } else {
    replace(inside, empty.kind == SyntaxNode::Kind::braces ? ' ' + what + ' ' : what);
  }
}

void Splicer::insert_section(std::size_t offset, const std::string& lines) {
  const bool gap_above = offset == line_start(text_, 0) || is_blank_line(offset - 1);
  const bool gap_below = offset == text_.size() || is_blank_line(offset);
  insert(offset, (gap_above ? "" : eol_) + lines + (gap_below ? "" : eol_));
}

void Splicer::remove_section(TextRange lines) {
  const std::size_t top = line_start(text_, 0);
  const auto gap_above = [&] { return lines.begin > top && is_blank_line(lines.begin - 1); };
  if (gap_above() || lines.begin == top) {
    while (lines.end < text_.size() && is_blank_line(lines.end)) {
      lines.end = next_line(text_, lines.end);
    }
  }
  while (lines.end == text_.size() && gap_above()) lines.begin = line_start(text_, lines.begin - 1);
  replace(lines, "");
}

void Splicer::remove_within_line(const SyntaxNode& item) {
  if (const std::size_t comma = comma_after(item); comma != kNone) {
    return replace({item.start, text_.find_first_not_of(kBlanks, comma + 1)}, "");
  }
  const std::size_t before = text_.find_last_not_of(kBlanks, item.start - 1) + 1;
  const bool alone = item.comma == kNone;
  replace({before, alone ? text_.find_first_not_of(kBlanks, item.value.end) : item.value.end}, "");
}

void Splicer::remove(const SyntaxNode& item) {
  if (item.kind == SyntaxNode::Kind::section) return remove_section(item.value);
  const bool last = comma_after(item) == kNone;
  if (has_own_lines(item)) {
    replace({line_start(text_, item.start), next_line(text_, end_with_comma(item))}, "");
  } else {
    remove_within_line(item);
  }
  if (last && item.comma != kNone) text_.erase(item.comma, 1);
}

void Splicer::exchange(const SyntaxNode& first, const SyntaxNode& second) {
  const auto trailing_comment = [&](const SyntaxNode& item) {
    const std::size_t end = end_with_comma(item);
    const bool own = has_own_lines(first) && has_own_lines(second);
    return TextRange{end, own ? text_.find_first_of("\r\n", end) : end};
  };
  const TextRange spans[] = {first.value, trailing_comment(first), second.value,
                             trailing_comment(second)};
  const std::string texts[] = {at(spans[2]), at(spans[3]), at(spans[0]), at(spans[1])};
  for (std::size_t i = 4; i-- > 0;) replace(spans[i], texts[i]);
}

}  // namespace mote::edit
