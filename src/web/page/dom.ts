// Building and finding elements. Strings only ever become text nodes, never markup.

type Child = Node | string;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function byId(id: string): HTMLElement;
export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind;
export function byId(id: string, kind: new () => HTMLElement = HTMLElement): HTMLElement {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) {
    throw new Error(`the page has no ${kind.name} called ${id}`);
  }
  return element;
}

export function onClick(id: string, handler: () => void): void {
  byId(id).addEventListener("click", handler);
}

export function onSubmit(id: string, handler: () => void): void {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handler();
  });
}

const shown = new WeakMap<HTMLElement, string>();

/** Rebuilds the children only if `data` has changed, so that focus and selection survive. */
export function fill<Data>(element: HTMLElement, data: Data, build: (data: Data) => Child[]): void {
  const key = JSON.stringify(data);
  if (shown.get(element) !== key) {
    shown.set(element, key);
    element.replaceChildren(...build(data));
  }
}

/** Leaves the element alone if we wrote the same before, whatever a translation has made of it. */
export function setText(element: HTMLElement, text: string): void {
  fill(element, text, () => (text ? [text] : []));
}

/** The names of keys and of BASIC's words are in capitals, and must not be translated. */
export function withNamesKept(text: string): Child[] {
  const parts = text.split(/\b([A-Z][A-Z\d]*[A-Z\d]|[B-HJ-Z]|Enter|Esc|Tab)\b/);
  return parts.map((part, index) => (index % 2 ? make("span", { translate: false }, part) : part));
}

export function paragraphs(texts: string[]): HTMLElement[] {
  return texts.map((text) => make("p", {}, ...withNamesKept(text)));
}

/** A button with a heading and a line under it. Without `onclick` it is disabled. */
export function choice(heading: string, detail: string, onclick?: () => void): HTMLElement {
  const name = make("b", { translate: false }, heading);
  const button = make("button", { disabled: !onclick }, name, " ", detail);
  button.onclick = onclick ?? null;
  return button;
}

export function count(number: number, thing: string): string {
  return `${number} ${thing}${number === 1 ? "" : "s"}`;
}

/** Gives each dialog its close button, and closes it on a click outside. */
export function prepareDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) {
    const onclick = () => dialog.close();
    dialog.prepend(make("button", { className: "close", ariaLabel: "Close", onclick }, "×"));
    const isOutside = ({ target, clientX: x, clientY: y }: MouseEvent) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      return target === dialog && (x < left || x > right || y < top || y > bottom);
    };
    // Closing any earlier than the click would let the tap through to what lies under it.
    let hasLandedOutside = false;
    dialog.addEventListener("pointerdown", (event) => {
      hasLandedOutside = isOutside(event);
    });
    dialog.addEventListener("click", (event) => {
      if (hasLandedOutside && isOutside(event) && !dialog.hasAttribute("data-stays-open")) {
        dialog.close();
      }
    });
  }
}

export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
  }
}
