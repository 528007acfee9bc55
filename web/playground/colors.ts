const parser = document.createElement("canvas").getContext("2d");

/** A colour of a scene as `#rrggbb`, which is all that an `<input>` takes; or undefined. */
export function opaqueHex(color: string): string | undefined {
  if (!parser || !/^#?\w+$/.test(color) || !CSS.supports("color", color)) return undefined;
  parser.fillStyle = "#000";
  parser.fillStyle = color.replace(/^(#\w{6})\w\w$|^(#\w{3})\w$/, "$1$2");
  return parser.fillStyle.startsWith("#") ? parser.fillStyle : "#000000";
}

/** The colour `hex`, with the alpha of the one that it replaces. */
export function withAlphaOf(before: string, hex: string): string {
  const [, long, short = ""] = /^#\w{6}(\w\w)$|^#\w{3}(\w)$/.exec(before) ?? [];
  return hex + (long ?? short + short);
}
