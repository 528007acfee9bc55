// Scalar functions made of exactly rounded operations alone, so that every platform agrees on them.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <numbers>

namespace mote {

/// std::bit_cast, which Emscripten's standard library lacks.
template <class To, class From>
To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

/// The natural logarithm of a positive, normal number, to about 1e-12.
inline double portable_log(double x) {
  const auto bits = bit_cast<std::uint64_t>(x);
  int exponent = static_cast<int>(bits >> 52) - 1023;
  auto mantissa = bit_cast<double>((bits & 0xfffffffffffffU) | 0x3ff0000000000000U);
  if (mantissa > std::numbers::sqrt2) {
    mantissa *= 0.5;
    ++exponent;
  }
  // ln m = 2 atanh(s), as a series in s = (m - 1) / (m + 1).
  const double s = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (const double term : {1. / 13, 1. / 11, 1. / 9, 1. / 7, 1. / 5, 1. / 3, 1.}) {
    sum = sum * (s * s) + term;
  }
  return 2 * s * sum + exponent * std::numbers::ln2;
}

/// e^x for x <= 0, to about 1e-12. It gives 0 below e^-40, well before anything turns subnormal.
inline double portable_exp(double x) {
  if (x < -40) return 0;
  const double small = x / 256;
  double sum = 1;
  for (int n = 10; n >= 1; --n) sum = 1 + sum * small / n;
  for (int i = 0; i < 8; ++i) sum *= sum;
  return sum;
}

/// The cosine and sine of an angle of 0 to 1 turns, to about 1e-12, and exact at quarter turns.
inline std::array<double, 2> portable_cos_sin(double turns) {
  const double quarters = std::floor(turns * 4 + 0.5);
  const double x = (turns - quarters / 4) * 2 * std::numbers::pi;
  std::array<double, 2> result{1, 1};
  for (int n = 14; n > 0; n -= 2) {
    result = {1 - result[0] * x * x / (n * (n - 1)), 1 - result[1] * x * x / (n * (n + 1))};
  }
  result[1] *= x;
  for (int i = 0; i < static_cast<int>(quarters); ++i) result = {0 - result[1], result[0]};
  return result;
}

/// The angle of (x, y) in radians, to about 1e-12. It is 0 for the zero vector.
inline double portable_atan2(double y, double x) {
  if (y == 0) return x < 0 ? std::numbers::pi : 0;
  // Halve the angle until a short series will do. The first form avoids cancelling for x < 0.
  const double length = std::sqrt(x * x + y * y);
  double tangent = x < 0 ? (length - x) / y : y / (length + x);
  for (int i = 0; i < 5; ++i) tangent /= 1 + std::sqrt(1 + tangent * tangent);
  double sum = 0;
  for (const double term : {1. / 9, -1. / 7, 1. / 5, -1. / 3, 1.}) {
    sum = sum * (tangent * tangent) + term;
  }
  return 64 * tangent * sum;
}

}  // namespace mote
