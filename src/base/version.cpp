#include "mote/types.hpp"

const char* mote::version() { return MOTE_VERSION; }
