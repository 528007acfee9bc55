// The web's targets. Arguments choose among them.

import { benchDownloads } from "./downloads.js";
import { benchFountain } from "./fountain.js";
import { benchPhaser } from "./phaser.js";

const chosen = process.argv.slice(3);
const all = { fountain: benchFountain, phaser: benchPhaser, downloads: benchDownloads };
for (const [name, bench] of Object.entries(all)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  await bench();
  console.log();
}
