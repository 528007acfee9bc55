// Images that the user drops in. They stay in the browser, and scenes name them as files.

import type { ChangeSpec } from "@codemirror/state";
import { outline } from "./outline.js";

const storeName = "sprites";

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the database failed"));
  });
}

async function openStore(): Promise<IDBObjectStore> {
  const request = indexedDB.open("mote-playground");
  request.onupgradeneeded = () => request.result.createObjectStore(storeName, { keyPath: "name" });
  return (await settled(request)).transaction(storeName, "readwrite").objectStore(storeName);
}

interface Sprite {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** By name. Without a database, they last until the page is closed. */
export const sprites: Record<string, Uint8Array> = await openStore()
  .then((store) => settled(store.getAll() as IDBRequest<Sprite[]>))
  .then((all) => Object.fromEntries(all.map(({ name, bytes }) => [name, bytes])))
  .catch(() => ({}));

/** Returns the name that scenes know it by. */
export async function addSprite(file: File): Promise<string> {
  const extension = file.type === "image/png" ? ".png" : ".jpg";
  const name = file.name.replace(/\.\w+$/, "").replace(/[^\p{L}\p{N}-]/gu, "_") + extension;
  const bytes = (sprites[name] = new Uint8Array(await file.arrayBuffer()));
  await openStore()
    .then((store) => settled(store.put({ name, bytes })))
    .catch(() => undefined);
  return name;
}

/** Gives a sprite to the emitter at the cursor, or else to the first. Undefined if none is. */
export function spriteChange(text: string, cursor: number, name: string): ChangeSpec | undefined {
  const { headers, entries } = outline(text);
  const emitters = headers.filter(({ path }) => path.join() === "emitter");
  const emitter = emitters.findLast(({ key }) => key.from <= cursor) ?? emitters[0];
  if (!emitter) return undefined;
  const lineEnd = (at: number) => `${text}\n`.indexOf("\n", at);
  const end = emitters[emitters.indexOf(emitter) + 1]?.key.from ?? text.length;
  const own = entries.filter(({ key }) => key.from > emitter.key.from && key.from < end);
  const valueOf = (...paths: string[]) =>
    own.find(({ path }) => paths.includes(path.join(".")))?.value;
  const insert = JSON.stringify(name);
  const file = valueOf("emitter.sprite.file") ?? valueOf("emitter.sprite");
  const changes = [
    file ? { ...file, insert } : { from: lineEnd(emitter.key.to), insert: `\nsprite = ${insert}` },
  ];
  const draw = valueOf("emitter.draw");
  if (draw && /circle|square|glow|liquid|ring|polygon/.test(text.slice(draw.from, draw.to))) {
    changes.push({ ...draw, insert: '"sprite"' });
  }
  return changes;
}

/** Calls `take` with each PNG or JPEG that is dropped on the page or chosen with `input`. */
export function acceptSprites(input: HTMLInputElement, take: (file: File | undefined) => void) {
  const offer = (files?: FileList | null) =>
    take(Array.from(files ?? []).find(({ type }) => /^image\/(png|jpeg)$/.test(type)));
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    offer(event.dataTransfer?.files);
  });
  input.onchange = () => {
    offer(input.files);
    input.value = "";
  };
}
