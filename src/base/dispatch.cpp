#include "base/dispatch.hpp"

namespace mote {

std::int64_t allowed_targets(Simd cap) {
  constexpr std::int64_t kBuilt = HWY_TARGETS;
  if ((kBuilt & (kBuilt - 1)) == 0) return kBuilt;  // one build: there is no choice
  std::int64_t targets = HWY_SUPPORTED_TARGETS & kBuilt;
  if (cap == Simd::scalar) targets &= HWY_SCALAR | HWY_EMU128;
  if (cap == Simd::sse4) targets &= ~(HWY_AVX2 | HWY_AVX3);
  if (cap == Simd::avx2) targets &= ~HWY_AVX3;
  return targets;
}

bool has_fast_streaming_stores() {
#if HWY_ARCH_X86
  // One core of these Xeons streams only 6 GB/s, and writes 9 GB/s through its cache.
  return !__builtin_cpu_is("skylake-avx512") && !__builtin_cpu_is("cascadelake");
#else
  return true;
#endif
}

const char* simd_name(Simd cap) {
  const std::int64_t targets = allowed_targets(cap);
  if ((targets & HWY_AVX3) != 0) return "avx512";
  if ((targets & HWY_AVX2) != 0) return "avx2";
  if ((targets & HWY_SSE4) != 0) return "sse4";
  if ((targets & HWY_NEON) != 0) return "neon";
  if ((targets & HWY_WASM) != 0) return "wasm";
  return "scalar";
}

}  // namespace mote
