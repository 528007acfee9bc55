// Groups functions into parts, so that pages load little that they do not need.

import type { Func } from "./linked-module.js";

/** A kind of page. */
export interface Need {
  readonly functions: ReadonlySet<Func>;
  /** How much its download counts. */
  readonly weight: number;
}

interface Group {
  readonly functions: Func[];
  bytes: number;
  /** For each need, whether it loads the group. */
  loaded: boolean[];
  /** The cost of merging it with each earlier group. */
  readonly costs: Map<Group, number>;
}

/** With the bundles, a set of parts must fit the bits of a number. */
const maxParts = 29;

/** What one more file costs a page, in bytes of code: its imports, and a fresh start for gzip. */
const fileCost = 2500;

/** Bundlers put a smaller file inside the script, which every page loads. */
const minBytes = 6000;

/** Greedy: it merges the two groups that add the least to the downloads. The core is the first. */
export function cluster(functions: readonly Func[], needs: readonly Need[]): Func[][] {
  const byNeeds = new Map<string, Group>();
  for (const func of functions) {
    const loaded = needs.map((need) => need.functions.has(func));
    const group: Group = byNeeds.get(loaded.join()) ?? {
      functions: [],
      bytes: 0,
      loaded,
      costs: new Map(),
    };
    byNeeds.set(loaded.join(), group);
    group.functions.push(func);
    group.bytes += func.bytes;
  }

  const groups = new Set<Group>();
  const add = (a: Group) => {
    a.costs.clear();
    for (const b of groups) {
      const cost = needs.reduce((sum, { weight }, i) => {
        const added = a.loaded[i] ? (b.loaded[i] ? -fileCost : b.bytes) : b.loaded[i] ? a.bytes : 0;
        return sum + weight * added;
      }, 0);
      a.costs.set(b, cost);
    }
    groups.add(a);
  };
  byNeeds.forEach(add);

  for (;;) {
    let best: { a: Group; b: Group; cost: number } | undefined;
    for (const a of groups) {
      for (const [b, cost] of a.costs) {
        const due = cost < 0 || groups.size > maxParts || Math.min(a.bytes, b.bytes) < minBytes;
        if (due && cost < (best?.cost ?? Infinity)) best = { a, b, cost };
      }
    }
    if (!best) break;
    const { a, b } = best;
    for (const gone of [a, b]) groups.delete(gone);
    for (const { costs } of groups) for (const gone of [a, b]) costs.delete(gone);
    a.functions.push(...b.functions);
    a.bytes += b.bytes;
    a.loaded = a.loaded.map((loaded, i) => loaded || (b.loaded[i] ?? false));
    add(a);
  }
  const popularity = ({ loaded }: Group) => loaded.filter(Boolean).length;
  return [...groups].sort((a, b) => popularity(b) - popularity(a)).map((group) => group.functions);
}
