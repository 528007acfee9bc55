// The live picture and its controls.

import { type Diagnostic, mount, type Player, type Pointer, SceneError } from "mote-particles";
import { find } from "./dom.js";
import { addKeyboardPointer } from "./keyboard.js";
import { sprites } from "./sprites.js";

const canvas = find("picture", HTMLCanvasElement);
const pauseButton = find("pause", HTMLButtonElement);
const pointerChoice = find("pointer", HTMLSelectElement);
const failure = find("failure", HTMLElement);

export let player: Player | undefined;
let frames = 0;
/** While a paused scene is on its way back to the moment that it showed before an edit. */
let moment: { readonly time: number } | undefined;

function showState(): void {
  pauseButton.textContent = player?.paused ? "Play" : "Pause";
  find("particles", HTMLElement).textContent = (player?.particles ?? 0).toLocaleString("en");
}

/** It goes in strides, so that a long way does not block the page. */
async function returnTo(paused: Player, time: number): Promise<void> {
  const own = (moment = { time });
  for (let stride = 1; moment === own && paused.paused && paused.time !== time;) {
    const start = performance.now();
    paused.seek(Math.min(paused.time + stride, time));
    stride *= performance.now() - start < 50 ? 2 : 0.5;
    await new Promise((resolve) => setTimeout(resolve));
  }
  if (moment === own) moment = undefined;
}

/**
 * While the text has errors, the last valid scene keeps playing. Returns undefined if a later call
 * has taken over.
 */
export async function show(
  text: string,
  isEdit: boolean,
): Promise<readonly Diagnostic[] | undefined> {
  const scene = { text, files: sprites };
  const time = moment?.time ?? player?.time ?? 0;
  try {
    await player?.load(scene, { loop: true });
    player ??= await mount(canvas, scene, {
      loop: true,
      opaque: true,
      pointer: pointerChoice.value as Pointer,
      onFrame: () => frames++,
    });
    moment = undefined;
    if (player.paused && time > 0) void returnTo(player, isEdit ? time : Math.max(player.time, 1));
    failure.hidden = true;
    return player.warnings;
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return undefined;
    failure.hidden = error instanceof SceneError;
    failure.textContent = error instanceof Error ? error.message : String(error);
    return error instanceof SceneError ? error.diagnostics : [];
  } finally {
    showState();
  }
}

export function addControls(): void {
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
  find("restart", HTMLElement).onclick = () => {
    moment = undefined;
    player?.seek(0);
  };
  let since = performance.now();
  setInterval(() => {
    const now = performance.now();
    find("rate", HTMLElement).textContent = ((1000 * frames) / (now - since)).toFixed(0);
    [frames, since] = [0, now];
    showState();
  }, 500);
}
