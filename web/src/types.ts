/**
 * A scene file's URL, the name of a built-in scene (a word with no dot or slash), or a scene's
 * text. The files that the text names are relative to `url`, or else to the page.
 */
export type Scene = string | URL | { readonly text: string; readonly url?: string | URL };

/** How the scene's canvas is scaled to the element, as in CSS's `object-fit`. */
export type Fit = "contain" | "cover" | "none";

/**
 * What the pointer does while it is over the canvas, whatever lies on top.
 *
 * - `attract`, `repel`, `swirl`: it is a field.
 * - `field:NAME`: the scene's own field of that name follows it.
 * - `emit`: the scene follows it.
 * - `burst`: a press is a {@link Player.burst}.
 */
export type Pointer = "none" | "attract" | "repel" | "swirl" | "emit" | "burst" | `field:${string}`;

/** A place in the scene, or in the window, such as a mouse event. */
export type Point =
  | { readonly x: number; readonly y: number }
  | { readonly clientX: number; readonly clientY: number };

export interface SceneOptions {
  /** Starts the scene again whenever it has finished. */
  readonly loop?: boolean;
  /** Leaves out the scene's own births, so that it waits for {@link Player.burst}. */
  readonly idle?: boolean;
  /** A whole number from 0, in place of the scene's. Equal seeds play alike. */
  readonly seed?: number;
}

export interface MountOptions extends SceneOptions {
  /** True by default. If the user prefers reduced motion, a still picture is shown instead. */
  readonly autoplay?: boolean;
  /** `contain` by default. */
  readonly fit?: Fit;
  /** Draws the scene's background. By default the page shows through. */
  readonly opaque?: boolean;
  /** `none` by default. */
  readonly pointer?: Pointer;
  /** Aborting it gives up the loading, or destroys the player. */
  readonly signal?: AbortSignal;
  /** Is called after each picture, while the canvas can still be read. */
  readonly onFrame?: (player: Player) => void;
}

export interface BurstOptions {
  /** By default, every emitter that has a `burst`, or else every one that has a `rate`. */
  readonly emitter?: string;
  /** For each emitter. By default its `burst`, or a quarter of a second of its `rate`. */
  readonly count?: number;
}

/** A fault in a scene, or a warning about it. */
export interface Diagnostic {
  readonly severity: "error" | "warning";
  /** From 1, or 0 if it has no place in the text. */
  readonly line: number;
  /** From 1, in characters. */
  readonly column: number;
  /** Such as `emitter.sparks.rate`. It may be empty. */
  readonly key: string;
  readonly cause: string;
  /** All of that in one line, as `mote check` prints it. */
  readonly message: string;
}

/** A scene on a canvas. Once it is destroyed, `load` rejects and the other methods do nothing. */
export interface Player {
  fit: Fit;
  opaque: boolean;
  pointer: Pointer;
  /** By `pause()`, `autoplay: false` or reduced motion. Resting out of sight does not count. */
  readonly paused: boolean;
  /** The seconds that the scene has run. */
  readonly time: number;
  /** How many are alive. */
  readonly particles: number;
  readonly warnings: readonly Diagnostic[];

  /** Plays, even if the user prefers reduced motion: call it when they ask. */
  play(): void;
  pause(): void;
  /** Runs the scene to this time and draws it. To go back, it starts afresh. */
  seek(time: number): void;
  /** Gives birth to particles at a point, by default the origin. It does nothing while paused. */
  burst(at?: Point, options?: BurstOptions): void;
  /** Replaces the scene. If it rejects, the present one goes on. A later call aborts it. */
  load(scene: Scene, options?: SceneOptions): Promise<void>;
  /** A digest of the whole state, as `mote simulate --stats` prints it. */
  hash(): string;
  /** Frees everything, and leaves the canvas blank and as it was found. */
  destroy(): void;
}
