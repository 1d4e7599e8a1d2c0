import type { JSX } from "preact";
import { Tile } from "../lists/Tile";
import { useSwitch } from "../state/switches";
import { orbit } from "../state/view";
import { grouped, keyOf } from "../text";
import { SearchField, Toggle } from "../widgets/controls";
import type { BodyProps } from "./body";
import { NamedModel, shownAmong } from "./NamedModel";
import { ModelPicker, PalettePicker, RampPicker, ReadingPicker } from "./pickers";
import { RampGrid } from "./RampGrid";

function Pickers({ body, look }: BodyProps<"sheet">): JSX.Element {
  const { note, readings, takesRamp, palette, models } = body;
  const model = shownAmong(models, look);
  return (
    <>
      {note && <span class="quiet">{note}</span>}
      {takesRamp && <RampPicker look={look} />}
      <ReadingPicker {...{ readings, look }} />
      {palette && <PalettePicker palette={palette} />}
      <ModelPicker
        label="Model"
        models={models}
        total={body.modelTotal}
        chosen={model?.address}
        isRequired
        onChange={() => (orbit.value = undefined)}
      />
    </>
  );
}

function Sections({ body, look, revision }: BodyProps<"sheet">): JSX.Element {
  const { sections, takesRamp, models } = body;
  const model = shownAmong(models, look);
  return (
    <>
      {model && <NamedModel {...{ model, look, revision }} />}
      <div class={takesRamp ? "sheet slices" : "sheet"}>
        {sections.length === 0 && (
          <p class="placeholder">Nothing in this file is described. Its bytes can still be inspected.</p>
        )}
        {sections.map(({ title, tiles, total }) => (
          <section key={title}>
            <h2>
              {title} ({grouped(total)})
            </h2>
            <div class="tiles">
              {tiles.map((row, at) => (
                <Tile
                  key={keyOf(row.address) + at}
                  row={row}
                  side={takesRamp ? 256 : 128}
                  look={{ ramp: look.ramp }}
                />
              ))}
            </div>
            {total > tiles.length && (
              <p class="quiet">The first {grouped(tiles.length)} are shown; search finds the rest.</p>
            )}
          </section>
        ))}
      </div>
    </>
  );
}

export function Sheet(props: BodyProps<"sheet">): JSX.Element {
  const slices = props.body.greySlices;
  const [showsGrid, setShowsGrid] = useSwitch("everyRamp", false);
  const [text, setText] = useSwitch("rampName", "");
  const isGrid = showsGrid && slices.length > 0;
  return (
    <>
      <div class="tools">
        {slices.length > 0 && (
          <Toggle isOn={isGrid} onChange={setShowsGrid}>
            Every ramp
          </Toggle>
        )}
        {isGrid ? (
          <SearchField label="Find a ramp" value={text} onChange={setText} />
        ) : (
          <Pickers {...props} />
        )}
      </div>
      {isGrid ? <RampGrid slices={slices} text={text} /> : <Sections {...props} />}
    </>
  );
}
