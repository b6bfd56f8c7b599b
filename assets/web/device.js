// Evens out what hands and phones do: double presses, held keys, and keyboards on the screen.

const ECHO_MS = 300;
const ECHO_PIXELS = { mouse: 6, touch: 24 };

/** The second half of a double press must not land on whatever the first has uncovered. */
function ignoreEchoes() {
  /** @type {{at: number, x: number, y: number, target?: Element}} */
  let last = { at: -Infinity, x: 0, y: 0 };
  let isEcho = false;
  const swallow = (/** @type {Event} */ event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  const onPress = (/** @type {PointerEvent} */ event) => {
    const reach = event.pointerType === "touch" ? ECHO_PIXELS.touch : ECHO_PIXELS.mouse;
    const distance = Math.hypot(event.clientX - last.x, event.clientY - last.y);
    // On one and the same control, a mouse's click says itself whether it is a second one.
    const isCounted = event.pointerType === "mouse" && event.target === last.target;
    isEcho = !isCounted && event.timeStamp - last.at < ECHO_MS && distance <= reach;
    if (isEcho) swallow(event);
  };
  const onClick = (/** @type {MouseEvent} */ event) => {
    if (!event.detail || !(event.target instanceof Element)) return;
    const isRepeat = event.detail > 1 && (last.target || event.target.closest(".cells"));
    last = { at: -Infinity, x: 0, y: 0, target: isRepeat ? last.target : undefined };
    if (isEcho || isRepeat) swallow(event);
    else if (event.target.closest(".button") || event.target instanceof HTMLDialogElement) {
      last = { at: event.timeStamp, x: event.clientX, y: event.clientY, target: event.target };
    }
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.repeat && event.key === "Enter") swallow(event);
  };
  addEventListener("pointerdown", onPress, true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}

/** A browser makes no click of a tap while another finger, such as a resting thumb, is down. */
function allowRestingFingers() {
  /** @type {Map<number, PointerEvent>} */
  const taps = new Map();
  addEventListener("pointerdown", (event) => {
    if (event.pointerType === "touch" && !event.isPrimary) taps.set(event.pointerId, event);
  });
  addEventListener("pointercancel", (event) => taps.delete(event.pointerId));
  addEventListener("pointerup", (up) => {
    const down = taps.get(up.pointerId);
    taps.delete(up.pointerId);
    const distance = down ? Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) : 99;
    const control = up.target instanceof Element && up.target.closest(".button, a, label");
    if (distance < ECHO_PIXELS.touch && control instanceof HTMLElement) control.click();
  });
}

/** Tells the style sheet what a keyboard leaves visible, and whether the page is zoomed. */
function followViewport() {
  const [viewport, root] = [visualViewport, document.documentElement];
  if (!viewport) return;
  const follow = () => {
    const isZoomed = viewport.scale > 1.05;
    root.classList.toggle("zoomed", isZoomed);
    root.style.setProperty("--visible-height", isZoomed ? "" : `${viewport.height}px`);
    root.style.setProperty("--visible-top", isZoomed ? "" : `${viewport.offsetTop}px`);
  };
  viewport.addEventListener("resize", follow);
  viewport.addEventListener("scroll", follow);
  follow();
}

export function adaptToDevice() {
  ignoreEchoes();
  allowRestingFingers();
  followViewport();
}
