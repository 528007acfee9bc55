// Numbers in the notations of C, for glue/numbers.cpp.

/** The number that a text starts with, or nothing. */
export function leadingNumber(text: string): string {
  return /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/i.exec(text)?.[0] ?? "";
}

/** As by "%.12g". */
function general(number: number): string {
  if (!Number.isFinite(number)) return number < 0 ? "-inf" : "inf";
  const rounded = Number(number.toPrecision(12));
  const size = Math.abs(rounded);
  const plain = size === 0 || (size >= 1e-4 && size < 1e12);
  return plain ? String(rounded) : rounded.toExponential().replace(/(?<=e.)\d$/, "0$&");
}

export function formatNumber(format: string, number: number): string {
  return format
    .replace("%.12g", () => general(number))
    .replace(/%[0.]4X/, () => number.toString(16).toUpperCase().padStart(4, "0"));
}
