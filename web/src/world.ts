// mote-particles/world: the whole simulation, with no canvas. It runs in workers and Node.js too.

import type { Scene } from "./types.js";
import type { Effect } from "./world/effect.js";
import { load } from "./world/load.js";

export { SceneError } from "./scene-error.js";
export type { Diagnostic, ParamValue, Scene } from "./types.js";
export type { Effect, EffectCanvas } from "./world/effect.js";
export type { Instance } from "./world/instance.js";
export type { Collider, Field } from "./world/level.js";
export type * from "./world/types.js";
export type { Color } from "./world/values.js";
export { type Checkpoint, World } from "./world/world.js";

/**
 * Loads an effect, and the parts of the engine that it needs. Rejects with a {@link SceneError} if
 * it cannot be fetched or is invalid.
 */
export function loadEffect(
  scene: Scene,
  options: { readonly signal?: AbortSignal } = {},
): Promise<Effect> {
  return load(scene, "game", (effect) => effect, options.signal);
}
