import { readFile } from "node:fs/promises";
import { path } from "../scripts/paths.js";

const source = await readFile(path("../bench/fountain.cpp"), "utf8");

/** The scene of bench/fountain.cpp. */
export const fountain = (particles: number) =>
  (/kScene = R"\((.*?)\)";/s.exec(source)?.[1] ?? "").replace("{}", String(particles / 2));
