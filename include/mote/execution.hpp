// Where mote's work runs: on which threads and with which instructions. Neither changes a result.
#pragma once

#include <memory>

#include "mote/api.h"

namespace mote {

/// A way to run work in parallel. Derive from it to run mote on your own job system.
class MOTE_API Jobs {
 public:
  using Task = void (*)(void* context, int index);

  virtual ~Jobs() = default;

  /// Calls task(context, i) once for each i in [0, count), in any order and on any threads, and
  /// returns when all the calls have. Tasks do not throw, block or call run() themselves.
  virtual void run(int count, Task task, void* context) = 0;
};

/// The bundled job system. One thread at a time may call run(), and takes part in the work.
class MOTE_API ThreadPool final : public Jobs {
 public:
  /// `threads` counts the caller, so 1 starts no thread. 0 means one for each core.
  explicit ThreadPool(int threads = 0);
  ~ThreadPool() override;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  void run(int count, Task task, void* context) override;

 private:
  class MOTE_HIDDEN Workers;
  std::unique_ptr<Workers> workers_;
};

/// A cap on the instruction set. Away from x86, every value but `scalar` means the best there is.
enum class Simd { best, scalar, sse4, avx2, avx512 };

/// The instruction set that this machine uses under a cap: "scalar", "sse4", "avx2", "avx512",
/// "neon" or "wasm".
MOTE_API const char* simd_name(Simd cap = Simd::best);

struct Execution {
  Jobs* jobs = nullptr;  ///< Null keeps all work on the calling thread. Must outlive its users.
  Simd simd = Simd::best;
};

}  // namespace mote
