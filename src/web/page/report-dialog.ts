// The one dialog that shows any tool's report, under that tool's own form.

import { byId, make, setText } from "./dom";
import { download } from "./saving";

export class ReportDialog {
  private readonly dialog = byId("report-dialog", HTMLDialogElement);
  // The report's own policy forbids scripts. A sandbox would also keep Esc from us in WebKit.
  private readonly frame = make("iframe", { title: "The report" });
  private readonly button = byId("save-report", HTMLButtonElement);

  constructor() {
    this.frame.onload = () => {
      const report = this.frame.contentDocument;
      report?.head.append(make("base", { href: "about:srcdoc" }));
      report?.addEventListener("keydown", ({ key }) => key === "Escape" && this.dialog.close());
    };
  }

  /** Shows the form with the id `formId` and no other. `onClose` should end the tool's work. */
  open(title: string, formId: string, onClose: () => void): void {
    setText(byId("report-title"), title);
    for (const form of this.dialog.querySelectorAll("form")) {
      form.hidden = form.id !== formId;
    }
    byId(formId).append(this.button);
    this.clear();
    this.dialog.onclose = onClose;
    this.dialog.showModal();
  }

  close(): void {
    this.dialog.close();
  }

  /** Tells of progress, or of why there is no report. */
  say(text: string): void {
    setText(byId("report-state"), text);
  }

  show(html: string, fileName: string): void {
    this.say("");
    this.frame.srcdoc = html;
    byId("report").replaceChildren(this.frame);
    this.button.disabled = false;
    this.button.onclick = () => download(fileName, new Blob([html], { type: "text/html" }));
  }

  clear(): void {
    this.frame.remove();
    this.button.disabled = true;
  }
}
