// Errors, effects and the builder.

#include <exception>
#include <new>
#include <utility>

#include "capi/internal.hpp"
#include "mote/builder.hpp"
#include "mote/digest.hpp"

struct mote_builder {
  mote::EffectBuilder builder;
  mote_error first_error{};
};

namespace mote::capi {

mote_result report(mote_error* error, mote_result code, std::string_view message) noexcept {
  if (error == nullptr) return code;
  std::size_t size = std::min(message.size(), sizeof error->message - 1);
  // Truncate at a UTF-8 character boundary.
  while (size > 0 && size < message.size() && (message[size] & 0xc0) == 0x80) --size;
  std::copy_n(message.data(), size, error->message);
  error->message[size] = '\0';
  error->code = code;
  return code;
}

#if MOTE_EXCEPTIONS
mote_result report_exception(mote_error* error) noexcept {
  try {
    throw;
  } catch (const Error& failure) {
    return report(error, failure.kind == Error::Kind::scene ? MOTE_ERROR_SCENE : MOTE_ERROR_SYSTEM,
                  failure.what());
  } catch (const std::bad_alloc&) {
    return report(error, MOTE_ERROR_MEMORY, "out of memory");
  } catch (const std::length_error& failure) {
    return report(error, MOTE_ERROR_LIMIT, failure.what());
  } catch (const std::logic_error& failure) {
    return report(error, MOTE_ERROR_ARGUMENT, failure.what());
  } catch (const std::exception& failure) {
    return report(error, MOTE_ERROR_SYSTEM, failure.what());
  } catch (...) {
    return report(error, MOTE_ERROR_SYSTEM, "a callback threw an exception");
  }
}
#endif

void report_diagnostics(const std::vector<Diagnostic>& diagnostics, mote_diagnose diagnose,
                        void* user, mote_error* error) {
  bool failed = false;
  for (const Diagnostic& from : diagnostics) {
    const std::string text = to_string(from);
    const mote_diagnostic diagnostic{.text = text.c_str(),
                                     .file = from.file.c_str(),
                                     .key = from.key.c_str(),
                                     .cause = from.cause.c_str(),
                                     .line = from.line,
                                     .column = from.column,
                                     .is_error = from.severity == Diagnostic::Severity::error};
    if (diagnose != nullptr) diagnose(user, &diagnostic);
    if (diagnostic.is_error && !std::exchange(failed, true)) report(error, MOTE_ERROR_SCENE, text);
  }
}

mote_effect* make_effect_handle(const LoadResult& result, mote_diagnose diagnose, void* user,
                                mote_error* error) {
  report_diagnostics(result.diagnostics, diagnose, user, error);
  return result.effect ? new mote_effect{*result.effect} : nullptr;
}

}  // namespace mote::capi

using namespace mote;
using namespace mote::capi;

namespace {

std::int32_t index_or_minus_one(std::optional<std::size_t> index) {
  return index ? static_cast<std::int32_t>(*index) : -1;
}

template <class Work>
void edit(mote_builder* builder, const Work& work) noexcept {
  if (builder == nullptr || builder->first_error.code != MOTE_OK) return;
  guarded(&builder->first_error, [&] { work(builder->builder); });
}

template <class MakeValue>
void set(mote_builder* builder, const char* path, const MakeValue& value) noexcept {
  edit(builder, [&](EffectBuilder& b) { b.set(required(path, "path"), value()); });
}

template <class MakeItem>
void set_list(mote_builder* builder, const char* path, std::size_t count,
              const MakeItem& item) noexcept {
  set(builder, path, [&] {
    std::vector<Value> list;
    list.reserve(count);
    for (std::size_t i = 0; i < count; ++i) list.emplace_back(item(i));
    return Value(std::move(list));
  });
}

const char* text_at(const char* const* texts, std::size_t index) {
  return required(required(texts, "the list of texts")[index], "a text");
}

}  // namespace

MOTE_API const char* mote_version() { return version(); }

MOTE_API void mote_effect_destroy(mote_effect* effect) { delete effect; }

MOTE_API void mote_effect_describe(const mote_effect* effect, mote_effect_info* info, size_t size) {
  mote_effect_info whole{};
  if (effect != nullptr) {
    const Canvas canvas = effect->effect.canvas();
    whole.seed = effect->effect.seed();
    whole.step_rate = effect->effect.step_rate();
    whole.capacity = effect->effect.capacity();
    whole.duration = canvas.duration;
    whole.fade = canvas.fade;
    whole.width = canvas.width;
    whole.height = canvas.height;
    whole.background = to_c(canvas.background);
    whole.markers = canvas.markers;
    whole.canvas_scale = canvas.scale;
    whole.center = to_c(canvas.center);
    whole.antialias = canvas.antialias;
    whole.high_range = canvas.high_range;
    whole.emitter_count = static_cast<std::int32_t>(effect->effect.emitter_count());
  }
  write_sized(info, size, whole);
}

MOTE_API uint64_t mote_effect_digest(const mote_effect* effect) {
  return effect != nullptr ? guarded_result(nullptr, [&] { return digest_of(effect->effect); }) : 0;
}

MOTE_API const char* mote_emitter_name(const mote_effect* effect, int32_t emitter) {
  const auto index = static_cast<std::size_t>(emitter);
  if (effect == nullptr || index >= effect->effect.emitter_count()) return nullptr;
  return effect->effect.emitter_name(index).data();
}

MOTE_API int32_t mote_find_emitter(const mote_effect* effect, const char* name) {
  return effect != nullptr && name != nullptr
             ? index_or_minus_one(effect->effect.find_emitter(name))
             : -1;
}

MOTE_API int32_t mote_find_field(const mote_effect* effect, const char* name) {
  return effect != nullptr && name != nullptr ? index_or_minus_one(effect->effect.find_field(name))
                                              : -1;
}

MOTE_API mote_builder* mote_builder_create(mote_error* error) {
  return guarded_result(error, [] { return new mote_builder; });
}

MOTE_API void mote_builder_destroy(mote_builder* builder) { delete builder; }

MOTE_API void mote_builder_bool(mote_builder* builder, const char* path, bool flag) {
  set(builder, path, [&] { return flag; });
}

MOTE_API void mote_builder_number(mote_builder* builder, const char* path, double number) {
  set(builder, path, [&] { return number; });
}

MOTE_API void mote_builder_text(mote_builder* builder, const char* path, const char* text) {
  set(builder, path, [&] { return required(text, "text"); });
}

MOTE_API void mote_builder_numbers(mote_builder* builder, const char* path, const double* numbers,
                                   size_t count) {
  set_list(builder, path, count, [&](std::size_t i) { return required(numbers, "numbers")[i]; });
}

MOTE_API void mote_builder_texts(mote_builder* builder, const char* path, const char* const* texts,
                                 size_t count) {
  set_list(builder, path, count, [&](std::size_t i) { return text_at(texts, i); });
}

MOTE_API void mote_builder_pairs(mote_builder* builder, const char* path, const double* pairs,
                                 size_t count) {
  set_list(builder, path, count, [&](std::size_t i) {
    const double* pair = required(pairs, "pairs") + 2 * i;
    return std::vector<Value>{pair[0], pair[1]};
  });
}

MOTE_API void mote_builder_pair_keys(mote_builder* builder, const char* path, const double* keys,
                                     size_t count) {
  set_list(builder, path, count, [&](std::size_t i) {
    const double* key = required(keys, "keys") + 3 * i;
    return std::vector<Value>{key[0], std::vector<Value>{key[1], key[2]}};
  });
}

MOTE_API void mote_builder_gradient(mote_builder* builder, const char* path, const double* times,
                                    const char* const* colors, size_t count) {
  set_list(builder, path, count, [&](std::size_t i) {
    return std::vector<Value>{required(times, "times")[i], text_at(colors, i)};
  });
}

MOTE_API void mote_builder_image(mote_builder* builder, const char* name, int32_t width,
                                 int32_t height, const mote_color* pixels) {
  edit(builder, [&](EffectBuilder& b) {
    if (width < 0 || height < 0)
      throw_or_abort(std::invalid_argument("an image's size is negative"));
    const std::size_t area = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    b.add_image(required(name, "name"), width, height,
                {reinterpret_array<Color>(required(pixels, "pixels")), area});
  });
}

MOTE_API mote_effect* mote_build(const mote_builder* builder, mote_diagnose diagnose, void* user,
                                 mote_error* error) {
  if (builder != nullptr && builder->first_error.code != MOTE_OK) {
    report(error, builder->first_error.code, builder->first_error.message);
    return nullptr;
  }
  return guarded_result(error, [&] {
    return make_effect_handle(required(builder, "builder")->builder.build(), diagnose, user, error);
  });
}
