// wasm-split links its two modules by a thousand named exports and hundreds of imports. This
// replaces them by table entries, which compress far better. Engine.addExtras() is the other half.

const placeholder = /^ \(import "placeholder" "\d+" \(func (\S+?)[ )].*\n/gm;
const exported = /^ \(export "([^"]+)" \(func (\S+)\)\)\n/gm;

/**
 * `primary` is in the text format. A call to a function that has yet to be loaded then traps, and
 * sharedFunction(n) gives the nth function that `secondary` imports. Binaryen 108 cannot export
 * a second table itself.
 */
export function compactLinkage(primary: string, secondary: WebAssembly.Module): string {
  const missing = new Set([...primary.matchAll(placeholder)].map(([, name]) => name));
  const functions = new Map([...primary.matchAll(exported)].map(([, key, name]) => [key, name]));
  const keys = WebAssembly.Module.imports(secondary)
    .filter(({ kind }) => kind === "function")
    .map(({ name }) => name);
  const shared = `
 (table $shared ${keys.length} ${keys.length} funcref)
 (elem $shared (table $shared) (i32.const 0) func ${keys.map((key) => functions.get(key)).join(" ")})
 (func $get (param $index i32) (result funcref) (table.get $shared (local.get $index)))
 (export "sharedFunction" (func $get))
 (func $missing (unreachable))`;
  // The names that wasm-split makes up have one or two characters.
  return primary
    .replace(placeholder, "")
    .replace(exported, (line, key: string) => (key.length <= 2 ? "" : line))
    .replace(/^ \(elem .*/m, (line) =>
      line.replace(/\$[^ )]+/g, (name) => (missing.has(name) ? "$missing" : name)),
    )
    .replace(/\n\)\n$/, () => `${shared}\n)\n`);
}
