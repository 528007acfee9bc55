// Colours and parameters, between their forms in JavaScript and in C.

import type { Engine } from "../engine/engine.js";
import { double, float, int, Struct, uint } from "../engine/struct.js";
import { suggestion } from "../suggest.js";
import type { ParamValue } from "../types.js";
import type { Effect } from "./effect.js";

/** As a scene file writes it, or a number 0xRRGGBB. */
export type Color = string | number;

/** @internal */
export const paramStruct = new Struct({
  name: uint,
  number: double,
  x: float,
  y: float,
  color: uint,
  type: int,
});

/** @internal */
export type Param = ReturnType<typeof paramStruct.read>;

/** In the order of mote_param_type. */
const paramTypes = ["number", "string", "object"];
const paramTypeNames = ["a number", "a colour", "a pair"];

const hex = (number: number, digits: number) => number.toString(16).padStart(digits, "0");

/** @internal */
export function colorText(color: number): string {
  return `#${[0, 8, 16, 24].map((shift) => hex((color >>> shift) & 255, 2)).join("")}`;
}

/** @internal Returns a mote_color. It leaves temporaries on the heap. */
export function parseColor({ wasm, heap }: Engine, color: Color): number {
  const text = typeof color === "number" ? `#${hex(color, 6)}` : color;
  const at = heap.temporary(4);
  if (wasm.web_parse_color(heap.copy(text), at)) return heap.ints(at, 1)[0] ?? 0;
  throw new RangeError(`mote: "${color}" is not a colour; write a name, "#rrggbb" or "#rrggbbaa"`);
}

/** @internal */
export function paramValue({ type, number, color, x, y }: Param): ParamValue {
  return [number, colorText(color), { x, y }][type] ?? number;
}

/** @internal Throws unless the effect has such a parameter. It leaves temporaries on the heap. */
export function toParam(engine: Engine, effect: Effect, name: string, value: ParamValue): Param {
  if (!Object.hasOwn(effect.params, name)) {
    const hint = suggestion(name, Object.keys(effect.params));
    throw new RangeError(`mote: there is no parameter named "${name}"${hint}`);
  }
  const type = paramTypes.indexOf(typeof effect.params[name]);
  if (typeof value !== paramTypes[type]) {
    throw new RangeError(`mote: ${name} must be ${paramTypeNames[type] ?? ""}`);
  }
  const isColor = typeof value === "string";
  const { x, y } = typeof value === "object" ? value : { x: isColor ? 0 : value, y: 0 };
  if (![x, y].every((number) => Number.isFinite(number) && Math.abs(number) <= 1e9)) {
    throw new RangeError(`mote: the numbers of ${name} must be from -1e9 to 1e9`);
  }
  const color = isColor ? parseColor(engine, value) : 0;
  return { name: engine.heap.copy(name), type, number: x, x, y, color };
}

/** @internal */
export function checkVariant(effect: Effect, name: string): void {
  if (name === "" || effect.variants.includes(name)) return;
  const hint = suggestion(name, effect.variants);
  throw new RangeError(`mote: the scene has no variant named "${name}"${hint}`);
}

/** @internal */
export function checkSeed(seed = 0): void {
  if (Number.isSafeInteger(seed) && seed >= 0) return;
  throw new RangeError(`mote: a seed must be a whole number from 0, not ${seed}`);
}
