// Each scene's edited text, which is stored at every keystroke.

const prefix = "mote-draft:";

/** They outlast a storage that is full or turned off, until the page is closed. */
const unstored = new Map<string, string | undefined>();

export function readDraft(key: string): string | undefined {
  try {
    return unstored.has(key)
      ? unstored.get(key)
      : (localStorage.getItem(prefix + key) ?? undefined);
  } catch {
    return undefined;
  }
}

/** Undefined removes it. Returns false if the browser will not keep it. */
export function writeDraft(key: string, text: string | undefined): boolean {
  try {
    if (text === undefined) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, text);
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, text);
    return false;
  }
}
