// mote for C99, and for any language that can call C.
#ifndef MOTE_MOTE_H
#define MOTE_MOTE_H

#ifdef __cplusplus
extern "C" {
#endif

/// The library's version, such as "0.1.0".
const char* mote_version(void);

#ifdef __cplusplus
}
#endif

#endif
