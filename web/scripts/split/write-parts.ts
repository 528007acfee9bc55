// Writes each part as a module in the text format. Engine.link() is the other half. Binaryen 108's
// own wasm-split makes only two parts, and links them by a thousand names.
//
// The core has the memory and the table. A part imports the core's functions by their slots in the
// table, and puts its own there. Every other call between modules goes through the table. Until a
// part is loaded, its slots hold functions that tell JavaScript which one is missing.

import { calledIds, type Func, type LinkedModule, reach } from "./linked-module.js";
import { generalKernel } from "./uses.js";

/** A function that passes its call on to a slot. */
function thunk({ id, signature }: Func, slot: number): string {
  const args = (signature.match(/\(param/g) ?? []).map((_, i) => `(local.get ${i})`).join(" ");
  return ` (func ${id} ${signature} (call_indirect ${signature} ${args} (i32.const ${slot})))`;
}

/**
 * A function that is in none of `parts` is copied into each that calls it. One that is in several
 * is missed as the first's.
 */
export function writeParts(
  module: LinkedModule,
  parts: readonly (readonly Func[])[],
  exportNames: Readonly<Record<string, string>>,
): string[] {
  const home = new Map(
    parts.flatMap((part, i) => part.map((func) => [func.id, i] as const)).reverse(),
  );
  const byId = new Map(module.functions.map((func) => [func.id, func]));
  const lines = (kind: string) => module.header.filter((line) => line.startsWith(` (${kind} `));
  const imported = new Map(
    lines("import").map((line) => {
      const [, id = "", signature = ""] = /\(func ([^\s)]+)(.*)\)\)$/.exec(line) ?? [];
      return [id, signature];
    }),
  );
  const signatureOf = (id: string) => byId.get(id)?.signature ?? imported.get(id) ?? "";

  const members = parts.map((part, i) => {
    const own = reach(part, ({ id }) => home.has(id));
    const called = calledIds([...own].map(({ text }) => text).join(""));
    if (i === 0) for (const { id } of module.exports.values()) called.add(id);
    for (const id of [...own].map((func) => func.id)) called.delete(id);
    return { own, foreign: [...called].filter((id) => i > 0 || !imported.has(id)) };
  });

  // In this order, the new slots of a part are one run, and those with equal stubs are neighbours.
  const added = new Set(members.flatMap(({ foreign }) => foreign));
  for (const id of module.table) added.delete(id);
  const byHome = (a: string, b: string) =>
    (home.get(a) ?? 0) - (home.get(b) ?? 0) || signatureOf(a).localeCompare(signatureOf(b), "en");
  const table = ["", ...module.table, ...[...added].sort(byHome)];

  const contents = members.map(({ own, foreign }) => {
    const [imports, bodies] = [[] as string[], [...own].map(({ text }) => text)];
    for (const id of foreign.sort((a, b) => table.indexOf(a) - table.indexOf(b))) {
      const [func, slot] = [byId.get(id), table.indexOf(id)];
      if (func && home.get(id) !== 0) bodies.push(thunk(func, slot));
      else imports.push(` (import "slot" "${slot}" (func ${id} ${signatureOf(id)}))`);
    }
    return { imports, bodies };
  });

  const globals = lines("global").map((line) => /\(global (\S+) (\(.*?\)|\w+)/.exec(line) ?? []);
  const memory = lines("memory").join();
  const tableType = `(table $0 ${table.length} ${table.length} funcref)`;

  function coreHeader(): string[] {
    const stubs = new Map<string, string>();
    const slots = table.slice(1).map((id) => {
      const part = home.get(id) ?? 0;
      if (part === 0) return id;
      const { name = "", signature = "" } = byId.get(id) ?? {};
      const general = generalKernel(name);
      if (general !== name) {
        const found = parts[0]?.find((func) => func.name.startsWith(general));
        if (!found) throw new Error(`the core has no ${general}`);
        return found.id;
      }
      const body = `${signature} (call $missing (i32.const ${part})) (unreachable)`;
      stubs.set(body, stubs.get(body) ?? `$stub${stubs.size}`);
      return stubs.get(body);
    });
    return [
      ...lines("import"),
      ' (import "host" "missing" (func $missing (param i32)))',
      ...["global", "memory", "data"].flatMap(lines),
      ...lines("export").map((line) =>
        line.replace(/(?<=")\w+/, (name) => exportNames[name] ?? name),
      ),
      tableType,
      `(elem (i32.const 1) ${slots.join(" ")})`,
      ...globals.map(([, id = ""], i) => `(export "g${i}" (global ${id}))`),
      ...Array.from(stubs, ([body, id]) => `(func ${id} ${body})`),
    ];
  }

  function partHeader(part: number): string[] {
    const own = new Set(parts[part]?.map(({ id }) => id));
    const runs: string[][] = [];
    table.forEach((id, slot) => {
      if (!own.has(id)) return;
      if (!own.has(table[slot - 1] ?? "")) runs.push([`(i32.const ${slot})`]);
      runs.at(-1)?.push(id);
    });
    return [
      `(import "core" "memory" ${memory})`,
      `(import "core" "__indirect_function_table" ${tableType})`,
      ...globals.map(
        ([, id = "", type = ""], i) => `(import "core" "g${i}" (global ${id} ${type}))`,
      ),
      ...runs.map((run) => `(elem ${run.join(" ")})`),
    ];
  }

  return contents.map(({ imports, bodies }, i) => {
    const header = i === 0 ? coreHeader() : partHeader(i);
    return ["(module", ...lines("type"), ...imports, ...header, ...bodies, ")"].join("\n");
  });
}
