#include "edit/animated_keys.hpp"

#include <algorithm>
#include <sstream>

#include "edit/stops.hpp"

namespace mote::edit {
namespace {

constexpr std::size_t kOwnerDepth = 2;  // as in {"emitter", 0}

Path animate_list(const Path& within) { return {within[0], within[1], std::string(kAnimateKey)}; }

std::string value_format(const Path& key) {
  return binding::format_path({}, Path(key.begin() + kOwnerDepth, key.end()));
}

/// Visits the animations of the keys at or below `path`, from the last to the first.
void for_each_animation(const SceneText& text, const Path& path,
                        const std::function<void(const Path& animation, Path key)>& visit) {
  if (path.size() <= kOwnerDepth) return;
  const Path list = animate_list(path);
  for (std::size_t i = text.count(list); i-- > 0;) {
    const Path key = animated_key(text, list / i);
    if (key.size() >= path.size() && std::equal(path.begin(), path.end(), key.begin())) {
      visit(list / i, key);
    }
  }
}

}  // namespace

std::optional<Path> find_animation(const SceneText& text, const Path& key) {
  std::optional<Path> found;
  for_each_animation(text, key, [&](const Path& animation, const Path& driven) {
    if (driven == key) found = animation;
  });
  return found;
}

Path animated_key(const SceneText& text, const Path& animation) {
  Path key{animation[0], animation[1]};
  std::istringstream parts(text.string_at(animation / "of"));
  for (std::string part; std::getline(parts, part, '.');) {
    if (part.find_first_not_of("0123456789") == kNone) {
      key.emplace_back(static_cast<std::size_t>(std::stoul(part)));
    } else {
      key.emplace_back(part);
    }
  }
  return key;
}

Path add_animation(SceneText& text, const Path& key) {
  const Path list = animate_list(key);
  text.add(list);
  Path animation = list / (text.count(list) - 1);
  text.set(animation / "of", value_format(key));
  return animation;
}

void replace_animation(SceneText& text, const Path& animation, const Value& value) {
  text.set(animated_key(text, animation), value);
  text.erase(animation);
}

void change_values(SceneText& text, const Path& key, const std::function<void(Value&)>& change) {
  if (std::optional<Value> value = text.value_at(key)) {
    change(*value);
    text.set(key, *value);
  }
  if (const std::optional<Path> animation = find_animation(text, key)) {
    StopList keyframes = read_keyframes(text, *animation);
    for (WrittenStop& keyframe : keyframes.stops) change(keyframe.value);
    write_keyframes(text, *animation, keyframes);
  }
}

void erase_key(SceneText& text, const Path& path) {
  for_each_animation(text, path,
                     [&](const Path& animation, const Path& /*key*/) { text.erase(animation); });
  text.erase(path);
}

void renumber_animations(SceneText& text, const Path& list,
                         const std::function<std::size_t(std::size_t)>& new_index) {
  for_each_animation(text, list, [&](const Path& animation, Path key) {
    auto& index = std::get<std::size_t>(key[list.size()]);
    index = new_index(index);
    index == kNone ? text.erase(animation) : text.set(animation / "of", value_format(key));
  });
}

void erase_with_animations(SceneText& text, const Path& entry) {
  const std::size_t index = last_index(entry);
  renumber_animations(text, parent_path(entry), [&](std::size_t i) {
    return i == index ? kNone : i > index ? i - 1 : i;
  });
  text.erase(entry);
}

void duplicate_with_animations(SceneText& text, const Path& entry) {
  const std::size_t index = last_index(entry);
  text.duplicate(entry);
  renumber_animations(text, parent_path(entry),
                      [&](std::size_t i) { return i > index ? i + 1 : i; });
  for_each_animation(text, entry, [&](const Path& animation, Path key) {
    key[entry.size() - 1] = index + 1;
    text.duplicate(animation);
    text.set(parent_path(animation) / (last_index(animation) + 1) / "of", value_format(key));
  });
}

}  // namespace mote::edit
