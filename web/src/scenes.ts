import built from "built:scenes";

export interface BuiltInScene {
  /** One line. */
  readonly summary: string;
  /** The heading under which the gallery lists it, such as "Explosions". */
  readonly category: string;
  /** TOML. */
  readonly text: string;
}

/** The built-in scenes, in order of name. */
export const scenes: Readonly<Record<string, BuiltInScene>> = built;
