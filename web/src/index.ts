export { mount } from "./page/player.js";
export { SceneError } from "./scene-error.js";
export type {
  BurstOptions,
  Diagnostic,
  Fit,
  MountOptions,
  ParamValue,
  Player,
  Point,
  Pointer,
  Scene,
  SceneOptions,
} from "./types.js";
