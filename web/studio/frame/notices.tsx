import type { ComponentChildren } from "preact";
import { syntaxProblem } from "../model/document.ts";
import { storageProblem } from "../model/drafts.ts";
import { kindOfFile } from "../model/references.ts";
import { Button } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { chooseFiles, missingFiles } from "./actions.ts";
import { dialog, jsonOpen } from "./panels.ts";

const MOST_NAMED = 8;

function Notice({ action, run, children }: { action: string; run: () => void; children: ComponentChildren }) {
    return (
        <div class="notice" role="alert">
            <Icon name="alert" />
            <span>{children}</span>
            <Button onClick={run}>{action}</Button>
        </div>
    );
}

/** What stays wrong until the user acts. */
export function Notices() {
    const missing = missingFiles.value.filter((name) => kindOfFile(name) !== "mesh");
    return (
        <div class="notices">
            {storageProblem.value && (
                <Notice action="Show drafts" run={() => (dialog.value = "drafts")}>
                    {storageProblem.value}, so a reload may lose your work. Save it to a file.
                </Notice>
            )}
            {missing.length > 0 && (
                <Notice action="Add files…" run={chooseFiles}>
                    Drop the files that this effect needs: {missing.slice(0, MOST_NAMED).join(", ")}
                    {missing.length > MOST_NAMED && `, and ${missing.length - MOST_NAMED} more`}
                </Notice>
            )}
            {syntaxProblem.value && !jsonOpen.value && (
                <Notice action="Show the JSON" run={() => (jsonOpen.value = true)}>
                    The controls are locked until the mistake in line {syntaxProblem.value.line} is fixed.
                </Notice>
            )}
        </div>
    );
}
