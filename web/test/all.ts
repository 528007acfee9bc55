// One program, so that Chromium starts once.

import "./native-parity.js";
import "./files.js";
import "./playing.js";
import "./parameters.js";
import "./environment.js";
import "./leaks.js";
import "./element.js";
import "./sheets.js";
import "./playground.js";
import "./package.js";
