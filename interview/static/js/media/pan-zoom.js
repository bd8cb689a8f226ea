// A picture in a box that scrolls: drag to pan; pinch, Ctrl+wheel or double-click to zoom.

const MAX_SCALE = 8;
const WHEEL_RATE = 0.005;

/**
 * @typedef {{x: number, y: number}} Point In the viewport.
 * @typedef {{scale: number, fit: number, zoomTo: (scale: number, around?: Point) => void}} PanZoom
 */

/**
 * @param {HTMLElement} box
 * @param {HTMLElement | SVGElement} picture Its only child.
 * @param {{width: number, height: number}} size The picture's, at scale 1.
 * @param {AbortSignal} signal
 * @returns {PanZoom}
 */
export function panZoom(box, picture, size, signal) {
  const view = {
    scale: 1,
    /** The scale at which all of it shows. */
    get fit() {
      return Math.min((box.offsetWidth - 2) / size.width, (box.offsetHeight - 2) / size.height);
    },
    /** The spot at `around`, by default the box's middle, stays where it is. @param {number} scale @param {Point} [around] */
    zoomTo(scale, around) {
      const frame = box.getBoundingClientRect();
      const { x, y } = around ?? { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
      const before = picture.getBoundingClientRect();
      view.scale = Math.max(Math.min(view.fit, 1), Math.min(scale, MAX_SCALE));
      picture.style.width = `${size.width * view.scale}px`;
      picture.style.height = `${size.height * view.scale}px`;
      const after = picture.getBoundingClientRect();
      const grown = after.width / before.width;
      box.scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
    },
  };

  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @param {Point} a @param {Point} b */
  const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) || 1;

  /** @param {PointerEvent} event */
  const press = ({ pointerId, button, target, x, y }) => {
    if (button || target === box) return; // The box's own scrollbars need no help.
    pointers.set(pointerId, { x, y });
    box.setPointerCapture(pointerId);
  };
  /** @param {PointerEvent} event */
  const move = ({ pointerId, x, y }) => {
    const from = pointers.get(pointerId);
    if (!from) return;
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    pointers.set(pointerId, { x, y });
    if (other) view.zoomTo((view.scale * distance({ x, y }, other)) / distance(from, other), other);
    else box.scrollBy(from.x - x, from.y - y);
  };
  /** @param {WheelEvent} event */
  const wheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    view.zoomTo(view.scale * Math.exp(-event.deltaY * WHEEL_RATE), event);
  };
  box.addEventListener("pointerdown", press, { signal });
  box.addEventListener("pointermove", move, { signal });
  box.addEventListener("lostpointercapture", ({ pointerId }) => pointers.delete(pointerId), { signal });
  box.addEventListener("wheel", wheel, { signal, passive: false });
  box.addEventListener("dblclick", (event) => view.zoomTo(view.scale * 2, event), { signal });
  box.addEventListener("dragstart", (event) => event.preventDefault(), { signal });
  return view;
}
