// Choosing what to run: a link, the work that was left, a game or a new program.

import { byId, closeDialogs, onClick } from "./dom";
import { findGame, type Program, readLink } from "./link";
import { causeOf, tell } from "./messages";
import type { OpenWork } from "./open-work";
import { dropTwins, listWorks, type StoredWork, workOfThisAddress, workOfThisTab } from "./storage";
import { drawWorks } from "./work-list";
import type { Workbench } from "./workbench";

const FIRST_GAME = "blackjack";

export class Programs {
  constructor(
    private readonly current: OpenWork,
    private readonly workbench: Workbench,
    private readonly isEmbed: boolean,
  ) {
    this.showGames(byId("bundled"));
    onClick("show-programs", () => this.show());
    onClick("new-program", () => this.start({ name: "", text: "" }) && workbench.write());
    addEventListener("hashchange", () => this.followLink());
  }

  /** What the page shows when it is opened. An embed whose link is broken shows only why. */
  async begin(): Promise<void> {
    const own = this.isEmbed ? undefined : workOfThisTab();
    if (own?.link === location.hash && this.restore(own)) {
      this.current.keep();
      return;
    }
    const isFollowed = await this.followLink();
    if (isFollowed || this.isEmbed) {
      return;
    }
    if (!(own && this.restore(own))) {
      this.openLatest();
    }
    if (listWorks().some(({ problem }) => problem)) {
      tell("Some stored work cannot be opened, and is left as it is. Programs says why.");
    }
  }

  /** Returns whether it has replaced the work in hand. */
  start(program: Program): boolean {
    closeDialogs();
    const isStarted = this.current.start(program, "");
    if (isStarted) {
      this.forgetLink();
      this.current.keep();
      dropTwins(this.current.key);
      this.pointOutErrors();
    }
    return isStarted;
  }

  private show(): void {
    drawWorks(this.current, {
      open: (work) => this.openChosen(work),
      openAnother: () => {
        this.forgetLink();
        this.openLatest();
      },
    });
    byId("programs", HTMLDialogElement).showModal();
  }

  private openChosen(work: StoredWork): void {
    closeDialogs();
    try {
      if (work.key !== this.current.key && this.current.restore(work, "")) {
        this.forgetLink();
        this.current.markAsLatest();
      }
    } catch (error) {
      tell(`That work cannot be opened: it ${causeOf(error)}.`);
    }
  }

  private openLatest(): void {
    const game = findGame(FIRST_GAME);
    if (!listWorks().some((work) => this.restore(work)) && game) {
      this.current.start(game, location.hash);
      this.showGames(byId("welcome"));
      byId("welcome").hidden = false;
    }
  }

  /** Returns whether the address has started a program. */
  private async followLink(): Promise<boolean> {
    const visited = this.isEmbed ? undefined : workOfThisAddress();
    if (visited && this.restore(visited)) {
      this.current.keep();
      return true;
    }
    try {
      const fallback = this.isEmbed ? findGame(FIRST_GAME) : undefined;
      const program = (await readLink(location.hash)) ?? fallback;
      if (!program || !this.current.start(program, location.hash)) {
        return false;
      }
      closeDialogs();
      this.pointOutErrors();
      return true;
    } catch (error) {
      tell(`This link cannot be followed: ${causeOf(error)}.`);
      return false;
    }
  }

  private pointOutErrors(): void {
    const problem = this.current.computer.problem();
    if (problem) {
      tell(`The listing cannot be loaded as it is: ${problem}.`);
      if (!this.isEmbed) {
        this.workbench.showFirstError();
      }
    }
  }

  /** The address must not name one program while another runs. */
  private forgetLink(): void {
    if (!this.isEmbed) {
      history.replaceState({ ...history.state, key: undefined }, "", location.href.split("#")[0]);
    }
  }

  private restore(work: StoredWork): boolean {
    try {
      return this.current.restore(work, location.hash);
    } catch {
      return false;
    }
  }

  private showGames(parent: HTMLElement): void {
    parent.replaceChildren(byId("games", HTMLTemplateElement).content.cloneNode(true));
    for (const button of parent.querySelectorAll<HTMLElement>("[data-game]")) {
      const game = findGame(button.dataset.game ?? "");
      button.onclick = () => game && this.start(game);
    }
  }
}
