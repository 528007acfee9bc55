// The modules that scripts/build.ts makes from the compiled parts.

declare module "built:scenes" {
  const scenes: Record<string, { summary: string; text: string }>;
  export default scenes;
}

declare module "built:stencils" {
  const stencils: { text: string; size: number; width: number; base64: string }[];
  export default stencils;
}

declare module "built:extras" {
  const base64: string;
  export default base64;
}

declare module "built:wasm" {
  const base64: string;
  export default base64;
}
