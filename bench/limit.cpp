// The memory traffic of a fountain with none of its arithmetic.

#include <algorithm>

#include "base/buffer.hpp"
#include "base/dispatch.hpp"
#include "workload.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "limit.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void bare_pass(std::uint32_t* state, std::uint32_t* out, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kLanes, state += 7 * kLanes, out += 6 * kLanes) {
    for (std::size_t word = 0; word < 7; ++word) {
      const Words value = load(state + word * kLanes) + splat(1U);
      store(state + word * kLanes, value);
      if (word < 6) store(out + word * kLanes, value);
    }
  }
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(bare_pass);

bench::Work bench::memory_limit(std::size_t particles, Simd simd) {
  struct Limit final : Workload {
    Limit(std::size_t size, Simd cap)
        : count(size / 16 * 16),
          state(7 * count),
          out(6 * count),
          pass(choose(HWY_DISPATCH_TABLE(bare_pass), cap)) {
      std::fill_n(state.data(), state.size(), 0);
    }

    std::size_t frame() override {
      pass(state.data(), out.data(), count);
      return count;
    }

    std::size_t count;
    Buffer<std::uint32_t> state;
    Buffer<std::uint32_t> out;
    void (*pass)(std::uint32_t*, std::uint32_t*, std::size_t);
  };
  return std::make_unique<Limit>(particles, simd);
}

}  // namespace mote
#endif
