#include "base/dispatch.hpp"

#if HWY_ARCH_X86 && defined(_MSC_VER)
#include <intrin.h>
#elif HWY_ARCH_X86
#include <cpuid.h>
#endif

#if defined(_M_FP_FAST) || (defined(_M_FP_CONTRACT) && !defined(__clang__))
#error "mote's results would change under /fp:fast or /fp:contract"
#endif

namespace mote {
namespace {

constexpr std::int64_t kScalarTargets = HWY_SCALAR | HWY_EMU128;

#if HWY_ARCH_X86
/// Skylake, Cascade Lake and Cooper Lake Xeons are family 6, model 0x55.
bool is_skylake_xeon() {
#ifdef _MSC_VER
  int words[4] = {};
  __cpuid(words, 1);
#else
  unsigned words[4] = {};
  __get_cpuid(1, &words[0], &words[1], &words[2], &words[3]);
#endif
  return (words[0] & 0x0fff0ff0) == 0x00050650;
}
#endif

}  // namespace

std::int64_t allowed_targets(Simd cap) {
  constexpr std::int64_t kBuilt = HWY_TARGETS;
  if ((kBuilt & (kBuilt - 1)) == 0) return kBuilt;  // one build: there is no choice
  std::int64_t targets = HWY_SUPPORTED_TARGETS & kBuilt;
  // Better targets have lower bits, and those of x86 are the lowest.
  if (cap == Simd::scalar) targets &= kScalarTargets;
  if (cap == Simd::sse4) targets &= ~(HWY_SSE4 - 1);
  if (cap == Simd::avx2) targets &= ~(HWY_AVX2 - 1);
  return targets != 0 ? targets : HWY_STATIC_TARGET;  // the compiler's flags may exceed the cap
}

bool has_fast_streaming_stores() {
#if HWY_ARCH_X86
  // One core of these Xeons streams only 6 GB/s, and writes 9 GB/s through its cache.
  static const bool kSlow = is_skylake_xeon();  // a virtual machine traps CPUID
  return !kSlow;
#else
  return true;
#endif
}

const char* simd_name(Simd cap) {
  const std::int64_t targets = allowed_targets(cap);
  if ((targets & HWY_AVX3) != 0) return "avx512";
  if ((targets & HWY_AVX2) != 0) return "avx2";
  if ((targets & HWY_SSE4) != 0) return "sse4";
  if ((targets & HWY_WASM) != 0) return "wasm";
#if HWY_ARCH_ARM
  if ((targets & ~kScalarTargets) != 0) return "neon";  // Highway has several
#endif
  return "scalar";
}

}  // namespace mote
