// The pointer as a field or an emitter.

import type { Engine } from "./engine.js";
import type { Place } from "./layout.js";
import type { Pointer } from "./types.js";

const pulls: readonly string[] = ["none", "attract", "repel", "swirl"];
const events = ["pointermove", "pointerdown", "pointerout"] as const;
const listening = { capture: true, passive: true };

export function checkPointer(pointer: string): void {
  if (pulls.includes(pointer) || /^(emit$|burst$|field:.)/.test(pointer)) return;
  throw new TypeError(
    `mote: pointer must be ${pulls.join(", ")}, emit, burst or field:NAME, not "${pointer}"`,
  );
}

export interface PointerTarget {
  /** Undefined if the event is not over the canvas. */
  locate(event: PointerEvent): Place | undefined;
  burst(at: Place): void;
  /** The scene may have something new to show. */
  wake(): void;
}

/** It listens on the document, so that a canvas behind the page's content hears the pointer too. */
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
    for (const type of events) document.addEventListener(type, this.#listener, listening);
  }

  destroy(): void {
    for (const type of events) document.removeEventListener(type, this.#listener, listening);
  }

  /** Takes back what it has done to the scene. */
  letGo(): void {
    this.#moveTo(undefined);
    if (this.#pointer === "emit") this.#engine.wasm.carry(false, 0, 0, true);
  }

  readonly #listener = (event: PointerEvent) => {
    if (!event.isPrimary) return;
    // With nothing to go to, the mouse has left the window or the finger has been lifted.
    const gone = event.type === "pointerout" && !event.relatedTarget;
    const place = gone ? undefined : this.#target.locate(event);
    if (this.#pointer !== "burst") this.#moveTo(place);
    else if (place && event.type === "pointerdown" && event.button === 0) this.#target.burst(place);
  };

  #moveTo(place: Place | undefined): void {
    const wasInside = this.#inside;
    const inside = (this.#inside = place !== undefined);
    if (!inside && !wasInside) return;
    const { x, y } = place ?? { x: 0, y: 0 };
    const { wasm } = this.#engine;
    if (this.#field >= 0) {
      wasm.holdField(this.#field, inside, x, y);
    } else if (this.#pointer !== "emit") {
      wasm.pull(inside ? pulls.indexOf(this.#pointer) : 0, x, y);
    } else if (inside) {
      wasm.carry(true, x, y, !wasInside);
      this.#target.wake();
    }
  }
}
