// The Programs dialog, and the browser's address, which names the work that is open.

import type { Address, Program } from "binding";
import { byId, closeDialogs, onClick } from "./dom";
import { findGame, readLink } from "./link";
import { causeOf, clearMessages, tell } from "./messages";
import { notify, type OpenWork } from "./open-work";
import { drawWorks } from "./work-list";
import type { Workbench } from "./workbench";

export class Programs {
  constructor(
    private readonly current: OpenWork,
    private readonly workbench: Workbench,
    private readonly isEmbed: boolean,
  ) {
    const dialog = byId("programs", HTMLDialogElement);
    this.showGames(byId("bundled"));
    onClick("show-programs", () => {
      drawWorks(current);
      dialog.showModal();
    });
    onClick("new-program", () => this.start({ name: "", text: "" }) && workbench.write());
    current.onStorageChange.push(() => dialog.open && drawWorks(current));
    current.onChange.push(() => this.noteInAddress());
    addEventListener("hashchange", () => this.followLink());
  }

  async begin(): Promise<void> {
    const { address, problem } = await this.readAddress();
    this.current.change((computer) => computer.begin(address));
    problem && tell(problem);
  }

  /** Returns whether the program has replaced the work in hand. */
  start(program: Program): boolean {
    closeDialogs();
    return this.current.replace((computer) => computer.start(program));
  }

  /** The computer has opened other work. */
  opened(isNew: boolean, isWelcome: boolean): void {
    this.current.isOpen = true;
    clearMessages();
    // The address must not name one program while another runs.
    if (!this.isEmbed && this.current.computer.link() !== location.hash) {
      history.replaceState({ ...history.state, key: undefined }, "", location.href.split("#")[0]);
    }
    notify(this.current.onOpen);
    byId("welcome").hidden = !isWelcome;
    if (isWelcome) {
      this.showGames(byId("welcome"));
    }
    if (isNew) {
      this.pointOutErrors();
    }
  }

  private async followLink(): Promise<void> {
    const { address, problem } = await this.readAddress();
    if (address.program || address.visited) {
      closeDialogs();
      this.current.replace((computer) => computer.follow(address));
    }
    problem && tell(problem);
  }

  private async readAddress(): Promise<{ address: Address; problem?: string }> {
    const address = { link: location.hash, visited: history.state?.key };
    try {
      const fallback = this.isEmbed ? findGame("blackjack") : undefined;
      return {
        address: { ...address, program: (await readLink(address.link)) ?? fallback ?? null },
      };
    } catch (error) {
      return { address, problem: `This link cannot be followed: ${causeOf(error)}.` };
    }
  }

  /** Lets the browser's Back and Forward find this work again. */
  private noteInAddress(): void {
    const { computer } = this.current;
    const key = computer.key();
    if (!this.isEmbed && key && key !== history.state?.key && computer.link() === location.hash) {
      history.replaceState({ ...history.state, key }, "");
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

  private showGames(parent: HTMLElement): void {
    parent.replaceChildren(byId("games", HTMLTemplateElement).content.cloneNode(true));
    for (const button of parent.querySelectorAll<HTMLElement>("[data-game]")) {
      const game = findGame(button.dataset.game ?? "");
      button.onclick = () => game && this.start(game);
    }
  }
}
