#include "mote/mote.h"
#include "mote/types.hpp"

const char* mote_version() { return mote::version(); }
