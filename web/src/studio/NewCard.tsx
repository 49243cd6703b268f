import { useState } from "preact/hooks";
import { call } from "../common/api";
import { Select } from "../common/controls";
import { NameDialog } from "./NameDialog";
import type { Studio } from "./types";

export function NewCard({ studio }: { studio: Studio }) {
  const [isOpen, setOpen] = useState(false);
  const [chosen, setType] = useState("");
  const types = studio.game?.types ?? [];
  const cardsOf = (type: string) => studio.game?.cards.filter((card) => card.type === type).length ?? 0;
  const type = chosen || (types.toSorted((one, other) => cardsOf(other) - cardsOf(one))[0] ?? "");
  const add = async (name: string) => studio.show(...(await call<[string, number]>("add_card", { name, type })));
  return (
    <>
      <button type="button" disabled={!types.length} onClick={() => setOpen(true)}>
        New card
      </button>
      {isOpen && (
        <NameDialog title="New card" action="Add it" onDone={add} onClose={() => setOpen(false)}>
          <Select label="Type" value={type} choices={types} onChange={setType} />
        </NameDialog>
      )}
    </>
  );
}
