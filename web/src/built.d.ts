// The modules that scripts/build.ts makes from the compiled parts.

declare module "built:scenes" {
  const scenes: Record<string, { summary: string; category: string; text: string }>;
  export default scenes;
}

declare module "built:effects" {
  /** For each built-in effect, the parts that it needs and its compiled bytes in base64. */
  const effects: Record<string, readonly [number, () => Promise<{ default: string }>]>;
  export default effects;
}

declare module "built:stencils" {
  const stencils: { text: string; size: number; width: number; base64: string }[];
  export default stencils;
}

declare module "built:parts" {
  /** The engine's parts, the core first. Each is a file, and a script that has it in base64. */
  export const files: readonly (readonly [() => URL, () => Promise<{ default: string }>])[];
  /** For each use of scripts/split/uses.ts, the parts that it needs. */
  export const uses: Readonly<Record<string, number>>;
}
