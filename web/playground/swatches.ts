// A colour picker before each colour in the editor.

import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { opaqueHex, withAlphaOf } from "./colors.js";
import { make } from "./dom.js";
import { outline } from "./outline.js";
import { keyAt, takesColor } from "./schema.js";

class Swatch extends WidgetType {
  constructor(private readonly hex: string) {
    super();
  }

  override eq(other: Swatch): boolean {
    return other.hex === this.hex;
  }

  override toDOM(view: EditorView): HTMLElement {
    const picker = make("input", { type: "color", className: "swatch", value: this.hex });
    Object.assign(picker, { tabIndex: -1, ariaLabel: "Colour" });
    picker.oninput = () => {
      const from = view.posAtDOM(picker) + 1;
      const before = /^#?\w+/.exec(view.state.sliceDoc(from, from + 32))?.[0] ?? "";
      const insert = withAlphaOf(before, picker.value);
      view.dispatch({ changes: { from, to: from + before.length, insert } });
    };
    return picker;
  }

  /** A new element would close the open picker. */
  override updateDOM(picker: HTMLInputElement): boolean {
    picker.value = this.hex;
    return true;
  }
}

export const swatches = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(
    outline(doc.toString()).strings.flatMap(({ from, to, path }) => {
      const hex = opaqueHex(doc.sliceString(from + 1, to - 1));
      if (!hex) return [];
      const mayBeColor = /^(params|variant)$/.test(path[0] ?? "") || takesColor(keyAt(path));
      return mayBeColor ? Decoration.widget({ widget: new Swatch(hex) }).range(from) : [];
    }),
  ),
);
