import type { ComponentChildren } from "preact";
import { Toasts } from "../ui/toast.tsx";
import { dialog } from "./panels.ts";
import { Toolbar } from "./toolbar.tsx";

type Parts = Record<"layers" | "stage" | "controls" | "gallery" | "export", ComponentChildren>;

/** Lays the parts out. The gallery and the export are dialogs, rendered only while they are open. */
export function Frame(parts: Parts) {
    return (
        <div class="studio">
            <Toolbar />
            <div class="notices" />
            <aside class="pane pane-layers" aria-label="Layers">
                {parts.layers}
            </aside>
            <main class="workspace">
                <div class="pane pane-stage">{parts.stage}</div>
            </main>
            <aside class="pane pane-controls" aria-label="Controls">
                {parts.controls}
            </aside>
            {dialog.value === "gallery" && parts.gallery}
            {dialog.value === "export" && parts.export}
            <Toasts />
        </div>
    );
}
