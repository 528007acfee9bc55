import { type Diagnostic, mount, type Player, type Pointer, SceneError } from "mote-particles";
import { scenes } from "mote-particles/scenes";
import { find, make } from "./dom.js";
import { Editor } from "./editor.js";
import { addRovingFocus, addKeyboardPointer } from "./keyboard.js";
import { fromFragment, type Linked, toFragment } from "./link.js";

const firstScene = "grand-fireworks";
/** Milliseconds from the last keystroke to the new picture. */
const debounceDelay = 250;

const builtIn = new Map(Object.entries(scenes));
const canvas = find("picture", HTMLCanvasElement);
const gallery = find("gallery", HTMLElement);
const pauseButton = find("pause", HTMLButtonElement);
const pointerChoice = find("pointer", HTMLSelectElement);
const failure = find("failure", HTMLElement);

let name = firstScene;
let player: Player | undefined;
let frames = 0;
let debounceTimer: number | undefined;
let noticeTimer: number | undefined;

const editor = new Editor(() => {
  clearTimeout(debounceTimer);
  debounceTimer = window.setTimeout(() => void Promise.all([play(), saveLink()]), debounceDelay);
});

const isEdited = () => editor.text !== builtIn.get(name)?.text;

function notify(message: string): void {
  const notice = find("notice", HTMLElement);
  notice.textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => (notice.textContent = ""), 6000);
}

function showState(): void {
  pauseButton.textContent = player?.paused ? "Play" : "Pause";
  find("particles", HTMLElement).textContent = (player?.particles ?? 0).toLocaleString("en");
}

/** While the text has errors, the last valid scene keeps playing. */
async function play(): Promise<void> {
  find("edited", HTMLElement).hidden = !isEdited();
  const scene = { text: editor.text };
  let diagnostics: readonly Diagnostic[] = [];
  try {
    await player?.load(scene, { loop: true });
    player ??= await mount(canvas, scene, {
      loop: true,
      opaque: true,
      pointer: pointerChoice.value as Pointer,
      onFrame: () => frames++,
    });
    diagnostics = player.warnings;
    failure.hidden = true;
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    if (error instanceof SceneError) diagnostics = error.diagnostics;
    failure.hidden = error instanceof SceneError;
    failure.textContent = error instanceof Error ? error.message : String(error);
  }
  editor.report(diagnostics);
  showState();
}

async function saveLink(): Promise<void> {
  const [text, before] = [editor.text, location.hash];
  const fragment = await toFragment(isEdited() ? { name, text } : { name });
  if (text === editor.text && before === location.hash) history.replaceState(null, "", fragment);
}

async function followLink(): Promise<void> {
  clearTimeout(debounceTimer);
  const fragment = location.hash;
  let linked: Linked = await fromFragment(fragment, firstScene).catch(() => {
    notify("The scene in this link is damaged or too long.");
    return { name: firstScene };
  });
  if (fragment !== location.hash) return;
  if (linked.text === undefined && !builtIn.has(linked.name)) {
    notify("This link names no built-in scene.");
    linked = { name: firstScene };
  }
  name = linked.name;
  editor.text = linked.text ?? builtIn.get(name)?.text ?? "";
  document.title = `${name} · mote playground`;
  find("name", HTMLElement).textContent = `${name}.toml`;
  markInGallery();
  await play();
}

function markInGallery(): void {
  const links = Array.from(gallery.querySelectorAll("a"));
  const current = links.find((link) => link.textContent === name);
  for (const link of links) {
    link.ariaCurrent = link === current ? "true" : null;
    link.tabIndex = link === (current ?? links[0]) ? 0 : -1;
  }
  // Not scrollIntoView(), which would also move where the Tab key starts.
  if (!current || gallery.contains(document.activeElement)) return;
  const [inner, outer] = [current.getBoundingClientRect(), gallery.getBoundingClientRect()];
  gallery.scrollBy(
    inner.left - outer.left - (outer.width - inner.width) / 2,
    inner.top - outer.top - (outer.height - inner.height) / 2,
  );
}

function download(): void {
  const href = URL.createObjectURL(new Blob([editor.text], { type: "application/toml" }));
  const extension = editor.text.trimStart().startsWith("{") ? "json" : "toml";
  make("a", { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function share(): Promise<void> {
  await saveLink();
  try {
    await navigator.clipboard.writeText(location.href);
    notify("Link copied.");
  } catch {
    notify("The link is in the address bar.");
  }
}

function countFrames(): void {
  let since = performance.now();
  setInterval(() => {
    const now = performance.now();
    find("rate", HTMLElement).textContent = ((1000 * frames) / (now - since)).toFixed(0);
    [frames, since] = [0, now];
    showState();
  }, 500);
}

for (const [scene, { summary }] of builtIn) {
  const picture = make("img", { loading: "lazy", src: `gallery/${scene}.png`, alt: "" });
  gallery.append(make("a", { href: `#scene=${scene}`, title: summary }, picture, scene));
}
addRovingFocus(gallery);
addKeyboardPointer(canvas, find("crosshair", HTMLElement));
canvas.onpointerdown = (event) => {
  if (event.button === 0) player?.burst(event);
};
pauseButton.onclick = () => {
  player?.[player.paused ? "play" : "pause"]();
  showState();
};
pointerChoice.onchange = () => {
  if (player) player.pointer = pointerChoice.value as Pointer;
};
find("restart", HTMLElement).onclick = () => player?.seek(0);
find("download", HTMLElement).onclick = download;
find("share", HTMLElement).onclick = share;
window.onhashchange = followLink;
countFrames();
await followLink();
