/** The number of letters to insert, delete or replace. */
function distance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, j) => j);
  for (const letter of from) {
    let [left, diagonal] = [Infinity, Infinity];
    row = row.map((above, j) => {
      left = Math.min(left + 1, above + 1, diagonal + Number(letter !== to[j - 1]));
      diagonal = above;
      return left;
    });
  }
  return row[to.length] ?? 0;
}

/** The end of a message about an unknown name. It is empty unless one of `names` is close. */
export function suggestion(name: string, names: readonly string[]): string {
  let [best, least] = ["", Math.min(3, name.length)];
  for (const other of names) {
    const edits = distance(name.toLowerCase(), other.toLowerCase());
    if (edits < least) [best, least] = [other, edits];
  }
  return best && `; did you mean "${best}"?`;
}
