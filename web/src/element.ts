// Importing this module defines <mote-scene>. Where there is no DOM, it does nothing.

import { mount } from "./player.js";
import { messageOf } from "./scene-error.js";
import type { Fit, Player, Pointer } from "./types.js";

const css = `
:host { display: block }
:host([hidden]) { display: none }
canvas { display: block; width: 100%; height: 100% }`;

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
 * `seed` and `variant` are the options of `mount`, and `paused` pauses it. It fires `load` or
 * `error` for each scene. Its children are shown only after an error.
 */
export class MoteSceneElement extends Base {
  static readonly observedAttributes: readonly string[] = [
    ...["src", "loop", "idle", "seed", "variant"],
    ...["fit", "pointer", "opaque", "paused"],
  ];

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

  get src(): string {
    return this.getAttribute("src") ?? "";
  }

  set src(src: string) {
    this.setAttribute("src", src);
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
    if (Object.hasOwn(this, "src")) {
      const { src } = this;
      Reflect.deleteProperty(this, "src");
      this.src = src;
    }
    this.#restart();
  }

  disconnectedCallback(): void {
    this.#stop();
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after || !this.isConnected) return;
    const player = this.#player;
    if (player && name === "fit") player.fit = this.#fit;
    else if (player && name === "pointer") player.pointer = this.#pointer;
    else if (player && name === "opaque") player.opaque = after !== null;
    else if (player && name === "paused") player[after === null ? "play" : "pause"]();
    else this.#restart();
  }

  get #fit(): Fit {
    return (this.getAttribute("fit") ?? "contain") as Fit;
  }

  get #pointer(): Pointer {
    return (this.getAttribute("pointer") ?? "none") as Pointer;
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
    const seed = this.getAttribute("seed");
    const deferred = this.#deferred;
    try {
      const player = await mount(canvas, this.src, {
        signal,
        fit: this.#fit,
        pointer: this.#pointer,
        opaque: this.hasAttribute("opaque"),
        loop: this.hasAttribute("loop"),
        idle: this.hasAttribute("idle"),
        variant: this.getAttribute("variant") ?? "",
        autoplay: !this.hasAttribute("paused"),
        ...(seed === null ? {} : { seed: Number(seed) }),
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
