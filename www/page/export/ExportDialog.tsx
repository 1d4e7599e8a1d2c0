import type { JSX } from "preact";
import { attempt } from "../state/notices";
import { shown } from "../state/selection";
import { dialog, other } from "../state/view";
import { plain } from "../text";
import { Dialog } from "../widgets/Dialog";
import { ARCHIVE_OFFERS, type Offer, selectionOffers } from "./offers";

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
      {selection?.view && (
        <Offers title={plain(selection.view.row.name)} offers={selectionOffers(selection)} />
      )}
      <Offers title="Everything that is open" offers={ARCHIVE_OFFERS} />
    </Dialog>
  );
}
