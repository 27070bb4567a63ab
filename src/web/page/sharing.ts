// The Share dialog, and the link from an embedded machine to its whole page.

import { byId, make, onClick } from "./dom";
import { type Program, writeLink } from "./link";
import { causeOf, tell } from "./messages";
import type { OpenWork } from "./open-work";

function programOf(current: OpenWork): Program {
  const { computer, name } = current;
  return { name, text: computer.text(), seed: computer.seed(), speed: computer.view().speed };
}

function frameFor(src: string): string {
  const frame = make("iframe", { title: "Sharp PC-1211", width: "800", height: "380" });
  frame.setAttribute("src", src);
  frame.setAttribute("style", "max-width:100%;border:0");
  return frame.outerHTML;
}

export function connectSharing(current: OpenWork): void {
  onClick("show-share", async () => {
    try {
      const program = programOf(current);
      byId("link", HTMLInputElement).value = await writeLink(program, false);
      byId("embed", HTMLInputElement).value = frameFor(await writeLink(program, true));
      byId("share-local").hidden = location.protocol !== "file:";
      byId("share", HTMLDialogElement).showModal();
    } catch (error) {
      tell(`It cannot be shared: ${causeOf(error)}. Save gives you a file to send.`);
    }
  });
  for (const button of document.querySelectorAll<HTMLElement>("[data-copy]")) {
    const field = byId(button.dataset.copy ?? "", HTMLInputElement);
    button.onclick = async () => {
      field.select();
      try {
        await navigator.clipboard.writeText(field.value);
        button.textContent = "Copied";
      } catch {
        button.textContent = "Selected: copy it yourself";
      }
    };
    byId("share").addEventListener("close", () => {
      button.textContent = "Copy";
    });
  }
}

export async function linkToFullPage(current: OpenWork): Promise<void> {
  if (current.key) {
    byId("full-page", HTMLAnchorElement).href = await writeLink(programOf(current), false);
  }
}
