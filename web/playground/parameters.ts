// Sliders and colour pickers for a scene's `[params]`. They change the picture and the text alike.

import type { ParamValue } from "mote-particles";
import { opaqueHex, withAlphaOf } from "./colors.js";
import { find, make } from "./dom.js";
import { parametersIn } from "./outline.js";

/** Gets a parameter's new value, and that value in TOML. */
type Changed = (name: string, value: ParamValue, text: string) => void;

/** The least of 1, 2, 5, 10... that leaves room beyond this magnitude, as in `mote edit`. */
function reach(magnitude: number): number {
  const wanted = 1.5 * magnitude;
  const decade = 10 ** Math.floor(Math.log10(wanted));
  return [2, 5, 10].map((step) => step * decade).find((end) => end >= wanted && end > 0) ?? 1;
}

function slider(name: string, value: number, [min, max]: number[], moved: (to: number) => void) {
  const step = 10 ** Math.floor(Math.log10((max ?? 1) / 100));
  const input = make("input", { type: "range", ariaLabel: name });
  Object.assign(input, { min, max, step, value });
  const output = make("span", {}, String(value));
  input.oninput = () => {
    output.textContent = input.value;
    moved(input.valueAsNumber);
  };
  return make("div", {}, make("span", {}, name), input, output);
}

function controls(name: string, text: string, changed: Changed): HTMLElement[] {
  const color = text.slice(1, -1);
  const hex = /^["']/.test(text) ? opaqueHex(color) : undefined;
  if (hex) {
    const input = make("input", { type: "color", value: hex, ariaLabel: name });
    input.oninput = () => {
      const value = withAlphaOf(color, input.value);
      changed(name, value, `"${value}"`);
    };
    return [make("div", {}, make("span", {}, name), input)];
  }
  const numbers = text
    .replace(/[[\]_]/g, "")
    .split(",")
    .map(Number);
  const [x = NaN, y] = numbers;
  if (!numbers.every(Number.isFinite)) return [];
  const end = reach(Math.max(...numbers.map(Math.abs)));
  if (y === undefined) {
    return [slider(name, x, [x < 0 ? -end : 0, end], (to) => changed(name, to, String(to)))];
  }
  const pair = { x, y };
  const side = Math.max(end, x || y ? 0 : 500);
  return (["x", "y"] as const).map((axis) =>
    slider(`${name}.${axis}`, pair[axis], [-side, side], (to) => {
      pair[axis] = to;
      changed(name, pair, `[${pair.x}, ${pair.y}]`);
    }),
  );
}

/** `text` must be a valid scene. */
export function showParameters(text: string, changed: Changed): void {
  const rows = [...parametersIn(text)].flatMap(([name, { from, to }]) =>
    controls(name, text.slice(from, to), changed),
  );
  find("parameters", HTMLElement).replaceChildren(...rows);
}
