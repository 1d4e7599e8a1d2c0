import type { JSX } from "preact";
import type { Address, View } from "#core";
import { fileName } from "../../../shared/paths";
import { Picker } from "../../lists/Picker";
import { focusTitle } from "../../shell/elements";
import { go } from "../../state/view";
import { plain } from "../../text";
import { Dialog } from "../../widgets/Dialog";
import { subjectOf } from "./pair";

export function CompareDialog({ view }: { view: View }): JSX.Element {
  const address = subjectOf(view);
  const name = address.part ? view.row.name : fileName(address.path);
  const compareWith = (other: Address): void => {
    go({ address, other });
    requestAnimationFrame(focusTitle);
  };
  return (
    <Dialog title={`Compare ${plain(name)} with…`}>
      <Picker
        label="Find what to compare with"
        hint="Search; the likeliest is first"
        among={{ comparedWith: address }}
        whenEmpty="No other file is open. Add the one to compare with."
        onChoose={compareWith}
      />
    </Dialog>
  );
}
