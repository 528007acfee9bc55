// What every page loads. The bundler adds this import to every module, which puts all of it in one
// chunk. That is fewer requests, and compresses better.

import "./page/player.js";
