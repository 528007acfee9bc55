import type { Bytes } from "../bytes.js";
import type { Engine } from "../engine/engine.js";
import { bool, double, float, handle, int, Struct, uint } from "../engine/struct.js";
import { suggestion } from "../suggest.js";
import type { Diagnostic, ParamValue } from "../types.js";
import { colorText, paramStruct, paramValue } from "./values.js";

const infoStruct = new Struct({
  structSize: uint,
  seed: handle,
  stepRate: double,
  capacity: uint,
  duration: double,
  fade: double,
  width: int,
  height: int,
  background: uint,
  markers: bool,
  x: float,
  y: float,
  emitters: int,
  scale: double,
});

/** How an effect wants to be framed when it is shown by itself. */
export interface EffectCanvas {
  readonly width: number;
  readonly height: number;
  /** The position that is shown at its centre. */
  readonly center: { readonly x: number; readonly y: number };
  /** Its pixels for each unit of the world. */
  readonly scale: number;
  readonly duration: number;
  /** As `#rrggbbaa`. */
  readonly background: string;
}

/** What a scene describes. It is immutable, any world can play it, and it needs no freeing. */
export class Effect {
  readonly emitters: readonly string[];
  /** The parameters, with their defaults. */
  readonly params: Readonly<Record<string, ParamValue>>;
  readonly variants: readonly string[];
  readonly seed: number;
  /** The steps per second that the scene asks for. The world's own rate is the one that applies. */
  readonly stepRate: number;
  /** The most particles that one instance holds at once. */
  readonly capacity: number;
  readonly canvas: EffectCanvas;
  readonly warnings: readonly Diagnostic[];
  /** @internal The words of glue/uses.cpp. */
  readonly uses: readonly string[];
  /** @internal */
  readonly bytes: Bytes;

  /** @internal The bytes must be valid. */
  constructor(engine: Engine, bytes: Bytes, warnings: readonly Diagnostic[] = []) {
    const { wasm, heap } = engine;
    this.bytes = bytes;
    this.warnings = warnings;
    const at = this.loadInto(engine);
    const names = (nameAt: (effect: number, index: number) => number) => {
      const found = [];
      for (let name; (name = nameAt(at, found.length));) found.push(heap.cString(name));
      return found;
    };
    const info = infoStruct.from(heap, (to, size) => wasm.mote_effect_describe(at, to, size));
    const { width, height, x, y, scale, duration } = info;
    const background = colorText(info.background);
    this.canvas = { width, height, center: { x, y }, scale, duration, background };
    this.seed = Number(info.seed);
    this.stepRate = info.stepRate;
    this.capacity = info.capacity;
    this.emitters = names(wasm.mote_emitter_name);
    this.variants = names(wasm.mote_variant_name);
    const params: [string, ParamValue][] = [];
    for (const to = paramStruct.make(heap, {}); wasm.mote_effect_param(at, params.length, to);) {
      const param = paramStruct.read(heap, to);
      params.push([heap.cString(param.name), paramValue(param)]);
    }
    this.params = Object.fromEntries(params);
    this.uses = heap.cString(wasm.web_uses(at)).split(" ");
    wasm.mote_effect_destroy(at);
    heap.freeTemporaries();
  }

  /** @internal Returns a new mote_effect. */
  loadInto(engine: Engine): number {
    engine.link();
    return engine.call(() =>
      engine.wasm.web_load_trusted(engine.heap.copy(this.bytes), this.bytes.length),
    );
  }

  /** @internal Throws if there is no such emitter. */
  emitterIndex(emitter: string | number): number {
    const index = typeof emitter === "number" ? emitter : this.emitters.indexOf(emitter);
    if (this.emitters[index] !== undefined) return index;
    const hint = suggestion(String(emitter), this.emitters);
    throw new RangeError(`mote: the scene has no emitter named "${emitter}"${hint}`);
  }
}
