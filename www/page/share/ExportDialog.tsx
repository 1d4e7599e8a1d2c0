import { proxy } from "comlink";
import type { JSX } from "preact";
import { ask, call, heardFromWorker } from "../engine";
import { save } from "../files/save";
import { shown } from "../state/catalog";
import { attempt, notify, progress } from "../state/notices";
import { dialog, other } from "../state/view";
import { counted, fileName, plain } from "../text";
import { Dialog } from "../widgets/Dialog";

type Offer = [label: string, work: () => Promise<unknown>];

export const saveMissingMaps = async (): Promise<void> =>
  save("missing-maps", "csv", await ask("missingMapsCsv"));

async function saveAllPictures(): Promise<void> {
  const control = new AbortController();
  const proceed = async (done: number, total: number): Promise<boolean> => {
    heardFromWorker();
    progress.value = { label: "Exporting", done, total, cancel: () => control.abort() };
    return !control.signal.aborted;
  };
  const result = await call((api) => api.pngZip(proxy(proceed))).finally(() => (progress.value = undefined));
  if (!result) return;
  if (result.skipped.length > 0)
    notify(`${counted(result.skipped.length, "picture")} could not be drawn. ${result.skipped[0]}`, true);
  await save("pictures", "zip", result.zip);
}

const ARCHIVE: Offer[] = [
  ["Missing maps as CSV", saveMissingMaps],
  ["Findings as CSV", async () => save("findings", "csv", await ask("findingsCsv"))],
  ["Report as JSON", async () => save("report", "json", await ask("reportJson"))],
  ["All pictures as a zip", saveAllPictures],
];

function selectionOffers(): Offer[] {
  const now = shown.value;
  if (!now?.view || other.value) return [];
  const {
    view: { row, body },
    look,
  } = now;
  const { address } = row;
  const stem = [fileName(address.path), address.part && row.name, look.reading, look.channel]
    .filter(Boolean)
    .join(".");
  const canvas = document.querySelector<HTMLCanvasElement>("canvas.scene");
  const photograph = (): Promise<Blob> =>
    new Promise((resolve, reject) =>
      canvas?.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The view is empty.")))),
    );
  const offers: (Offer | false)[] = [
    ["picture", "material", "gauge"].includes(body.type) && [
      "Picture as PNG",
      async () => save(stem, "png", await call((api) => api.png(address, look))),
    ],
    body.type === "gauge" && ["Gauge as SVG", async () => save(stem, "svg", await ask("svg", address, look))],
    canvas !== null && ["3D view as PNG", async () => save(`${stem}.view`, "png", await photograph())],
    [
      "Structure as JSON",
      async () => save(fileName(address.path), "json", await ask("structureJson", address.path)),
    ],
  ];
  return offers.filter((offer) => offer !== false);
}

function Offers({ title, offers }: { title: string; offers: Offer[] }): JSX.Element {
  const run = (work: Offer[1]): void => {
    dialog.value = undefined;
    attempt("That could not be exported.", work);
  };
  return (
    <>
      <h3>{title}</h3>
      <div class="offers">
        {offers.map(([label, work]) => (
          <button type="button" key={label} onClick={() => run(work)}>
            {label}
          </button>
        ))}
      </div>
    </>
  );
}

export function ExportDialog(): JSX.Element {
  const offers = selectionOffers();
  return (
    <Dialog title="Export">
      {offers.length > 0 && <Offers title={plain(shown.value?.view?.row.name ?? "")} offers={offers} />}
      <Offers title="Everything that is open" offers={ARCHIVE} />
    </Dialog>
  );
}
