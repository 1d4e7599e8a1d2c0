import type { JSX } from "preact";
import type { Chain, Link, View } from "#core";
import { distinct, groupBy } from "../../shared/collections";
import { chooseNamesake, SubstituteControls } from "../notes/Guesses";
import { openLinked } from "../state/selection";
import { open } from "../state/view";
import { counted, grouped, keyOf, kindBeside, plain } from "../text";
import { BytesButton } from "../widgets/controls";
import { isBrokenLink } from "../widgets/marks";
import { isModelKind, Thumbnail } from "../widgets/Thumbnail";

/** What stands in the card of a role that has no picture, or of a model that cannot be drawn. */
const EMBLEMS: Record<string, string> = {
  model: "BGF",
  library: "BMF",
  object: "LWO",
  scene: "LWS",
  item: "◇",
  null: "◇",
  bone: "◇",
  light: "◇",
  camera: "◇",
  table: "GAT",
  settings: "MOD",
  "palette index": "#",
  other: "?",
};

const isGuess = ({ outcome }: Link): boolean => outcome === "substituted";

function Face({ link }: { link: Link }): JSX.Element {
  const emblem = isBrokenLink(link) ? "✕" : EMBLEMS[link.role];
  if (link.colour) return <span class="thumbnail" style={{ background: link.colour }} />;
  if (link.target && isModelKind(link.role) && !isBrokenLink(link))
    return (
      <Thumbnail isModel address={{ path: link.target.path, part: "" }} side={36} fallback={emblem ?? "?"} />
    );
  if (emblem || !link.target)
    return <span class="thumbnail" aria-hidden="true" data-fallback={emblem ?? "?"} />;
  return <Thumbnail address={link.target} side={40} />;
}

/** What follows the role on a card. */
function outcomeOf({ outcome, isIdle, candidates, moreCandidates }: Link): string {
  if (isIdle) return " not applied";
  switch (outcome) {
    case "found":
      return "";
    case "chosen":
      return `, 1 of ${grouped(candidates.length + moreCandidates)}`;
    case "stand-in":
      return " stands in";
    default:
      return ` ${outcome}`;
  }
}

function Card({ link, isCurrent }: { link: Link; isCurrent: boolean }): JSX.Element {
  const { role, name, outcome, target, namedAt, note } = link;
  const content = (
    <>
      <Face link={link} />
      <span class="role">{outcomeOf(link) ? role + outcomeOf(link) : kindBeside(role, name)}</span>
      <span class="name">{plain(name)}</span>
    </>
  );
  return (
    <li
      class={["card", outcome, link.isIdle && "idle", namedAt && "has-bytes"].filter(Boolean).join(" ")}
      title={plain(note || `${kindBeside(role, name)} ${name}`.trim())}
      aria-current={isCurrent || undefined}
    >
      {target ? (
        <button type="button" class="face" onClick={() => openLinked(target, role)}>
          {content}
        </button>
      ) : (
        <span class="face">{content}</span>
      )}
      {namedAt && <BytesButton {...namedAt} of={`the ${role} ${name}`} />}
    </li>
  );
}

/** Why a link broke and what is near, or what takes its place. */
function Breakage({ link: { outcome, note, suggestions, wanted, target } }: { link: Link }): JSX.Element {
  const tone = outcome === "substituted" ? "warning" : "broken";
  if (wanted)
    return (
      <p class={`explanation ${tone}`}>
        {plain(note)} <SubstituteControls wanted={wanted} near={suggestions} current={target} isNamed />
      </p>
    );
  return (
    <p class={`explanation ${tone}`}>
      {plain(note)}
      {suggestions.length > 0 && " Near names:"}
      {suggestions.map(({ name, address }) => (
        <button type="button" class="link" key={keyOf(address)} onClick={() => open(address)}>
          {plain(name)}
        </button>
      ))}
    </p>
  );
}

/** The files that a link chose among. */
function Namesakes({ link: { target, choice, candidates, moreCandidates } }: { link: Link }): JSX.Element {
  return (
    <label class="explanation labelled">
      <span class="quiet">{grouped(candidates.length + moreCandidates)} files have this name. Using</span>
      <select value={target?.path} onChange={(event) => chooseNamesake(choice, event.currentTarget.value)}>
        {candidates.map(({ path, reason }) => (
          <option key={path} value={path}>
            {plain(path)}
            {reason && ` (passed over: ${reason})`}
          </option>
        ))}
        {moreCandidates > 0 && (
          <option disabled>and {grouped(moreCandidates)} more that fit less well</option>
        )}
      </select>
    </label>
  );
}

const isStandIn = ({ outcome }: Link): boolean => outcome === "stand-in";

/** After those that are less than whole come the chains of a scene's selected surface. */
function worstFirst({ chains, body }: View): Chain[] {
  const surface = body.type === "object" && body.scene ? body.surface?.address : undefined;
  const isSelected = ({ target }: Link): boolean => surface !== undefined && keyOf(target) === keyOf(surface);
  const chainsWith = (test: (link: Link) => boolean): Chain[] =>
    chains.filter(({ links }) => links.some(test));
  const foremost = [isBrokenLink, isGuess, isStandIn, isSelected].flatMap(chainsWith);
  return distinct([...foremost, ...chains]);
}

export function Chains({ view }: { view: View }): JSX.Element {
  const { moreChains } = view;
  const chains = worstFirst(view);
  const current = keyOf(view.row.address);
  // A choice that several chains share is offered once.
  const choosers = chains.flatMap(({ links }) => links).filter(({ candidates }) => candidates.length > 0);
  const byChoice = groupBy(choosers, ({ choice }) => choice);
  const offersChoice = (link: Link): boolean => link === byChoice.get(link.choice)?.[0];
  return (
    <section class="chains" aria-label="Chain" tabIndex={0}>
      {chains.length === 0 && <p class="quiet">No surface names an image.</p>}
      {chains.map(({ links }, nth) => (
        <div key={nth}>
          <ol class="chain">
            {links.map((link, at) => (
              <Card key={at} link={link} isCurrent={keyOf(link.target) === current} />
            ))}
          </ol>
          {links
            .filter((link) => isBrokenLink(link) || isGuess(link))
            .map((link, at) => (
              <Breakage key={at} link={link} />
            ))}
          {links.filter(offersChoice).map((link) => (
            <Namesakes key={link.choice} link={link} />
          ))}
        </div>
      ))}
      {moreChains > 0 && (
        <p class="quiet">{counted(moreChains, "more chain")} left out here; broken ones come first.</p>
      )}
    </section>
  );
}

/** On a narrow screen the chains lie below the pictures, so this names the first break above them. */
export function FirstBreak({ view }: { view: View }): JSX.Element | null {
  const link = view.chains.flatMap(({ links }) => links).find(isBrokenLink);
  if (!link) return null;
  const reveal = (): void =>
    document.querySelector(".explanation.broken")?.scrollIntoView({ block: "center" });
  return (
    <button type="button" class="first-break name" onClick={reveal}>
      ✕ {link.role}
      {outcomeOf(link)}: {plain(link.name)}
    </button>
  );
}
