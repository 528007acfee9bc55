export function row(title: string, value: number, rest: string): void {
  console.log(`${title.padEnd(52)}${value.toFixed(2).padStart(10)} ${rest}`);
}

/** A target that is missed fails the run. */
export function target(title: string, value: number, relation: "<=" | ">=", limit: number): void {
  const holds = relation === "<=" ? value <= limit : value >= limit;
  row(title, value, `  ${relation} ${String(limit).padEnd(6)}${holds ? "ok" : "MISSED"}`);
  if (!holds) process.exitCode = 1;
}
