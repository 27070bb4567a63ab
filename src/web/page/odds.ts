// The Odds dialog. The study runs here, and workers play its batches.

import { type OddsRequest, OddsStudy } from "binding";
import { Helper } from "./background";
import { byId, onClick, onSubmit } from "./dom";
import { causeOf } from "./messages";
import type { OpenWork } from "./open-work";
import type { ReportDialog } from "./report-dialog";
import { rulesIn } from "./tools";

const MOST_WORKERS = 8;

/** One study under way. */
class Search {
  private readonly study: OddsStudy;
  private readonly helpers: Helper[];
  private isCutShort = false;
  private wantsToStop = false;

  constructor(
    private readonly question: OddsRequest,
    private readonly onProgress: (text: string) => void,
  ) {
    this.study = new OddsStudy(question);
    const length = Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS);
    this.helpers = Array.from({ length }, () => new Helper());
  }

  /** Never settles once it has been abandoned. */
  async report(): Promise<string> {
    try {
      for (let wave = this.study.nextWave(); wave.length > 0; wave = this.study.nextWave()) {
        await this.play(wave);
        if (this.wantsToStop && !this.isCutShort) {
          this.isCutShort = true;
          this.study.cutShort();
        }
      }
      return this.study.finish();
    } finally {
      this.abandon();
    }
  }

  /** The report so far then comes soon. */
  stop(): void {
    this.wantsToStop = true;
  }

  abandon(): void {
    for (const helper of this.helpers) {
      helper.dismiss();
    }
  }

  private async play(batches: Uint8Array[]): Promise<void> {
    const table = this.study.table();
    const waiting = batches.entries();
    const work = async (helper: Helper) => {
      for (const [index, batch] of waiting) {
        const job = { type: "odds", question: this.question, batch, table } as const;
        this.study.take(index, await helper.perform(job));
        this.onProgress(this.study.progress());
        if (this.wantsToStop && !this.isCutShort) {
          return;
        }
      }
    };
    await Promise.all(this.helpers.map(work));
  }
}

export function connectOdds(current: OpenWork, report: ReportDialog): void {
  const field = (name: string) => byId(`odds-${name}`, HTMLInputElement).value;
  let search: Search | undefined;

  const drawButtons = () => {
    byId("find-odds").hidden = Boolean(search);
    byId("stop-odds").hidden = !search;
  };
  const find = async () => {
    const { computer, name } = current;
    const question = {
      name,
      text: computer.text(),
      seed: computer.seed(),
      score: field("score"),
      round: field("round"),
      random: field("random"),
      answers: rulesIn(field("answers")),
      by: field("by"),
      rounds: field("rounds"),
    };
    search?.abandon();
    report.clear();
    try {
      search = new Search(question, (text) => report.say(`Now ${text}`));
      drawButtons();
      report.show(await search.report(), `${name} odds.html`);
      byId("odds-options", HTMLDetailsElement).open = false;
    } catch (error) {
      report.say(`There are no odds to tell: ${causeOf(error)}`);
      byId("odds-options", HTMLDetailsElement).open = true;
    }
    search = undefined;
    drawButtons();
  };

  current.onOpen.push(() => byId("odds-form", HTMLFormElement).reset());
  onClick("show-odds", () => {
    report.open("Odds", "odds-form", () => {
      search?.abandon();
      search = undefined;
    });
    void find();
  });
  onSubmit("odds-form", find);
  onClick("stop-odds", () => search?.stop());
}
