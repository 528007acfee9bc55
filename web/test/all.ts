// One program, so that Chromium starts once.

import "./same-bits.js";
import "./files.js";
import "./playing.js";
import "./surroundings.js";
import "./leaks.js";
import "./element.js";
import "./playground.js";
import "./package.js";
