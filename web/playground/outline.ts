// Finds the keys and values in a scene's TOML, however unfinished it is. It checks nothing.

export interface Span {
  readonly from: number;
  to: number;
}

export interface Entry {
  /** Such as ["emitter", "shape", "radius"]. */
  readonly path: readonly string[];
  readonly key: Span;
  readonly value: Span;
}

export interface Outline {
  /** A header's `key` is its text, and its `value` the lines up to the next header. */
  readonly headers: readonly Entry[];
  readonly entries: readonly Entry[];
  /** Each quoted value, with the path of its key. */
  readonly strings: readonly (Span & { readonly path: readonly string[] })[];
  /** What comes next at the end of the text: a key of this table, or the value of this key. */
  readonly next: { readonly path: readonly string[]; readonly isKey: boolean };
}

const tokens = /#.*|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|[\w.$+-]+|[^ \t\r]/g;

interface Scope {
  readonly isList: boolean;
  readonly path: readonly string[];
  /** The one whose value is being read. */
  entry?: Entry | undefined;
}

export function outline(text: string): Outline {
  const [headers, entries] = [[] as Entry[], [] as Entry[]];
  const strings: Outline["strings"][number][] = [];
  const outer: Scope[] = [];
  let scope: Scope = { isList: false, path: [] };
  let key: Span | undefined;
  let skipTo = 0;
  for (const { 0: token, index: from } of text.matchAll(tokens)) {
    const to = from + token.length;
    if (from < skipTo || token.startsWith("#")) continue;
    const isTop = outer.length === 0;
    const inValue = scope.isList || scope.entry;
    if (token === "\n" || token === ",") {
      if (isTop === (token === "\n")) key = scope.entry = undefined;
      continue;
    }
    if (token === "]" || token === "}") {
      scope = outer.pop() ?? scope;
    } else if (inValue) {
      const { path } = scope.entry ?? scope;
      if (scope.entry?.value.from === scope.entry?.value.to)
        Object.assign(scope.entry?.value ?? {}, { from });
      if (/^["']/.test(token)) strings.push({ from, to, path });
      if (token === "[" || token === "{") {
        outer.push(scope);
        scope = { isList: token === "[", path };
      }
    } else if (token === "[" && isTop) {
      const [header = "", name = ""] = /^\[+ *([\w.-]*) *\]*/.exec(text.slice(from)) ?? [];
      skipTo = from + header.length;
      scope = { isList: false, path: name.split(".") };
      Object.assign(headers.at(-1)?.value ?? {}, { to: from });
      const value = { from: skipTo, to: text.length };
      headers.push({ path: scope.path, key: { from, to: skipTo }, value });
    } else if (token === "=" && key) {
      const names = text.slice(key.from, key.to).replace(/["']/g, "").split(".");
      scope.entry = { path: [...scope.path, ...names], key, value: { from: to, to } };
      entries.push(scope.entry);
      continue;
    } else {
      key = { from, to };
    }
    for (const { entry } of [...outer, scope]) if (entry) entry.value.to = to;
  }
  const next = { path: (scope.entry ?? scope).path, isKey: !scope.isList && !scope.entry };
  return { headers, entries, strings, next };
}

/** The entries of `[params]`, by name. */
export function parametersIn(text: string): Map<string, Span> {
  const own = outline(text).entries.filter(({ path }) => path.length === 2 && path[0] === "params");
  return new Map(own.map(({ path, value }) => [path[1] ?? "", value]));
}
