/**
 * The URL of a scene file or of a compiled `.motefx`, the name of a built-in scene (a word with no
 * dot or slash), a file's bytes, or a scene's text. The files that the text names are relative to
 * `url`, or else to the page.
 */
export type Scene =
  | string
  | URL
  | Uint8Array
  | {
      readonly text: string;
      readonly url?: string | URL;
      /** Files that need no fetching, by the names that the text gives them. */
      readonly files?: Readonly<Record<string, Uint8Array>>;
    };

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

/**
 * A position in the scene, or one in the window, such as that of a mouse event. An event of the
 * keyboard, or a click that was made by it, stands for the middle of its target.
 */
export type Point =
  | { readonly x: number; readonly y: number }
  | { readonly clientX: number; readonly clientY: number }
  | { readonly type: string; readonly target: unknown };

/** A number, a colour as a scene file writes it, or a pair. */
export type ParamValue = number | string | { readonly x: number; readonly y: number };

export interface SceneOptions {
  /** Starts the scene again whenever it has finished. */
  readonly loop?: boolean;
  /** Turns off the scene's own spawning, so that it waits for {@link Player.burst}. */
  readonly idle?: boolean;
  /** A non-negative integer that replaces the scene's seed. Equal seeds play identically. */
  readonly seed?: number;
  /** The name of one of the scene's variants. */
  readonly variant?: string;
  /** Values for the scene's parameters. They override the variant's. */
  readonly params?: Readonly<Record<string, ParamValue>>;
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
  /** Aborting it cancels the loading, or destroys the player. */
  readonly signal?: AbortSignal;
  /** Called after each picture, while the canvas can still be read. */
  readonly onFrame?: (player: Player) => void;
}

export interface BurstOptions {
  /** By default, every emitter that has a `burst`, or else every one that has a `rate`. */
  readonly emitter?: string;
  /** For each emitter. By default its `burst`, or a quarter of a second of its `rate`. */
  readonly count?: number;
}

/** An error or a warning about a scene. */
export interface Diagnostic {
  readonly severity: "error" | "warning";
  /** Counted from 1, or 0 if it has no position in the text. */
  readonly line: number;
  /** Counted from 1, in characters. */
  readonly column: number;
  /** Such as `emitter.sparks.rate`. It may be empty. */
  readonly key: string;
  readonly cause: string;
  /** The whole diagnostic in one line, as `mote check` prints it. */
  readonly message: string;
}

/** A scene on a canvas. Once it is destroyed, `load` rejects and the other methods do nothing. */
export interface Player {
  fit: Fit;
  opaque: boolean;
  pointer: Pointer;
  /** True after `pause()`, `autoplay: false` or reduced motion, but not while merely hidden. */
  readonly paused: boolean;
  /** The seconds that the scene has run. */
  readonly time: number;
  /** The number of live particles. */
  readonly particles: number;
  readonly warnings: readonly Diagnostic[];

  /** Plays, even if the user prefers reduced motion: call it only at their request. */
  play(): void;
  pause(): void;
  /** Advances the scene to this time, in seconds, and draws it. Seeking backward restarts it. */
  seek(time: number): void;
  /** Spawns particles at a point, by default the origin. It does nothing while paused. */
  burst(at?: Point, options?: BurstOptions): void;
  /**
   * Sets one of the scene's parameters from now on, also after it loops or restarts. Throws if
   * there is none of this name and type.
   */
  setParam(name: string, value: ParamValue): void;
  /** Switches to a variant, or with "" to the defaults. Throws if there is no such variant. */
  setVariant(name: string): void;
  /** Replaces the scene. If it rejects, the current scene keeps playing. A later call aborts it. */
  load(scene: Scene, options?: SceneOptions): Promise<void>;
  /** A digest of the whole state, as `mote simulate --stats` prints it. */
  hash(): string;
  /** Frees all resources, clears the canvas and restores its attributes and style. */
  destroy(): void;
}
