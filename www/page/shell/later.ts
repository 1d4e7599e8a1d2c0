/** The parts of the page that a first material does not need. A site fetches them as one further script. */

export { BytesPanel } from "../bytes/BytesPanel";
export { PointTrace } from "../details/PointTrace";
export { Stack } from "../details/Stack";
export { ExportDialog } from "../share/ExportDialog";
export { ShareDialog } from "../share/ShareDialog";
export { Compare, CompareDialog } from "../views/Compare";
export { ContactSheet } from "../views/ContactSheet";
export { Gauge } from "../views/Gauge";
export { ObjectView } from "../views/Object";
export { Overview } from "../views/Overview";
