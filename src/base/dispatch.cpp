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

std::size_t largest_cached_output() {
#if HWY_ARCH_X86
  // AMD's L3 takes writes nearly as fast as its L2. On Intel's servers only the L2 beats memory.
  if (__builtin_cpu_is("amd")) return std::size_t{8} << 20;
#endif
  return std::size_t{3} << 19;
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
