// Keyboard access: a pointer moved by the arrow keys, and a gallery that is a single tab stop.

const directions: Partial<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The arrow keys move a crosshair, which acts as the canvas's pointer. Enter or Space clicks. */
export function addKeyboardPointer(canvas: HTMLElement, crosshair: HTMLElement): void {
  const step = 0.04;
  let [x, y] = [0.5, 0.5]; // fractions of the canvas
  const send = (type: string) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const position = { clientX: left + x * width, clientY: top + y * height };
    canvas.dispatchEvent(new PointerEvent(type, { ...position, isPrimary: true }));
  };
  canvas.addEventListener("keydown", (event) => {
    const direction = directions[event.key];
    const presses = event.key === "Enter" || event.key === " ";
    if ((!direction && !presses) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const moved = (fraction: number, by = 0) =>
      Math.min(Math.max(fraction + by * step, 0.02), 0.98);
    [x, y] = [moved(x, direction?.[0]), moved(y, direction?.[1])];
    Object.assign(crosshair.style, { left: `${100 * x}%`, top: `${100 * y}%` });
    crosshair.hidden = false;
    send(presses ? "pointerdown" : "pointermove");
  });
  canvas.addEventListener("blur", () => {
    if (!crosshair.hidden) send("pointerout");
    crosshair.hidden = true;
  });
}

/** The arrow keys move the focus along these elements. */
export function addRovingFocus(items: readonly HTMLElement[]): void {
  items.forEach((item, i) =>
    item.addEventListener("keydown", (event) => {
      const [across, down] = directions[event.key] ?? [];
      if (across === undefined || down === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      items[i + across + down]?.focus();
    }),
  );
}
