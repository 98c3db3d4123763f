import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { openFiles } from "./actions.ts";

/** Takes files that are dropped anywhere on the page. */
export function DropZone() {
    // Entering an element comes before leaving the last, so this is 0 only outside the page.
    const depth = useSignal(0);
    useLayoutEffect(() => {
        const listening = new AbortController();
        function on(type: "dragenter" | "dragleave" | "dragover" | "drop", run?: (files: File[]) => void) {
            const listener = (event: DragEvent) => {
                if (!event.dataTransfer?.types.includes("Files")) return;
                // The editor would paste the file's text.
                event.stopPropagation();
                event.preventDefault();
                run?.([...event.dataTransfer.files]);
            };
            addEventListener(type, listener, { capture: true, signal: listening.signal });
        }
        on("dragenter", () => depth.value++);
        on("dragleave", () => depth.value--);
        on("dragover");
        on("drop", (files) => {
            depth.value = 0;
            void openFiles(files);
        });
        return () => listening.abort();
    }, []);
    if (depth.value <= 0) return null;
    // As a popover, it is above any dialog.
    return (
        <div class="drop-zone" popover="manual" ref={(zone) => void zone?.togglePopover(true)}>
            Drop an effect, its textures or a font
        </div>
    );
}
