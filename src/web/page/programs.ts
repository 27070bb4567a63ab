// Choosing what to run: a link, the work that was left, a game or a new program.

import { byId, closeDialogs, make, onClick } from "./dom";
import { findGame, type Program, readLink } from "./link";
import { causeOf, tell } from "./messages";
import type { OpenWork } from "./open-work";
import {
  deleteWork,
  type ListedWork,
  listWorks,
  type StoredWork,
  workOfThisAddress,
  workOfThisTab,
} from "./storage";
import type { Workbench } from "./workbench";

const FIRST_GAME = "blackjack";

/** A button with a heading and a line under it. Without `onclick` it is disabled. */
export function choice(heading: string, detail: string, onclick?: () => void): HTMLElement {
  const button = make("button", { disabled: !onclick }, make("b", {}, heading), " ", detail);
  button.onclick = onclick ?? null;
  return button;
}

export class Programs {
  constructor(
    private readonly current: OpenWork,
    private readonly workbench: Workbench,
    private readonly isEmbed: boolean,
  ) {
    this.showGames(byId("bundled"));
    onClick("show-programs", () => {
      this.showWorks();
      byId("programs", HTMLDialogElement).showModal();
    });
    onClick("new-program", () => this.start({ name: "", text: "" }) && workbench.write());
    addEventListener("hashchange", async () => {
      const problem = await this.followLink();
      if (typeof problem === "string") {
        tell(problem);
      }
    });
  }

  /** What the page shows when it is opened. */
  async begin(): Promise<void> {
    const own = this.isEmbed ? undefined : workOfThisTab();
    if (own?.link === location.hash && this.restore(own, own.link)) {
      this.current.keep();
      return;
    }
    const outcome = await this.followLink();
    if (outcome === true) {
      return;
    }
    const works = this.isEmbed ? [] : listWorks();
    const latest = [...(own ? [own] : []), ...works].find((work) =>
      this.restore(work, location.hash),
    );
    if (!latest) {
      this.startGame(FIRST_GAME);
      this.showGames(byId("welcome"));
      byId("welcome").hidden = false;
    }
    if (outcome) {
      tell(outcome);
    }
    if (works.length > 0 && (!latest || works.some(({ problem }) => problem))) {
      tell("Some stored work cannot be opened, and is left as it is. Programs says why.");
    }
  }

  /** Returns whether it has replaced the work in hand. */
  start(program: Program, tap?: Uint8Array): boolean {
    closeDialogs();
    const isStarted = this.current.start(program, "", tap);
    if (isStarted) {
      this.forgetLink();
      this.pointOutErrors();
    }
    return isStarted;
  }

  /** Whether the address has started a program, or else what is wrong with it. */
  private async followLink(): Promise<boolean | string> {
    const visited = this.isEmbed ? undefined : workOfThisAddress();
    if (visited && this.restore(visited, location.hash)) {
      this.current.keep();
      return true;
    }
    try {
      const program = await readLink(location.hash);
      if (!program || !this.current.start(program, location.hash)) {
        return false;
      }
      closeDialogs();
      this.pointOutErrors();
      return true;
    } catch (error) {
      return `This link cannot be followed: ${causeOf(error)}.`;
    }
  }

  private pointOutErrors(): void {
    const problem = this.current.computer.problem();
    if (problem) {
      tell(`The listing cannot be loaded as it is: ${problem}.`);
      this.workbench.show(!this.isEmbed);
    }
  }

  /** The address must not name one program while another runs. */
  private forgetLink(): void {
    if (!this.isEmbed) {
      history.replaceState({ ...history.state, key: undefined }, "", location.href.split("#")[0]);
    }
  }

  private restore(work: StoredWork, link: string): boolean {
    try {
      return this.current.restore(work, link);
    } catch {
      return false;
    }
  }

  private startGame(name: string): boolean {
    const game = findGame(name);
    return game !== undefined && this.start(game);
  }

  private showGames(parent: HTMLElement): void {
    parent.replaceChildren(byId("games", HTMLTemplateElement).content.cloneNode(true));
    for (const button of parent.querySelectorAll("button")) {
      button.onclick = () => {
        if (this.startGame(button.dataset.game ?? "")) {
          this.current.keep();
        }
      };
    }
  }

  private showWorks(): void {
    const rows = listWorks().map((work) => this.listed(work));
    const none = make("li", { className: "faint" }, "Nothing yet.");
    byId("works").replaceChildren(...(rows.length > 0 ? rows : [none]));
  }

  private listed(work: ListedWork): HTMLElement {
    const open = () => {
      closeDialogs();
      try {
        if (this.current.restore(work, "")) {
          this.forgetLink();
          this.current.keep();
        }
      } catch (error) {
        tell(`“${work.name}” cannot be opened: it ${causeOf(error)}.`);
      }
    };
    const onclick = () => {
      if (confirm(`Delete “${work.name}” from this browser?`)) {
        deleteWork(work.key);
        this.showWorks();
      }
    };
    const isOpen = work.key === history.state?.key;
    const detail =
      work.problem ?? new Date(work.saved).toLocaleString() + (isOpen ? ", open here" : "");
    const remove = make("button", { ariaLabel: `Delete ${work.name}`, onclick }, "Delete");
    return make("li", {}, choice(work.name, detail, work.problem ? undefined : open), remove);
  }
}
