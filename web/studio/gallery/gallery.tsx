import "./gallery.css";
import { useRef, useState } from "preact/hooks";
import effects from "wick:effects";
import { closeDialog } from "../frame/panels.ts";
import { openEffect } from "../model/drafts.ts";
import { Dialog } from "../ui/dialog.tsx";
import { THUMBNAIL_HEIGHT, THUMBNAIL_WIDTH } from "./messages.ts";
import { listPresets, type Preset } from "./presets.ts";
import { useThumbnails } from "./thumbnails.ts";

const presets = listPresets(effects);

function choose({ name, text }: Preset): void {
    openEffect(name === "empty" ? "untitled" : name, text);
    closeDialog();
}

/** Where a key takes the focus. A letter goes to the next name that starts with it. */
function destination(key: string, from: number, columns: number): number | undefined {
    const moves: Record<string, number> = {
        ArrowLeft: from - 1,
        ArrowRight: from + 1,
        ArrowUp: from - columns,
        ArrowDown: Math.min(from + columns, presets.length - 1),
        Home: 0,
        End: presets.length - 1,
    };
    const onward = presets.map((_, step) => (from + 1 + step) % presets.length);
    return moves[key] ?? onward.find((index) => presets[index]?.name[0] === key.toLowerCase());
}

export function Gallery() {
    const grid = useRef<HTMLDivElement>(null);
    const [current, setCurrent] = useState(0);
    useThumbnails(grid, presets);

    function onKeyDown(event: KeyboardEvent) {
        if (!grid.current || event.ctrlKey || event.metaKey || event.altKey) return;
        const columns = getComputedStyle(grid.current).gridTemplateColumns.split(" ").length;
        const index = destination(event.key, current, columns);
        if (index === undefined) return;
        event.preventDefault();
        (grid.current.children[index] as HTMLElement | undefined)?.focus();
    }

    return (
        <Dialog title="Start from an effect" width={1280} onClose={closeDialog}>
            <p class="hint gallery-hint">Pick one and change anything: its colors, its shape, how it moves.</p>
            <div ref={grid} class="gallery" role="group" aria-label="Effects" onKeyDown={onKeyDown}>
                {presets.map((preset, index) => (
                    <button
                        key={preset.name}
                        type="button"
                        class="gallery-card"
                        autofocus={index === 0}
                        tabIndex={index === current ? 0 : -1}
                        aria-label={preset.title}
                        title={preset.summary}
                        onFocus={() => setCurrent(index)}
                        onClick={() => choose(preset)}
                    >
                        <canvas width={THUMBNAIL_WIDTH} height={THUMBNAIL_HEIGHT} />
                        <strong>{preset.title}</strong>
                        <span>{preset.summary}</span>
                    </button>
                ))}
            </div>
        </Dialog>
    );
}
