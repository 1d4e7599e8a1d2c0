import type { JSX } from "preact";
import { attempt } from "../state/notices";
import { shown } from "../state/selection";
import { dialog, other } from "../state/view";
import { grouped, plain } from "../text";
import { Select } from "../widgets/controls";
import { Dialog } from "../widgets/Dialog";
import { ARCHIVE_OFFERS, type Offer, selectionOffers, size, subjectOf } from "./offers";

const SIDES = [256, 512, 1024, 2048, 4096];
const SIZES: [string, string][] = [
  ["", "Automatic"],
  ...SIDES.map((side): [string, string] => [`${side}`, `${grouped(side)} pixels`]),
];

function accept({ run }: Offer): void {
  dialog.value = undefined;
  attempt("That could not be exported.", run);
}

function Offers({ title, offers }: { title: string; offers: Offer[] }): JSX.Element {
  return (
    <>
      <h3>{title}</h3>
      <div class="offers">
        {offers.map((offer) => (
          <button type="button" key={offer.label} onClick={() => accept(offer)}>
            {offer.label}
          </button>
        ))}
      </div>
    </>
  );
}

export function ExportDialog(): JSX.Element {
  const selection = other.value ? undefined : shown.value;
  return (
    <Dialog title="Export">
      {selection?.view && <Offers title={plain(subjectOf(selection))} offers={selectionOffers(selection)} />}
      <Offers title="Everything that is open" offers={ARCHIVE_OFFERS} />
      <h3>Models</h3>
      <Select
        label="Size of pictures and baked textures"
        options={SIZES}
        value={`${size.value ?? ""}`}
        onChange={(side) => {
          size.value = side ? Number(side) : undefined;
        }}
      />
    </Dialog>
  );
}
