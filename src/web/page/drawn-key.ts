// A button over one of the machine's keys. A mouse presses it on landing. A finger presses it on
// lifting, or by resting on it, so that a swipe over the keys types nothing.

const REST_MS = 300;
const SWIPE_PIXELS = 12;

export function connectKey(button: HTMLElement, press: () => void, release: () => void): void {
  /** Where a finger has landed that has not pressed the key yet. */
  let landing: PointerEvent | undefined;
  let restTimer: number | undefined;
  let isPressed = false;
  // A screen reader sends only the click.
  let isByPointer = false;

  const forgetLanding = () => {
    landing = undefined;
    clearTimeout(restTimer);
  };
  const pressNow = () => {
    forgetLanding();
    isPressed = true;
    press();
  };
  const lift = () => {
    forgetLanding();
    button.classList.remove("down");
    if (isPressed) {
      isPressed = false;
      release();
    }
  };

  button.onpointerdown = (event) => {
    if (event.button !== 0) {
      return;
    }
    event.preventDefault();
    isByPointer = true;
    button.setPointerCapture(event.pointerId);
    button.classList.add("down");
    if (event.pointerType === "touch") {
      landing = event;
      restTimer = setTimeout(pressNow, REST_MS);
    } else {
      pressNow();
    }
  };
  button.onpointermove = ({ clientX, clientY }) => {
    if (
      landing &&
      Math.hypot(clientX - landing.clientX, clientY - landing.clientY) > SWIPE_PIXELS
    ) {
      lift();
    }
  };
  button.onpointerup = () => {
    if (landing) {
      pressNow();
    }
    lift();
  };
  button.onlostpointercapture = lift;
  // If the key has changed the layout, the tap's click would land on whatever is there now.
  button.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  button.oncontextmenu = (event) => event.preventDefault();
  button.onclick = () => {
    if (!isByPointer) {
      pressNow();
      lift();
    }
    isByPointer = false;
  };
}
