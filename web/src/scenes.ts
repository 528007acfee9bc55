import built from "built:scenes";

export interface BuiltInScene {
  /** One line. */
  readonly summary: string;
  /** TOML. */
  readonly text: string;
}

/** The built-in scenes, in order of name. */
export const scenes: Readonly<Record<string, BuiltInScene>> = built;
