#include "base/dispatch.hpp"

#include <gtest/gtest.h>

namespace mote {
namespace {

TEST(Dispatch, EachCapAllowsSomeTargetAndNoneAboveIt) {
  std::int64_t within = HWY_SCALAR | HWY_EMU128;
  const auto check = [&](Simd cap, std::int64_t added) {
    within |= added;
    EXPECT_NE(allowed_targets(cap), 0);
    EXPECT_EQ(allowed_targets(cap), allowed_targets(Simd::best) & within);
  };
  check(Simd::scalar, 0);
#if HWY_ARCH_X86
  check(Simd::sse4, HWY_SSE4);
  check(Simd::avx2, HWY_AVX2);
  check(Simd::avx512, HWY_AVX3);
  EXPECT_EQ(HWY_TARGETS & ~within, 0) << "a target is built that no cap names";
#endif
}

}  // namespace
}  // namespace mote
