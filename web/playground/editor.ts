// The scene editor: CodeMirror, with each diagnostic marked at its line and listed below.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, type ChangeSpec, EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Diagnostic } from "mote-particles";
import { completionAndHelp } from "./completion.js";
import { find, make } from "./dom.js";
import { swatches } from "./swatches.js";

/** Marks a change that the picture already shows. */
const shown = Annotation.define<boolean>();

export class Editor {
  readonly #view = new EditorView({ parent: find("editor", HTMLElement) });
  readonly #list = find("diagnostics", HTMLElement);
  readonly #edited: (isShown: boolean) => void;

  constructor(edited: (isShown: boolean) => void) {
    this.#edited = edited;
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  get cursor(): number {
    return this.#view.state.selection.main.head;
  }

  /** Starts on a new text, with no history. */
  open(text: string): void {
    const extensions = [
      lineNumbers(),
      history(),
      bracketMatching(),
      StreamLanguage.define(toml),
      syntaxHighlighting(classHighlighter),
      completionAndHelp,
      swatches,
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ id: "text", "aria-labelledby": "name" }),
      // The page takes a dropped file as a sprite.
      EditorView.domEventHandlers({
        drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length),
      }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged) this.#edited(transactions.every((one) => one.annotation(shown)));
      }),
    ];
    this.#view.setState(EditorState.create({ doc: text, extensions }));
    this.#view.scrollDOM.scrollTop = 0;
    this.#list.replaceChildren();
  }

  /** It can be undone. */
  change(changes: ChangeSpec, isShown = false): void {
    this.#view.dispatch({ changes, annotations: shown.of(isShown) });
  }

  report(diagnostics: readonly Diagnostic[]): void {
    const view = this.#view;
    const marks = diagnostics
      .filter(({ line }) => line > 0)
      .map((diagnostic) => {
        const line = view.state.doc.lineAt(this.#position(diagnostic));
        const { severity, cause } = diagnostic;
        return { from: line.from, to: line.to, severity, message: cause };
      });
    this.#list.replaceChildren(...diagnostics.map((diagnostic) => this.#entry(diagnostic)));
    view.dispatch(setDiagnostics(view.state, marks));
    // The list shrinks the editor, and must not cover the line that is being typed.
    if (diagnostics.length > 0 && view.hasFocus) view.dispatch({ scrollIntoView: true });
  }

  #entry(diagnostic: Diagnostic): HTMLElement {
    const { severity, line, key, cause } = diagnostic;
    const kind = severity === "error" ? "Error" : "Warning";
    const onclick = () => {
      const selection = { anchor: this.#position(diagnostic) };
      this.#view.dispatch({ selection, scrollIntoView: true });
      this.#view.focus();
    };
    return make(
      "button",
      { type: "button", className: severity, onclick },
      make("b", {}, line > 0 ? `${kind} in line ${line}` : kind),
      key ? ` ${key}: ${cause}` : ` ${cause}`,
    );
  }

  /** A diagnostic's column counts characters, and CodeMirror counts UTF-16 units. */
  #position({ line, column }: Diagnostic): number {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    return (
      from +
      Array.from(text)
        .slice(0, Math.max(column - 1, 0))
        .join("").length
    );
  }
}
