// Starts the system's Chromium, for the tests and the benchmarks.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Finds a program on PATH, unless the environment has it under `variable`. */
export function findProgram(name: string, variable: string): string {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((bin) => join(bin, name));
  const found = process.env[variable] ?? candidates.find((file) => existsSync(file));
  if (!found) throw new Error(`${name} is not on PATH; ${variable} may name it`);
  return found;
}

export const launchChromium = (...args: string[]) =>
  chromium.launch({
    executablePath: findProgram("chromium", "CHROMIUM"),
    args: ["--disable-quic", "--enable-unsafe-swiftshader", ...args],
  });
