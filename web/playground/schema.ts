// The keys of a scene, from its JSON Schema.

import root from "built:schema";

export interface Schema {
  readonly $ref?: string;
  readonly description?: string;
  readonly type?: string;
  readonly default?: unknown;
  readonly enum?: readonly string[];
  readonly examples?: readonly string[];
  readonly pattern?: string;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly definitions?: Readonly<Record<string, Schema>>;
  readonly items?: Schema | readonly Schema[];
  readonly anyOf?: readonly Schema[];
  readonly allOf?: readonly Schema[];
}

/** A schema, and all that its value or the items of its lists may be. */
function forms(schema: Schema | undefined): Schema[] {
  if (!schema) return [];
  const named = root.definitions?.[schema.$ref?.split("/").pop() ?? ""];
  return [schema, ...[named, schema.anyOf, schema.allOf, schema.items].flat().flatMap(forms)];
}

/** A path has the names of tables and keys, without the numbers of list items. */
export function keyAt(path: readonly string[]): Schema | undefined {
  return path.reduce<Schema | undefined>((table, name) => keysOf(table).get(name), root);
}

export function keysOf(table: Schema | undefined): Map<string, Schema> {
  return new Map(forms(table).flatMap(({ properties = {} }) => Object.entries(properties)));
}

/** The words that a key's value may be, as they are written. */
export function choicesOf(key: Schema | undefined): string[] {
  const words = forms(key).flatMap<string | boolean>((form) =>
    form.type === "boolean" ? [true, false] : [...(form.enum ?? []), ...(form.examples ?? [])],
  );
  return [...new Set(words.map((word) => JSON.stringify(word)))];
}

export const takesColor = (key?: Schema) => forms(key).some((form) => form.pattern?.includes("#"));

export const takesParameter = (key?: Schema) =>
  forms(key).some((form) => form.$ref?.endsWith("/parameter"));

/** Every table's header, such as `[[emitter.spawn]]`, with its schema. */
export function tableHeaders(table: Schema = root, path: string[] = []): [string, Schema][] {
  return [...keysOf(table)].flatMap(([name, key]): [string, Schema][] => {
    if (!forms(key).some(({ type }) => type === "object")) return [];
    const header = `[${[...path, name].join(".")}]`;
    const isList = forms(key).some(({ type }) => type === "array");
    return [[isList ? `[${header}]` : header, key], ...tableHeaders(key, [...path, name])];
  });
}

export function helpFor(key: Schema): string {
  const preset = key.default === undefined ? "" : ` Default: ${JSON.stringify(key.default)}`;
  return (key.description ?? "") + preset;
}
