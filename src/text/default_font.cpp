#include "text/default_font.hpp"

#include <cstdint>

#ifdef MOTE_DEFAULT_FONT_BYTES

static const unsigned char kMoteFontBytes[] = {
#include MOTE_DEFAULT_FONT_BYTES
};
static const std::uint32_t kMoteFontSize = sizeof kMoteFontBytes;

#else

#ifdef __APPLE__
#define MOTE_CONSTANTS ".const_data\n.private_extern mote_font_bytes, mote_font_size"
#elif defined(_WIN32)
#define MOTE_CONSTANTS ".section .rdata"
#else
#define MOTE_CONSTANTS ".section .rodata\n.hidden mote_font_bytes, mote_font_size"
#endif

// The assembler embeds the file instantly; a compiler would spend seconds on an array of its bytes.
// clang-format off
asm(MOTE_CONSTANTS "\n"
    ".balign 16\n"
    ".globl mote_font_bytes, mote_font_size\n"
    "mote_font_bytes: .incbin \"" MOTE_DEFAULT_FONT "\"\n"
    "1: .balign 4\n"
    "mote_font_size: .long 1b - mote_font_bytes\n"
    ".text\n");
// clang-format on

extern const unsigned char kMoteFontBytes[] asm("mote_font_bytes");
extern const std::uint32_t kMoteFontSize asm("mote_font_size");

#endif

namespace mote::text {

std::string_view default_font() {
  return {reinterpret_cast<const char*>(kMoteFontBytes), kMoteFontSize};
}

}  // namespace mote::text
