import type { ComponentChildren } from "preact";
import { editable } from "../model/document.ts";
import { Toasts } from "../ui/toast.tsx";
import { DraftsDialog } from "./drafts-dialog.tsx";
import { DropZone } from "./drop-zone.tsx";
import { FilesDialog } from "./files-dialog.tsx";
import { Guard } from "./guard.tsx";
import { HelpDialog } from "./help-dialog.tsx";
import { JsonPane } from "./json-pane.tsx";
import { Notices } from "./notices.tsx";
import { dialog, jsonOpen } from "./panels.ts";
import { ShareDialog } from "./share-dialog.tsx";
import { Toolbar } from "./toolbar.tsx";

type Parts = Record<"layers" | "stage" | "controls" | "gallery" | "export", ComponentChildren>;

/** Lays the parts out. The gallery and the export are dialogs, rendered only while they are open. */
export function Frame(parts: Parts) {
    const dialogs = {
        gallery: parts.gallery,
        export: parts.export,
        drafts: <DraftsDialog />,
        files: <FilesDialog />,
        share: <ShareDialog />,
        help: <HelpDialog />,
    };
    return (
        <div class="studio">
            <Toolbar />
            <Notices />
            <aside class="pane pane-layers" aria-label="Layers" inert={!editable.value}>
                <Guard>{parts.layers}</Guard>
            </aside>
            <main class="workspace">
                <div class="pane pane-stage">
                    <Guard>{parts.stage}</Guard>
                </div>
                {jsonOpen.value && <JsonPane />}
            </main>
            <aside class="pane pane-controls" aria-label="Controls" inert={!editable.value}>
                <Guard>{parts.controls}</Guard>
            </aside>
            {dialog.value && dialogs[dialog.value]}
            <DropZone />
            <Toasts />
        </div>
    );
}
