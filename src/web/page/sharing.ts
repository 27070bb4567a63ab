// The Share dialog, and the link from an embedded machine to its whole page.

import type { Program } from "binding";
import { byId, make, onClick, setText } from "./dom";
import { readLink, writeLink } from "./link";
import { causeOf } from "./messages";
import type { OpenWork } from "./open-work";

/** The longest message that Discord takes. */
const CHAT_CHARACTERS = 2000;

/** The work as it was when Share was pressed, since a program may run on meanwhile. */
interface Snapshot extends Program {
  moment: string;
  shortText: string;
}

function snapshotOf({ computer, name }: OpenWork): Snapshot {
  const { speed, isWorkbenchOpen } = computer.view();
  return {
    name,
    speed,
    text: computer.text(),
    shortText: computer.textWithoutComments(),
    seed: computer.seed(),
    moment: computer.moment(),
    hasWorkbench: isWorkbenchOpen,
  };
}

function frameFor(src: string, hasWorkbench: boolean): string {
  const height = hasWorkbench ? "640" : "380";
  const frame = make("iframe", { title: "Sharp PC-1211", width: "800", height });
  frame.setAttribute("src", src);
  frame.setAttribute("style", "max-width:100%;border:0");
  return frame.outerHTML;
}

const box = (id: string) => byId(id, HTMLInputElement);

/** Makes the links that the dialog's choices ask for. */
async function linksFor(snapshot: Snapshot) {
  const isMoment = box("share-moment").checked;
  const whole: Program = {
    ...snapshot,
    moment: isMoment ? snapshot.moment : null,
    hasWorkbench: isMoment && snapshot.hasWorkbench === true,
  };
  const short = { ...whole, text: snapshot.shortText };
  // A listing may be too large for a link only because of its comments.
  const wholeLength = await writeLink(whole, false).then(
    ({ length }) => length,
    () => Infinity,
  );
  const shortLength = (await writeLink(short, false)).length;
  const mayShorten = wholeLength > CHAT_CHARACTERS && shortLength < wholeLength;
  const isShort = mayShorten && (box("share-short").checked || wholeLength === Infinity);
  const program = isShort ? short : whole;
  const hasWorkbench = box("share-bench").checked;
  return {
    link: await writeLink(program, false),
    frame: frameFor(await writeLink({ ...program, hasWorkbench }, true), hasWorkbench),
    shortLength: mayShorten ? shortLength : undefined,
    isShort,
  };
}

export function connectSharing(current: OpenWork): void {
  const dialog = byId("share", HTMLDialogElement);
  const copyButtons = document.querySelectorAll<HTMLElement>("[data-copy]");
  let snapshot: Snapshot;
  let latestDraw = 0;

  const draw = async () => {
    const thisDraw = ++latestDraw;
    const links = await linksFor(snapshot).catch(causeOf);
    if (thisDraw !== latestDraw) {
      return;
    }
    const made = typeof links === "string" ? undefined : links;
    box("link").value = made?.link ?? "";
    box("embed").value = made?.frame ?? "";
    box("share-short").checked = made?.isShort ?? false;
    byId("share-shorter").hidden = !made?.shortLength;
    setText(byId("short-length"), `${made?.shortLength?.toLocaleString("en")} characters`);
    setText(
      byId("link-length"),
      made
        ? describeLength(made.link.length)
        : `It cannot be shared: ${links}. Save gives you a file to send.`,
    );
    for (const button of copyButtons) {
      button.textContent = "Copy";
    }
  };

  onClick("show-share", async () => {
    snapshot = snapshotOf(current);
    const { isPaused } = current.computer.view();
    box(isPaused ? "share-moment" : "share-start").checked = true;
    box("share-bench").checked = isPaused;
    byId("share-local").hidden = location.protocol !== "file:";
    byId("share-tape").hidden = !current.computer.readsTape();
    await draw();
    dialog.showModal();
  });
  dialog.addEventListener("change", draw);
  for (const button of copyButtons) {
    button.onclick = () => copy(box(button.dataset.copy ?? ""), button);
  }
}

function describeLength(length: number): string {
  const warning =
    length > CHAT_CHARACTERS
      ? ` Some chat apps take only ${CHAT_CHARACTERS.toLocaleString("en")}.`
      : "";
  return `The link has ${length.toLocaleString("en")} characters.${warning}`;
}

async function copy(field: HTMLInputElement, button: HTMLElement): Promise<void> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected: copy it yourself";
  }
}

/** The whole page opens at the same place as the embed did, with the same seed. */
export async function linkToFullPage(current: OpenWork): Promise<void> {
  const linked = current.isOpen ? await readLink(location.hash) : undefined;
  if (linked) {
    const program = { ...linked, seed: current.computer.seed() };
    byId("full-page", HTMLAnchorElement).href = await writeLink(program, false);
  }
}
