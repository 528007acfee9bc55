// Compiles a scene's text with the files that it names. Only pages that have text load this.

import type { Bytes } from "../bytes.js";
import { engineSource, withParts } from "../engine/modules.js";
import { SceneError } from "../scene-error.js";
import type { Diagnostic } from "../types.js";
import { read, type Source } from "./read.js";
import { SceneFiles } from "./scene-files.js";

const readingEngine = engineSource();

/** For `tooLarge`, see read(). */
export async function compileScene(
  scene: Source,
  signal: AbortSignal | undefined,
  tooLarge = false,
): Promise<{ bytes: Bytes; warnings: readonly Diagnostic[] }> {
  const files = new SceneFiles(scene, signal);
  try {
    for (;;) {
      const { bytes, diagnostics } = await withParts(() => {
        signal?.throwIfAborted();
        return read(readingEngine(), scene, files, tooLarge);
      });
      if (await files.catchUp()) continue;
      if (!bytes) throw new SceneError(diagnostics);
      return { bytes, warnings: diagnostics };
    }
  } finally {
    files.close();
  }
}
