// The reader's errors, without WebAssembly's exceptions, which WebKit fails to catch. A `throw`
// jumps straight to the nearest try_call() through JavaScript, as longjmp would. No destructor
// runs on the way, so the instance is thrown away afterwards.

#include <exception>

#include "effect/binding/catch_error.hpp"
#include "imports.hpp"
#include "scene/try_call.hpp"

namespace {

const mote::Error* thrown = nullptr;
int open_calls = 0;

}  // namespace

std::optional<mote::Error> mote::scene::try_call(void (*call)(const void* work), const void* work) {
  ++open_calls;
  const bool returned = host::attempt(call, work);
  --open_calls;
  return returned ? std::nullopt : std::optional(*thrown);
}

std::optional<std::string> mote::binding::catch_error(void (*call)(const void* work),
                                                      const void* work) {
  const std::optional<Error> error = scene::try_call(call, work);
  return error ? std::optional(error->cause) : std::nullopt;
}

#ifdef __wasm__
// What the compiler makes of a `throw`, in the Itanium ABI.
extern "C" {

extern const char _ZTIN4mote5ErrorE;  // the type_info of mote::Error

void* __cxa_allocate_exception(std::size_t size) noexcept { return ::operator new(size); }

void __cxa_throw(void* exception, void* type, void* (* /*destroy*/)(void*)) {
  if (type != &_ZTIN4mote5ErrorE || open_calls == 0) {
    mote::host::fail(static_cast<const std::exception*>(exception)->what());
  }
  thrown = static_cast<const mote::Error*>(exception);
  mote::host::unwind();
}
}
#endif
