import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../shared/errors";
import { saveReport } from "../export/jobs";
import { fileSize } from "../text";
import { type Remark, RemarkLine } from "./RemarkLine";

const WRITING: Remark = { tone: "ok", text: "Writing the report…" };

async function tryReport(): Promise<Remark | undefined> {
  try {
    const bytes = await saveReport();
    return bytes === undefined ? undefined : { tone: "ok", text: `Saved a report of ${fileSize(bytes)}.` };
  } catch (thrown) {
    return { tone: "error", text: `The report could not be saved. ${messageOf(thrown)}` };
  }
}

/** What most people who share an overview are after. */
export function ReportOffer(): JSX.Element {
  const [outcome, setOutcome] = useState<Remark | undefined>(undefined);
  const save = async (): Promise<void> => {
    if (outcome === WRITING) return;
    setOutcome(WRITING);
    setOutcome(await tryReport());
  };
  return (
    <>
      <div class="row wrap report-offer">
        <p class="grow">
          <strong>Send a report.</strong>{" "}
          <span class="quiet">
            One small page that anyone can read: which files to look for and why, with thumbnails and your
            notes. It holds none of the files.
          </span>
        </p>
        <button type="button" class="primary" onClick={save}>
          Save report
        </button>
      </div>
      {outcome && <RemarkLine {...outcome} />}
    </>
  );
}
