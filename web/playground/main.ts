import type { ParamValue } from "mote-particles";
import { scenes } from "mote-particles/scenes";
import { find, make } from "./dom.js";
import { readDraft, writeDraft } from "./drafts.js";
import { Editor } from "./editor.js";
import { markCurrent, markDraft, showGallery } from "./gallery.js";
import { fromFragment, toFragment } from "./link.js";
import { parametersIn } from "./outline.js";
import { showParameters } from "./parameters.js";
import { addControls, player, show } from "./picture.js";
import { acceptSprites, addSprite, spriteChange, sprites } from "./sprites.js";

/** The scene that is open. It is kept in the history, whose address lags behind the typing. */
interface Opened {
  readonly name: string;
  /** A built-in scene's name, or the fragment of a link that has a text of its own. */
  readonly draftKey: string;
  readonly original: string;
}

const firstScene = "grand-fireworks";
/** Milliseconds from the last keystroke to the new picture. */
const debounceDelay = 250;

const builtIn = new Map(Object.entries(scenes));

let opened: Opened = { name: firstScene, draftKey: firstScene, original: "" };
let pictureTimer: number | undefined;
let linkTimer: number | undefined;
let noticeTimer: number | undefined;

const editor = new Editor((isShown) => {
  const { draftKey, original } = opened;
  if (!writeDraft(draftKey, editor.text === original ? undefined : editor.text)) {
    notify("This browser will not keep your edits. Copy the link, or download the scene.");
  }
  markDraft(draftKey);
  showEdited();
  clearTimeout(linkTimer);
  linkTimer = window.setTimeout(() => void saveLink(), debounceDelay);
  if (isShown) return;
  clearTimeout(pictureTimer);
  pictureTimer = window.setTimeout(() => void play(true), debounceDelay);
});

function showEdited(): void {
  find("revert", HTMLElement).hidden = editor.text === opened.original;
}

function notify(message: string): void {
  const notice = find("notice", HTMLElement);
  notice.textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => (notice.textContent = ""), 6000);
}

function setParameter(name: string, value: ParamValue, insert: string): void {
  const span = parametersIn(editor.text).get(name);
  if (!span) return;
  player?.setParam(name, value);
  editor.change({ ...span, insert }, player?.paused === false);
}

async function play(isEdit: boolean): Promise<void> {
  const { text } = editor;
  const diagnostics = await show(text, isEdit);
  if (!diagnostics) return;
  editor.report(diagnostics);
  const isSliding = isEdit && find("parameters", HTMLElement).matches(":focus-within");
  if (isSliding || diagnostics.some(({ severity }) => severity === "error")) return;
  showParameters(text, setParameter);
}

async function saveLink(): Promise<void> {
  const [{ name }, { text }, before] = [opened, editor, location.hash];
  const fragment = await toFragment(text === builtIn.get(name)?.text ? { name } : { name, text });
  if (text === editor.text && before === location.hash) history.replaceState(opened, "", fragment);
}

async function readLink(fragment: string): Promise<Opened> {
  const { name, text } = await fromFragment(fragment, firstScene).catch(() => {
    notify("The scene in this link is damaged or too long.");
    return { name: firstScene, text: undefined };
  });
  if (text !== undefined) return { name, draftKey: fragment, original: text };
  if (!builtIn.has(name)) notify("This link names no built-in scene.");
  const known = builtIn.has(name) ? name : firstScene;
  return { name: known, draftKey: known, original: builtIn.get(known)?.text ?? "" };
}

async function followLink(): Promise<void> {
  for (const timer of [pictureTimer, linkTimer]) clearTimeout(timer);
  const fragment = location.hash;
  const linked = (history.state as Opened | null) ?? (await readLink(fragment));
  if (fragment !== location.hash) return;
  const { name, draftKey, original } = (opened = linked);
  history.replaceState(opened, "");
  editor.open(readDraft(draftKey) ?? original);
  document.title = `${name} · mote playground`;
  find("name", HTMLElement).textContent = `${name}.toml`;
  showEdited();
  markCurrent(name);
  await Promise.all([play(false), editor.text === original || saveLink()]);
}

function download(): void {
  const href = URL.createObjectURL(new Blob([editor.text], { type: "application/toml" }));
  const extension = editor.text.trimStart().startsWith("{") ? "json" : "toml";
  make("a", { href, download: `${opened.name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function share(): Promise<void> {
  await saveLink();
  const hasSprite = Object.keys(sprites).some((name) => editor.text.includes(name));
  const caveat = hasSprite ? " It does not carry your sprite." : "";
  try {
    await navigator.clipboard.writeText(location.href);
    notify(`Link copied.${caveat}`);
  } catch {
    notify(`The link is in the address bar.${caveat}`);
  }
}

async function useSprite(file: File | undefined): Promise<void> {
  if (!file) {
    notify("A sprite must be a PNG or JPEG file.");
    return;
  }
  const name = await addSprite(file);
  const change = spriteChange(editor.text, editor.cursor, name);
  if (change) editor.change(change);
  else notify(`Use it in an emitter, as the sprite "${name}".`);
}

showGallery();
addControls();
const spriteInput = find("sprite-file", HTMLInputElement);
acceptSprites(spriteInput, (file) => void useSprite(file));
find("sprite", HTMLElement).onclick = () => spriteInput.click();
find("revert", HTMLElement).onclick = () => {
  editor.change({ from: 0, to: editor.text.length, insert: opened.original });
  notify("Reverted. Undo in the editor brings your edits back.");
};
find("download", HTMLElement).onclick = download;
find("share", HTMLElement).onclick = share;
window.onhashchange = followLink;
await followLink();
