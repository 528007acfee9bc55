// Completion and help in the editor, from the schema.

import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { hoverTooltip } from "@codemirror/view";
import { make } from "./dom.js";
import { outline, parametersIn } from "./outline.js";
import { choicesOf, helpFor, keyAt, keysOf, tableHeaders, takesParameter } from "./schema.js";

function valuesFor(path: readonly string[], text: string): string[] {
  const key = keyAt(path);
  const values = choicesOf(key);
  if (takesParameter(key)) values.push(...[...parametersIn(text).keys()].map((n) => `"$${n}"`));
  if (path.length > 1 && /^emitters?$/.test(path.at(-1) ?? "")) {
    const names = outline(text).strings.filter((name) => name.path.join() === "emitter,name");
    values.push(...names.map(({ from, to }) => text.slice(from, to)));
  }
  return values;
}

function complete(context: CompletionContext): CompletionResult | null {
  const { state, pos, explicit } = context;
  const line = state.doc.lineAt(pos);
  const before = state.sliceDoc(line.from, pos);
  if (before.replace(/"[^"]*"?/g, "").includes("#")) return null;
  const atLineStart = outline(state.sliceDoc(0, line.from)).next;
  const header = /^\s*(\[[\w.[]*)$/.exec(before)?.[1];
  if (header && atLineStart.isKey) {
    const options = tableHeaders().map(([label, table]) => ({ label, info: helpFor(table) }));
    return { from: pos - header.length, options };
  }

  const word = /"?[\w.$-]*$/.exec(before)?.[0] ?? "";
  const from = pos - word.length;
  const { path, isKey } = outline(state.sliceDoc(0, from)).next;
  const closesString = before.slice(0, -word.length).split('"').length % 2 === 0;
  if (word === "" ? !explicit : closesString) return null;
  if (!isKey) {
    const options = valuesFor(path, state.doc.toString()).map((label) => ({ label }));
    const to = pos + Number(word.startsWith('"') && state.sliceDoc(pos, pos + 1) === '"');
    return {
      from,
      options: options.map(({ label }) => ({ label, apply: replaceUpTo(to, label) })),
    };
  }
  const tables = word.split(".");
  const typed = tables.pop() ?? "";
  const hasEquals = /^\s*=/.test(state.sliceDoc(pos, line.to));
  const options = Array.from(keysOf(keyAt([...path, ...tables])), ([label, key]) => ({
    label,
    apply: hasEquals ? label : `${label} = `,
    info: helpFor(key),
  }));
  return { from: pos - typed.length, options };
}

/** A value takes the place of its closing quote too. */
function replaceUpTo(to: number, insert: string): NonNullable<Completion["apply"]> {
  return (view, _, from) =>
    view.dispatch({
      changes: { from, to, insert },
      selection: { anchor: from + insert.length },
      userEvent: "input.complete",
    });
}

const help = hoverTooltip(({ state }, pos) => {
  const { headers, entries } = outline(state.doc.toString());
  const entry = [...headers, ...entries].find(({ key }) => key.from <= pos && pos <= key.to);
  const key = entry && keyAt(entry.path);
  if (!key) return null;
  const create = () => ({ dom: make("p", { className: "help" }, helpFor(key)) });
  return { pos: entry.key.from, end: entry.key.to, create };
});

export const completionAndHelp = [autocompletion({ override: [complete], icons: false }), help];
