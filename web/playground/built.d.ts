// The modules that scripts/site.ts makes.

declare module "built:schema" {
  /** docs/scene.schema.json */
  const schema: import("./schema.js").Schema;
  export default schema;
}
