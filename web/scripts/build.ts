// Makes the package and the playground.

import { buildPackage } from "./package.js";
import { builtIns } from "./paths.js";
import { buildSite } from "./site.js";

const scenes = await builtIns();
await buildPackage(scenes);
await buildSite(scenes);
