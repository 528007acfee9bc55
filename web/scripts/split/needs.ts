// Works out from the call graph which functions must be there before an effect plays.

import { readdir, readFile } from "node:fs/promises";
import { path } from "../paths.js";
import { type Func, type LinkedModule, reach } from "./linked-module.js";
import {
  gates,
  loadingEntries,
  loadingTargets,
  onDemandInGames,
  painters,
  readerTargets,
} from "./uses.js";

/** A smaller function may have been merged with its twin of another name. */
const minBytes = 60;

/** Without its parameters. */
export const plainName = ({ name }: Func) => name.replace(/<&\(.*\)\)/, "<").split("(")[0] ?? "";

/**
 * Constructors and destructors are no gates, since every world has the solvers' empty objects. Nor
 * is a function that may serve several types.
 */
const isSpecial = ({ name }: Func) =>
  /::~|\b(\w+)(?<!Renderer)::\1\(|^(\w+ )?std::|mgfn-shared/.test(name);

/** A game calls these only within loadEffect(). */
const readingExports = ["web_read", "mote_save_compiled", "mote_load_compiled"];

/** The sources that `mount` is made of. */
async function pageSource(): Promise<string> {
  const files = (await readdir(path("src/page"))).map((name) => `page/${name}`);
  files.push("engine/engine.ts", "engine/heap.ts", "world/simulation.ts", "world/effect.ts");
  return (await Promise.all(files.map((name) => readFile(path(`src/${name}`), "utf8")))).join();
}

/** Throws unless uses.ts has gates for just the words that glue/uses.cpp can give. */
async function checkWords(): Promise<void> {
  const source = await readFile(path("glue/uses.cpp"), "utf8");
  const words = ["game", ...(source.match(/(?<=add\(")\w+/g) ?? [])];
  const keys = Object.keys(gates);
  const odd = [...words, ...keys].filter((word) => words.includes(word) !== keys.includes(word));
  if (odd.length > 0) throw new Error(`only one of uses.cpp and uses.ts has ${odd.join(", ")}`);
}

/** The functions of each use, and of "page" and "game", which every page and every game has. */
export async function findNeeds(module: LinkedModule) {
  await checkWords();
  const { functions, exports } = module;
  const inTable = new Set(module.table);
  const allGates = new Set<Func>();
  const takeGates = (pattern: RegExp) => {
    // An overload, and often a kernel, is known only by the types of its parameters.
    const hasParameters = pattern.source.includes("\\(");
    const matches = (func: Func) =>
      pattern.test(plainName(func)) ||
      ((hasParameters || inTable.has(func.id)) && pattern.test(func.name));
    const named = functions.filter(
      (func) => func.bytes >= minBytes && !isSpecial(func) && !allGates.has(func) && matches(func),
    );
    if (named.length === 0) throw new Error(`no function matches ${pattern}, of uses.ts`);
    for (const func of named) allGates.add(func);
    return named;
  };
  const gatesOf = new Map(Object.entries(gates).map(([use, all]) => [use, all.flatMap(takeGates)]));
  const isLoading = (func: Func) => loadingEntries.test(plainName(func));
  const cut = (func: Func) => allGates.has(func) || isLoading(func);

  /** What a pointer may call, without the functions that are named by `pattern`. */
  const targetsBut = (pattern: RegExp) => {
    const isNamed = (func: Func) =>
      pattern.test(func.name) && (func.bytes >= minBytes || func.callees.length > 0);
    return functions.filter((func) => inTable.has(func.id) && !cut(func) && !isNamed(func));
  };
  const exportsWhere = (test: (name: string) => boolean) =>
    [...exports].filter(([name]) => test(name)).map(([, func]) => func);

  const source = await pageSource();
  const pageRoots = [
    ...exportsWhere((name) => source.includes(name)),
    ...targetsBut(loadingTargets),
  ];
  const needs = new Map([...gatesOf].map(([use, roots]) => [use, reach(roots, cut)]));
  needs.set(
    "page",
    reach(
      pageRoots.filter((func) => !cut(func)),
      cut,
    ),
  );

  // A game first plays an effect whenever it likes, so it has all that loading may call.
  const gameRoots = [
    ...exportsWhere((name) => !readingExports.includes(name)),
    ...targetsBut(
      new RegExp(`${readerTargets.source}|${painters.source}|ValueChecker|RuleChecker`),
    ),
  ];
  const closed = new Set(
    [...gatesOf].flatMap(([use, own]) => (onDemandInGames.test(use) ? own : [])),
  );
  const opened = [...allGates].filter((func) => !closed.has(func));
  needs.set(
    "game",
    reach([...gameRoots, ...opened], (func) => closed.has(func)),
  );
  return { ofUse: needs, allGates };
}
