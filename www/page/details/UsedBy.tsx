import type { JSX } from "preact";
import type { Row, View } from "#core";
import { fileName } from "../../shared/paths";
import { openLinked } from "../state/selection";
import { narrow } from "../state/view";
import { keyOf, kindOf, plain } from "../text";
import { RowMark } from "../widgets/marks";

/** A model's reference to a material stands for the model, whose name must not be what is cut off. */
function UserName({ user }: { user: Row }): JSX.Element {
  const isModel = user.kind === "reference";
  const name = isModel ? fileName(user.address.path) : user.name;
  const detail = isModel ? user.name : user.note;
  return (
    <span class="name grow">
      {plain(name)} <span class="quiet">{plain(detail)}</span>
    </span>
  );
}

export function UsedBy({ view: { users, usage, row } }: { view: View }): JSX.Element {
  return (
    <section aria-label="Used by">
      <h2>Used by</h2>
      {users.length === 0 && <p class="quiet">Nothing that is open.</p>}
      {users.map((user) => (
        <button
          type="button"
          class="user"
          key={keyOf(user.address)}
          title={user.note}
          onClick={() => openLinked(user.address, user.kind)}
        >
          <span class="tag">{kindOf(user)}</span>
          <UserName user={user} />
          <RowMark row={user} />
        </button>
      ))}
      {usage && (
        <button
          type="button"
          class="link"
          onClick={() => narrow(`Users of ${row.name}`, { usedBy: row.address })}
        >
          List all: {usage}
        </button>
      )}
    </section>
  );
}
