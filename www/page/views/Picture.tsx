import type { JSX } from "preact";
import { PaletteButton } from "../notes/Guesses";
import { TracedPicture } from "../viewer/TracedPicture";
import type { BodyProps } from "./body";
import { ChannelPicker, RampPicker, ReadingPicker, UvPicker } from "./pickers";

export function PictureView({ view, body, look, revision }: BodyProps<"picture">): JSX.Element {
  return (
    <>
      <div class="tools">
        <ChannelPicker look={look} />
        {body.takesRamp && <RampPicker look={look} />}
        <ReadingPicker readings={body.readings} look={look} />
        {body.isIndexed && <PaletteButton path={view.row.address.path} current={body.appliedPalette} />}
        <UvPicker {...{ view, look, revision }} />
        {look.reading === "pad-rgb" && (
          <span class="warning">
            This reading is wrong. It lays three grey slices over one another as colours.
          </span>
        )}
      </div>
      <div class="panes">
        <TracedPicture address={view.row.address} {...{ look, revision }} />
      </div>
    </>
  );
}
