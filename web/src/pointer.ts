// Lets the pointer act on a scene as a field or an emitter.

import type { Engine } from "./engine.js";
import type { Position } from "./layout.js";
import type { Pointer } from "./types.js";

const forceKinds: readonly string[] = ["none", "attract", "repel", "swirl"];
const events = ["pointermove", "pointerdown", "pointerout"] as const;
const listenerOptions = { capture: true, passive: true };

export function checkPointer(pointer: string): void {
  if (forceKinds.includes(pointer) || /^(emit$|burst$|field:.)/.test(pointer)) return;
  throw new TypeError(
    `mote: pointer must be ${forceKinds.join(", ")}, emit, burst or field:NAME, not "${pointer}"`,
  );
}

export interface PointerTarget {
  /** The event's position in the scene, or undefined if it is not over the canvas. */
  toScene(event: PointerEvent): Position | undefined;
  burst(at: Position): void;
  /** Restarts the frame loop, since the scene may have something new to show. */
  updateClock(): void;
}

/** Listens on the document, so that a canvas behind the page's content gets pointer events too. */
export class PointerControl {
  readonly #pointer: Pointer;
  readonly #engine: Engine;
  readonly #target: PointerTarget;
  readonly #field: number;
  #inside = false;

  constructor(pointer: Pointer, engine: Engine, target: PointerTarget) {
    this.#pointer = pointer;
    this.#engine = engine;
    this.#target = target;
    const name = /^field:(.*)/s.exec(pointer)?.[1];
    this.#field = name === undefined ? -1 : engine.findField(name);
    if (name !== undefined && this.#field < 0) {
      throw new RangeError(`mote: the scene has no field named "${name}"`);
    }
    if (pointer === "none") return;
    for (const type of events) document.addEventListener(type, this.#listener, listenerOptions);
  }

  destroy(): void {
    for (const type of events) document.removeEventListener(type, this.#listener, listenerOptions);
  }

  /** Removes the pointer's influence from the scene. */
  release(): void {
    this.#moveTo(undefined);
    if (this.#pointer === "emit") this.#engine.wasm.moveTo(false, 0, 0, true);
  }

  readonly #listener = (event: PointerEvent) => {
    if (!event.isPrimary) return;
    // With no related target, the mouse has left the window or the finger has been lifted.
    const gone = event.type === "pointerout" && !event.relatedTarget;
    const position = gone ? undefined : this.#target.toScene(event);
    if (this.#pointer !== "burst") this.#moveTo(position);
    else if (position && event.type === "pointerdown" && event.button === 0)
      this.#target.burst(position);
  };

  #moveTo(position: Position | undefined): void {
    const wasInside = this.#inside;
    const inside = (this.#inside = position !== undefined);
    if (!inside && !wasInside) return;
    const { x, y } = position ?? { x: 0, y: 0 };
    const { wasm } = this.#engine;
    if (this.#field >= 0) {
      wasm.pinField(this.#field, inside, x, y);
    } else if (this.#pointer !== "emit") {
      wasm.setPointerForce(inside ? forceKinds.indexOf(this.#pointer) : 0, x, y);
    } else if (inside) {
      wasm.moveTo(true, x, y, !wasInside);
      this.#target.updateClock();
    }
  }
}
