// A report of the emulator's, shown in a frame within a dialog, with a button to download it.

import { byId, make } from "./dom";
import { download } from "./saving";

export class ReportFrame {
  // The report's own policy forbids scripts. A sandbox would also keep Esc from us in WebKit.
  private readonly frame = make("iframe", { title: "The report" });
  private readonly holder: HTMLElement;
  private readonly button: HTMLButtonElement;

  constructor(dialog: HTMLDialogElement, holderId: string, buttonId: string) {
    this.holder = byId(holderId);
    this.button = byId(buttonId, HTMLButtonElement);
    this.frame.onload = () => {
      const report = this.frame.contentDocument;
      report?.head.append(make("base", { href: "about:srcdoc" }));
      report?.addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());
    };
  }

  show(html: string, fileName: string): void {
    this.frame.srcdoc = html;
    this.holder.replaceChildren(this.frame);
    this.button.disabled = false;
    this.button.onclick = () => download(fileName, new Blob([html], { type: "text/html" }));
  }

  clear(): void {
    this.frame.remove();
    this.button.disabled = true;
  }
}
