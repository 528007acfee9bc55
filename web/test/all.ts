// One program, so that Chromium starts once.

import "./chromium.js";
import "./native-parity.js";
import "./files.js";
import "./playing.js";
import "./parameters.js";
import "./environment.js";
import "./world.js";
import "./element.js";
import "./sheets.js";
import "./playground.js";
import "./package.js";
import "./downloads.js";
import { testLeaks } from "./leaks.js";

testLeaks(200); // browsers.ts has more rounds
