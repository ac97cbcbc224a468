// Fingers. A browser sends no click while a second finger is on the glass, so each finger presses
// its own button here. The mouse, the keyboard and screen readers click as usual.

const SLIP_PIXELS = 24;
const SETTLING_MS = 600; // Longer than the slowest double tap.
const SURPRISE_MS = 1200; // After a change that the player did not cause, and may not have seen yet.

/** @type {Map<number, {target: HTMLButtonElement, x: number, y: number}>} By finger. */
const touching = new Map();
/** @type {number | undefined} */
let settling;

/** The buttons of play act as a finger lands, so the first one down wins and a slap may slide. @param {TouchEvent} event */
function fingersDown(event) {
  for (const finger of event.changedTouches) {
    const target = /** @type {Element} */ (finger.target).closest("button");
    if (target?.classList.contains("instant")) {
      if (event.cancelable) event.preventDefault();
      target.click();
    } else if (target) {
      touching.set(finger.identifier, { target, x: finger.clientX, y: finger.clientY });
    }
  }
}

/** Other buttons act as it lifts, unless it was scrolling. @param {TouchEvent} event */
function fingersUp(event) {
  for (const finger of event.changedTouches) {
    const start = touching.get(finger.identifier);
    touching.delete(finger.identifier);
    if (!start || !event.cancelable) continue;
    event.preventDefault(); // Or a lone finger would click once more.
    const hasSlipped = Math.hypot(finger.clientX - start.x, finger.clientY - start.y) > SLIP_PIXELS;
    if (!hasSlipped && start.target.offsetParent) start.target.click();
  }
}

/** Buttons have just changed places, so for a moment they let taps pass. */
function settle(milliseconds = SETTLING_MS) {
  touching.clear();
  clearTimeout(settling);
  document.body.classList.add("settling");
  settling = setTimeout(() => document.body.classList.remove("settling"), milliseconds);
}

/** Until a result has settled, any tap or key was meant for the game that it ended. @param {Event} event */
function waitAfterResult(event) {
  if (byId("ending").hidden || !document.body.classList.contains("settling")) return;
  event.preventDefault();
  event.stopPropagation();
}
