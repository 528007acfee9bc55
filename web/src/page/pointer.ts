// Lets the pointer act on a scene as a field or an emitter.

import { loadParts, partsFor } from "../engine/modules.js";
import type { Pointer } from "../types.js";
import type { Vec2 } from "../world/types.js";
import type { Force, Playback } from "./playback.js";

const forceKinds: readonly string[] = ["none", "attract", "repel", "swirl"];
const events = ["pointermove", "pointerdown", "pointerout"] as const;
const listenerOptions = { capture: true, passive: true };

export function checkPointer(pointer: string): void {
  if (forceKinds.includes(pointer) || /^(emit$|burst$|field:.)/.test(pointer)) return;
  throw new TypeError(
    `mote: pointer must be ${forceKinds.join(", ")}, emit, burst or field:NAME, not "${pointer}"`,
  );
}

/** Loads the part of the engine that this kind of pointer needs, if any. */
export function loadPointer(pointer: string): Promise<void> {
  return loadParts(forceKinds.indexOf(pointer) > 0 ? partsFor(["fields"]) : 0);
}

export interface PointerTarget {
  /** The event's position in the scene, or undefined if it is not over the canvas. */
  toScene(event: PointerEvent): Vec2 | undefined;
  burst(at: Vec2): void;
  /** Restarts the frame loop, since the scene may have something new to show. */
  updateClock(): void;
}

/** Listens on the document, so that a canvas behind the page's content gets pointer events too. */
export class PointerControl {
  readonly #pointer: Pointer;
  readonly #playback: Playback;
  readonly #target: PointerTarget;
  readonly #field: number;
  #inside = false;
  #loaded = false;

  constructor(pointer: Pointer, playback: Playback, target: PointerTarget) {
    this.#pointer = pointer;
    this.#playback = playback;
    this.#target = target;
    const name = /^field:(.*)/s.exec(pointer)?.[1];
    this.#field = name === undefined ? -1 : playback.findField(name);
    if (pointer === "none") return;
    loadPointer(pointer).then(() => (this.#loaded = true), reportError);
    for (const type of events) document.addEventListener(type, this.#listener, listenerOptions);
  }

  destroy(): void {
    for (const type of events) document.removeEventListener(type, this.#listener, listenerOptions);
  }

  /** Removes the pointer's influence from the scene. */
  release(): void {
    this.#moveTo(undefined);
    if (this.#pointer === "emit") this.#playback.moveTo(undefined, true);
  }

  readonly #listener = (event: PointerEvent) => {
    if (!event.isPrimary || !this.#loaded) return;
    // With no related target, the mouse has left the window or the finger has been lifted.
    const gone = event.type === "pointerout" && !event.relatedTarget;
    const position = gone ? undefined : this.#target.toScene(event);
    if (this.#pointer !== "burst") this.#moveTo(position);
    else if (position && event.type === "pointerdown" && event.button === 0)
      this.#target.burst(position);
  };

  #moveTo(position: Vec2 | undefined): void {
    const wasInside = this.#inside;
    const inside = (this.#inside = position !== undefined);
    if (!inside && !wasInside) return;
    if (this.#field >= 0) {
      this.#playback.pinField(this.#field, position);
    } else if (this.#pointer !== "emit") {
      this.#playback.setForce(this.#pointer as Force, position);
    } else if (inside) {
      this.#playback.moveTo(position, !wasInside);
      this.#target.updateClock();
    }
  }
}
