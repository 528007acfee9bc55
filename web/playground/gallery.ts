// The built-in scenes, by category.

import { scenes } from "mote-particles/scenes";
import { find, make } from "./dom.js";
import { readDraft } from "./drafts.js";
import { addRovingFocus } from "./keyboard.js";

const gallery = find("gallery", HTMLElement);
const categoryChoice = find("category", HTMLSelectElement);
const links = new Map<string, HTMLAnchorElement>();

/** Not scrollIntoView(), which would also move where the Tab key starts. */
function scrollTo(element: Element, share: number): void {
  const [inner, outer] = [element.getBoundingClientRect(), gallery.getBoundingClientRect()];
  gallery.scrollBy(
    inner.left - outer.left - (outer.width - inner.width) * share,
    inner.top - outer.top - (outer.height - inner.height) * share,
  );
}

export function showGallery(): void {
  const all = Object.entries(scenes);
  for (const category of [...new Set(all.map(([, scene]) => scene.category))].sort()) {
    categoryChoice.append(make("option", {}, category));
    gallery.append(make("h2", {}, category));
    for (const [name, { summary }] of all.filter(([, scene]) => scene.category === category)) {
      const picture = make("img", { loading: "lazy", src: `gallery/${name}.png`, alt: "" });
      links.set(name, make("a", { href: `#scene=${name}`, title: summary }, picture, name));
      gallery.append(links.get(name) ?? "");
      markDraft(name);
    }
  }
  categoryChoice.onchange = () => {
    const heading = gallery.querySelectorAll("h2")[categoryChoice.selectedIndex];
    if (!heading) return;
    scrollTo(heading, 0);
    for (const link of links.values()) link.tabIndex = link === heading.nextSibling ? 0 : -1;
  };
  addRovingFocus([...links.values()]);
}

export function markDraft(name: string): void {
  links.get(name)?.classList.toggle("draft", readDraft(name) !== undefined);
}

export function markCurrent(name: string): void {
  const current = links.get(name);
  const [first] = links.values();
  for (const link of links.values()) {
    link.ariaCurrent = link === current ? "true" : null;
    link.tabIndex = link === (current ?? first) ? 0 : -1;
  }
  if (!current) return;
  categoryChoice.value = scenes[name]?.category ?? "";
  if (!gallery.contains(document.activeElement)) scrollTo(current, 0.5);
}
