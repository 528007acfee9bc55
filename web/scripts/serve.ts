// Serves the playground on the port in PORT, or else on 8000 or any that is free.

import { path } from "./paths.js";
import { serve } from "./server.js";

const site = path("build/site");
const { PORT } = process.env;
const { url } = await (PORT
  ? serve(site, Number(PORT))
  : serve(site, 8000).catch(() => serve(site)));
console.log(`The playground is at ${url} (Ctrl-C stops it). Its files are in ${site}`);
