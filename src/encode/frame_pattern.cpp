#include "encode/frame_pattern.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace mote::encode {

std::optional<FramePattern> FramePattern::parse(const std::filesystem::path& path) {
  constexpr std::size_t kMaxDigits = 20;
  const std::string text = path.filename().string();
  FramePattern pattern;
  pattern.folder_ = path.parent_path();
  int numbers = 0;
  bool valid = true;

  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '%' || text[at + 1] == '%') {
      (numbers == 0 ? pattern.before_ : pattern.after_) += text[at];
      if (text[at] == '%') ++at;
      continue;
    }
    const std::size_t end = text.find_first_not_of("0123456789", at + 1);
    if (end == std::string::npos || text[end] != 'd') {
      valid = false;
      continue;
    }
    if (end > at + 1) {
      const auto width = std::from_chars(&text[at + 1], &text[end], pattern.digits_);
      if (text[at + 1] != '0' || width.ec != std::errc{} || pattern.digits_ > kMaxDigits) {
        valid = false;
      }
    }
    ++numbers;
    at = end;
  }

  if (numbers == 0) return std::nullopt;
  if (numbers > 1 || !valid) {
    throw std::invalid_argument(path.string() +
                                ": a pattern takes one frame number, such as %d or %04d, and %% "
                                "for a percent sign");
  }
  return pattern;
}

std::filesystem::path FramePattern::name(std::size_t frame) const {
  std::string number = std::to_string(frame);
  if (number.size() < digits_) number.insert(0, digits_ - number.size(), '0');
  return folder_ / (before_ + number + after_);
}

std::vector<std::size_t> FramePattern::existing_frames() const {
  std::vector<std::size_t> frames;
  std::error_code error;
  for (std::filesystem::directory_iterator file(folder_.empty() ? "." : folder_, error), end;
       file != end; file.increment(error)) {
    const std::string text = file->path().filename().string();
    if (text.size() <= before_.size() + after_.size()) continue;
    std::size_t frame = 0;
    std::from_chars(text.data() + before_.size(), text.data() + text.size() - after_.size(), frame);
    if (name(frame).filename() == text) frames.push_back(frame);
  }
  std::sort(frames.begin(), frames.end());
  return frames;
}

}  // namespace mote::encode
