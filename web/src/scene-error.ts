import type { Diagnostic } from "./types.js";

/**
 * A scene could not be fetched or is invalid. `line`, `column`, `key` and `cause` are those of the
 * first error.
 */
export class SceneError extends Error {
  override readonly name = "SceneError";
  /** Counted from 1, or 0 if the error has no position in the text. */
  readonly line: number;
  readonly column: number;
  readonly key: string;
  override readonly cause: string;
  /** All the errors and warnings, from top to bottom. */
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    super(errors.map(({ message }) => message).join("\n"));
    const { line = 0, column = 0, key = "", cause = "" } = errors[0] ?? {};
    this.line = line;
    this.column = column;
    this.key = key;
    this.cause = cause;
    this.diagnostics = diagnostics;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
