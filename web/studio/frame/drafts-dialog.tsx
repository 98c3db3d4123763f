import { useEffect, useState } from "preact/hooks";
import { deleteDrafts, isOpen, listDrafts, openDraft, type Draft } from "../model/drafts.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { closeDialog } from "./panels.ts";

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export function DraftsDialog() {
    const [drafts, setDrafts] = useState<Draft[]>();
    const [doomed, setDoomed] = useState<Draft>();
    const refresh = async () => setDrafts((await listDrafts()).filter(({ state }) => state !== "opened"));
    useEffect(() => void refresh(), []);
    return (
        <Dialog title="Drafts" onClose={closeDialog}>
            <p class="hint">
                {drafts?.length === 0 && "There are none yet. "}
                Each effect that you change is kept in this browser, even when you open another.
            </p>
            <ul class="entries">
                {drafts?.map((draft) => (
                    <li key={draft.id}>
                        <button
                            type="button"
                            class="entry"
                            disabled={isOpen(draft)}
                            onClick={() => openDraft(draft).then(closeDialog)}
                        >
                            <span>{draft.name || "Untitled"}</span>
                            <span class="hint">
                                {isOpen(draft) ? "Open now" : dates.format(draft.time)} ·{" "}
                                {draft.state === "saved" ? "saved to a file" : "not saved to a file"}
                            </span>
                        </button>
                        {doomed === draft && (
                            <Button class="danger" onClick={() => deleteDrafts([draft]).then(refresh)}>
                                Delete for good
                            </Button>
                        )}
                        {!isOpen(draft) && (
                            <IconButton
                                icon={doomed === draft ? "undo" : "trash"}
                                label={`${doomed === draft ? "Keep" : "Delete"} ${draft.name}`}
                                onClick={() => setDoomed(doomed === draft ? undefined : draft)}
                            />
                        )}
                    </li>
                ))}
            </ul>
        </Dialog>
    );
}
