// The scene editor: a text area over a highlighted copy, with each diagnostic marked at its line.

import type { Diagnostic } from "mote-particles";
import { find, make } from "./dom.js";

const tokens = new RegExp(
  [
    /(?<string>"(?:[^"\\]|\\.)*"?|'[^']*'?)/,
    /(?<comment>#.*)/,
    /(?<table>^\s*\[+[a-z_.]+\]+)/,
    /(?<number>(?<![\w.])-?(?:\d[\w.+-]*|true\b|false\b|inf\b))/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

function highlight(line: string): HTMLElement {
  const element = make("div", {});
  let end = 0;
  for (const { 0: token, index, groups = {} } of line.matchAll(tokens)) {
    const className = Object.keys(groups).find((kind) => groups[kind]) ?? "";
    element.append(line.slice(end, index), make("span", { className }, token));
    end = index + token.length;
  }
  element.append(line.slice(end));
  return element;
}

export class Editor {
  readonly #area = find("text", HTMLTextAreaElement);
  readonly #lines = find("lines", HTMLElement);
  readonly #list = find("diagnostics", HTMLElement);
  #diagnostics: readonly Diagnostic[] = [];

  constructor(edited: () => void) {
    this.#area.addEventListener("input", () => {
      this.#render();
      edited();
    });
  }

  get text(): string {
    return this.#area.value;
  }

  set text(text: string) {
    this.#area.value = text;
    this.report([]);
    find("editor", HTMLElement).scrollTop = 0;
  }

  report(diagnostics: readonly Diagnostic[]): void {
    this.#diagnostics = diagnostics;
    this.#area.ariaInvalid = String(diagnostics.some(({ severity }) => severity === "error"));
    this.#list.replaceChildren(...diagnostics.map((diagnostic) => this.#entry(diagnostic)));
    this.#render();
    // The list shrinks the text area, and must not cover the line that is being typed.
    if (diagnostics.length > 0 && document.activeElement === this.#area) {
      this.#reveal(this.text.slice(0, this.#area.selectionStart).split("\n").length);
    }
  }

  #entry({ severity, line, column, key, cause }: Diagnostic): HTMLElement {
    const kind = severity === "error" ? "Error" : "Warning";
    return make(
      "button",
      { type: "button", className: severity, onclick: () => this.#goTo(line, column) },
      make("b", {}, line > 0 ? `${kind} in line ${line}` : kind),
      key ? ` ${key}: ${cause}` : ` ${cause}`,
    );
  }

  #goTo(line: number, column: number): void {
    const lines = this.text.split("\n").slice(0, line);
    const start = Array.from(lines.pop() ?? "").slice(0, Math.max(column - 1, 0));
    const offset = [...lines, start.join("")].join("\n").length;
    this.#area.focus({ preventScroll: true });
    this.#area.setSelectionRange(offset, offset);
    this.#reveal(line);
  }

  #reveal(line: number): void {
    this.#lines.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }

  #render(): void {
    const lines = document.createDocumentFragment();
    for (const line of this.text.split("\n")) lines.append(highlight(line));
    for (const { line, severity } of this.#diagnostics) {
      const marked = lines.children[line - 1];
      if (marked && marked.className !== "error") marked.className = severity;
    }
    this.#lines.replaceChildren(lines);
  }
}
