// Puts similar functions of a module side by side. gzip looks back only 32 kB for repeats.

import { cutText } from "./linked-module.js";

/** A run of this many instructions counts as a repeat. */
const runLength = 3;

/** About as many instructions as gzip can look back. */
const windowSize = 8000;

/** A run that is in more functions than this is always within reach. */
const maxUsers = 200;

interface Body {
  readonly text: string;
  readonly runs: ReadonlySet<string>;
  /** How many of its runs are in the window. */
  shared: number;
}

function readBody(text: string): Body {
  const lines = text.split("\n").map((line) => line.trim().replace(/\$label\S+/, ""));
  const instructions = lines.filter((line) => line !== ")");
  const runs = instructions.map((_, at) => instructions.slice(at, at + runLength).join());
  return { text, runs: new Set(runs), shared: 0 };
}

/** Greedy: the next is the one with the largest share of its runs among the latest. */
function order(bodies: readonly Body[]): Body[] {
  const users = new Map<string, { bodies: Body[]; inWindow: number }>();
  for (const body of bodies) {
    for (const each of body.runs) {
      const entry = users.get(each) ?? { bodies: [], inWindow: 0 };
      users.set(each, entry);
      entry.bodies.push(body);
    }
  }
  const window: Body[] = [];
  let size = 0;
  const count = (body: Body, sign: 1 | -1) => {
    size += sign * body.runs.size;
    for (const each of body.runs) {
      const entry = users.get(each);
      if (!entry || entry.bodies.length > maxUsers) continue;
      const change = Math.sign(entry.inWindow + sign) - Math.sign(entry.inWindow);
      entry.inWindow += sign;
      if (change !== 0) for (const user of entry.bodies) user.shared += change;
    }
  };
  const share = ({ shared, runs }: Body) => shared / (runs.size + 10);
  const left = new Set(bodies);
  return bodies.map(() => {
    const next = [...left].reduce((best, body) => (share(body) > share(best) ? body : best));
    left.delete(next);
    window.push(next);
    count(next, 1);
    while (size > windowSize) count(window.shift() ?? next, -1);
    return next;
  });
}

/** `module` is in the text format, as wasm-dis prints it. */
export function orderFunctions(module: string): string {
  const [header, ...functions] = cutText(module);
  return [header, ...order(functions.map(readBody)).map(({ text }) => text), "\n)\n"].join("");
}
