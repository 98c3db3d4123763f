import { batch, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { parseNumber } from "../inspector/numbers.ts";
import { IconButton } from "../ui/button.tsx";
import { useShortcut } from "../ui/shortcuts.ts";
import { playing, seek, stepBy, time, togglePlaying } from "./client.ts";
import { Readout } from "./readout.tsx";
import { Scrubber } from "./scrubber.tsx";

const LATEST_SECONDS = 3600;

function TimeInput() {
    const typed = useSignal<string | undefined>(undefined);
    const input = useRef<HTMLInputElement>(null);
    // A frame that was on its way when the field took the focus must not undo the selection.
    useLayoutEffect(() => {
        if (typed.value === undefined && document.activeElement === input.current) input.current?.select();
    });
    const commit = () => {
        if (typed.value === undefined) return;
        const seconds = parseNumber(typed.value);
        batch(() => {
            typed.value = undefined;
            if (seconds !== undefined) seek(Math.min(Math.max(seconds, 0), LATEST_SECONDS), { refit: true });
        });
    };
    const onKeyDown = ({ key }: KeyboardEvent) => {
        if (key === "Enter") commit();
        if (key === "Escape") typed.value = undefined;
    };
    return (
        <label class="time">
            <input
                ref={input}
                aria-label="Time in seconds"
                inputMode="decimal"
                value={typed.value ?? time.value.toFixed(3)}
                onFocus={(event) => {
                    playing.value = false;
                    event.currentTarget.select();
                }}
                onInput={(event) => (typed.value = event.currentTarget.value)}
                onKeyDown={onKeyDown}
                onBlur={commit}
            />
            s
        </label>
    );
}

export function Timeline() {
    const restart = () => seek(0);
    useShortcut("Space", "Play or pause", togglePlaying);
    useShortcut("R", "Restart", restart);
    useShortcut(",", "Step back a tick", () => stepBy(-1));
    useShortcut(".", "Step on a tick", () => stepBy(1));
    const action = playing.value ? "Pause" : "Play";
    return (
        <section class="timeline" aria-label="Timeline">
            <div class="transport">
                <IconButton icon="restart" label="Restart" title="Restart (R)" onClick={restart} />
                <IconButton
                    icon="chevron-left"
                    label="Step back"
                    title="Step back a tick (,)"
                    onClick={() => stepBy(-1)}
                />
                <IconButton
                    icon={playing.value ? "pause" : "play"}
                    variant="plain"
                    class="play"
                    label={action}
                    title={`${action} (Space)`}
                    onClick={togglePlaying}
                />
                <IconButton
                    icon="chevron-right"
                    label="Step forward"
                    title="Step on a tick (.)"
                    onClick={() => stepBy(1)}
                />
                <TimeInput />
                <Readout />
            </div>
            <Scrubber />
        </section>
    );
}
