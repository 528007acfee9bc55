// Importing this module defines <mote-scene>. Where there is no DOM, it does nothing.

import { type CanvasPlayer, mount } from "./page/player.js";
import { messageOf } from "./scene-error.js";
import type { Fit, Player, Pointer } from "./types.js";

const css = `
:host { display: block }
:host([hidden]) { display: none }
canvas { display: block; width: 100%; height: 100% }`;

const reloading = ["src", "loop", "idle", "seed", "variant"];
const attributes = [...reloading, "fit", "pointer", "opaque", "paused"];
const flags = ["loop", "idle", "opaque", "paused"];
const defaults: Partial<Record<string, string>> = { fit: "contain", pointer: "none" };

let sheet: CSSStyleSheet | undefined;

/** A promise that is settled from outside. Its rejection need not be handled. */
class Deferred {
  settled = false;
  resolve!: (player: Player) => void;
  reject!: (error: unknown) => void;
  readonly promise = new Promise<Player>((resolve, reject) => {
    this.resolve = resolve;
    this.reject = reject;
  });

  constructor() {
    this.promise.catch(() => undefined);
  }
}

const Base = typeof HTMLElement === "undefined" ? (Object as never) : HTMLElement;

/**
 * `<mote-scene src="fireworks.toml">`. The attributes `fit`, `pointer`, `opaque`, `loop`, `idle`,
 * `seed` and `variant` are the options of `mount`, and `paused` pauses it. Each is a property too.
 * It fires `load` or `error` for each scene. Its children are shown only after an error.
 */
export class MoteSceneElement extends Base {
  static readonly observedAttributes: readonly string[] = attributes;

  declare src: string;
  declare variant: string;
  declare fit: Fit;
  declare pointer: Pointer;
  /** Null selects the scene's own. */
  declare seed: number | null;
  declare loop: boolean;
  declare idle: boolean;
  declare opaque: boolean;
  declare paused: boolean;

  static {
    for (const name of attributes) {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        get(this: HTMLElement) {
          const text = this.getAttribute(name);
          if (flags.includes(name)) return text !== null;
          return name === "seed"
            ? text === null
              ? text
              : Number(text)
            : (text ?? defaults[name] ?? "");
        },
        set(this: HTMLElement, value?: string | number | boolean | null) {
          // Frameworks pass "" for an attribute that has no value.
          if (flags.includes(name)) this.toggleAttribute(name, value === "" || Boolean(value));
          else if (value === null || value === undefined) this.removeAttribute(name);
          else this.setAttribute(name, String(value));
        },
      });
    }
  }

  readonly #root = this.attachShadow({ mode: "open" });
  #abortController: AbortController | undefined;
  #player: Player | undefined;
  #deferred = new Deferred();
  #restarting = false;

  constructor() {
    super();
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(css);
    this.#root.adoptedStyleSheets = [sheet];
  }

  /** Undefined until the scene has loaded. A new scene has a new player. */
  get player(): Player | undefined {
    return this.#player;
  }

  /** The player of the scene that `src` names, once that has loaded. */
  get ready(): Promise<Player> {
    return this.#deferred.promise;
  }

  connectedCallback(): void {
    // A value that the page assigned before this class was defined would shadow the accessor.
    for (const name of attributes.filter((own) => Object.hasOwn(this, own))) {
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#restart();
  }

  disconnectedCallback(): void {
    this.#stop();
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after || !this.isConnected) return;
    const player = this.#player as CanvasPlayer | undefined;
    try {
      if (!player || reloading.includes(name)) this.#restart();
      else if (name === "paused") player[this.paused ? "pause" : "autoplay"]();
      else Reflect.set(player, name, Reflect.get(this, name));
    } catch {
      this.#restart(); // which reports the wrong value by an event
    }
  }

  #stop(): void {
    this.#abortController?.abort();
    this.#abortController = this.#player = undefined;
    this.#root.replaceChildren();
    if (this.#deferred.settled) this.#deferred = new Deferred();
  }

  /** Loading is deferred, so that setting several attributes together loads the scene once. */
  #restart(): void {
    this.#stop();
    if (this.#restarting) return;
    this.#restarting = true;
    queueMicrotask(() => {
      this.#restarting = false;
      if (this.isConnected && this.src) void this.#start();
    });
  }

  async #start(): Promise<void> {
    const { signal } = (this.#abortController = new AbortController());
    const canvas = document.createElement("canvas");
    canvas.ariaHidden = "true";
    this.#root.replaceChildren(canvas);
    const { fit, pointer, opaque, loop, idle, variant, seed } = this;
    const deferred = this.#deferred;
    try {
      const player = await mount(canvas, this.src, {
        ...{ signal, fit, pointer, opaque, loop, idle, variant },
        autoplay: !this.paused,
        ...(seed === null ? {} : { seed }),
      });
      if (signal.aborted) return;
      deferred.settled = true;
      deferred.resolve((this.#player = player));
      this.dispatchEvent(new Event("load"));
    } catch (error) {
      if (signal.aborted) return;
      this.#root.replaceChildren(document.createElement("slot"));
      deferred.settled = true;
      deferred.reject(error);
      const event = new ErrorEvent("error", { error, message: messageOf(error), cancelable: true });
      if (this.dispatchEvent(event)) console.error(error);
    }
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "mote-scene": MoteSceneElement;
  }
}

if (typeof customElements !== "undefined" && !customElements.get("mote-scene")) {
  customElements.define("mote-scene", MoteSceneElement);
}
