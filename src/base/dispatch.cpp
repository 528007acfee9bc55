#include "dispatch.hpp"

namespace mote {

std::int64_t allowed_targets(Simd cap) {
  std::int64_t targets = HWY_SUPPORTED_TARGETS & HWY_TARGETS;
  if ((HWY_TARGETS & (HWY_TARGETS - 1)) == 0) return targets;  // one build: there is no choice
  if (cap == Simd::scalar) targets &= HWY_SCALAR | HWY_EMU128;
  if (cap == Simd::sse4) targets &= ~(HWY_AVX2 | HWY_AVX3);
  if (cap == Simd::avx2) targets &= ~HWY_AVX3;
  return targets;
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
