// Short programs to begin from, which are offered while the editor is empty.

import { byId, make } from "./dom";
import type { OpenWork } from "./open-work";

const EXAMPLES = import.meta.glob<string>("../../../programs/examples/*.bas", {
  query: "?raw",
  import: "default",
  eager: true,
});

export function offerExamples(current: OpenWork): void {
  const buttons = Object.values(EXAMPLES).map((text) => {
    const onclick = () => current.send({ type: "editorText", text });
    return make("button", { onclick }, /@title (.*)/.exec(text)?.[1] ?? "");
  });
  byId("examples").append(...buttons);
}
