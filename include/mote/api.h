// MOTE_API marks what a shared mote library exports. All else in the libraries is hidden. The same
// headers serve static and shared libraries, and a program that uses them defines nothing.
//
// MOTE_HIDDEN marks a private class that is nested in an exported one, and would otherwise be
// exported with it.
#ifndef MOTE_API_H
#define MOTE_API_H

#if defined(_WIN32) && defined(MOTE_BUILDING_DLL)
#define MOTE_API __declspec(dllexport)
#define MOTE_HIDDEN
#elif defined(_WIN32) || !defined(__GNUC__)
// mote exports no data, so calls into a DLL need only its import library.
#define MOTE_API
#define MOTE_HIDDEN
#else
#define MOTE_API __attribute__((visibility("default")))
#define MOTE_HIDDEN __attribute__((visibility("hidden")))
#endif

#endif
