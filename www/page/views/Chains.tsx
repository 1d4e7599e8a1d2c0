import type { JSX } from "preact";
import type { Chain, Link, View } from "#core";
import { distinct, groupBy } from "../../shared/collections";
import { prefer } from "../state/catalog";
import { openLinked } from "../state/selection";
import { open } from "../state/view";
import { counted, grouped, keyOf, plain } from "../text";
import { BytesButton } from "../widgets/controls";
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

const isBroken = ({ outcome }: Link): boolean => outcome === "missing" || outcome === "unreadable";

function Face({ link }: { link: Link }): JSX.Element {
  const emblem = isBroken(link) ? "✕" : EMBLEMS[link.role];
  if (link.colour) return <span class="thumbnail" style={{ background: link.colour }} />;
  if (link.target && isModelKind(link.role) && !isBroken(link))
    return (
      <Thumbnail isModel address={{ path: link.target.path, part: "" }} side={36} fallback={emblem ?? "?"} />
    );
  if (emblem || !link.target)
    return <span class="thumbnail" aria-hidden="true" data-fallback={emblem ?? "?"} />;
  return <Thumbnail address={link.target} side={40} />;
}

/** What follows the role on a card. */
function outcomeOf({ outcome, candidates, moreCandidates }: Link): string {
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
      <span class="role">
        {role}
        {outcomeOf(link)}
      </span>
      <span class="name">{plain(name)}</span>
    </>
  );
  return (
    <li
      class={namedAt ? `card ${outcome} has-bytes` : `card ${outcome}`}
      title={note || undefined}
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

function MoreCandidates({ count }: { count: number }): JSX.Element | null {
  return count > 0 ? <option disabled>and {grouped(count)} more that fit less well</option> : null;
}

/** Why a link broke and what is near, or which files it chose among. */
function Explanation({ link }: { link: Link }): JSX.Element {
  return (
    <>
      {isBroken(link) && (
        <p class="explanation broken">
          {plain(link.note)}
          {link.suggestions.length > 0 && " Near names:"}
          {link.suggestions.map(({ name, address }) => (
            <button type="button" class="link" key={keyOf(address)} onClick={() => open(address)}>
              {plain(name)}
            </button>
          ))}
        </p>
      )}
      {link.candidates.length > 0 && (
        <label class="explanation labelled">
          <span class="quiet">
            {grouped(link.candidates.length + link.moreCandidates)} files have this name. Using
          </span>
          <select
            value={link.target?.path}
            onChange={(event) => prefer(link.choice, event.currentTarget.value)}
          >
            {link.candidates.map(({ path, reason }) => (
              <option key={path} value={path}>
                {plain(path)}
                {reason && ` (passed over: ${reason})`}
              </option>
            ))}
            <MoreCandidates count={link.moreCandidates} />
          </select>
        </label>
      )}
    </>
  );
}

function brokenFirst(chains: Chain[]): Chain[] {
  const broken = chains.filter(({ links }) => links.some(isBroken));
  return distinct([...broken, ...chains]);
}

export function Chains({ view }: { view: View }): JSX.Element {
  const { moreChains } = view;
  // Under a model there is room for one chain, and that should be a broken one.
  const chains = view.body.type === "object" ? brokenFirst(view.chains) : view.chains;
  const current = view.row.address;
  // A choice that several chains share is offered once.
  const allLinks = chains.flatMap(({ links }) => links);
  const byChoice = groupBy(allLinks, ({ choice }) => choice);
  const needsExplanation = (link: Link): boolean => isBroken(link) || link === byChoice.get(link.choice)?.[0];
  return (
    <section class="chains" aria-label="Chain" tabIndex={0}>
      {chains.length === 0 && <p class="quiet">No surface names an image.</p>}
      {chains.map(({ links }, nth) => (
        <div key={nth}>
          <ol class="chain">
            {links.map((link, at) => (
              <Card key={at} link={link} isCurrent={keyOf(link.target) === keyOf(current)} />
            ))}
          </ol>
          {links.filter(needsExplanation).map((link, at) => (
            <Explanation key={at} link={link} />
          ))}
        </div>
      ))}
      {moreChains > 0 && (
        <p class="quiet">{counted(moreChains, "more chain")} left out here; broken ones come first.</p>
      )}
    </section>
  );
}
