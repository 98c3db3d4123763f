import { signal } from "@preact/signals";
import { JsonEditor } from "../editor/json-editor.tsx";

const [MIN_PERCENT, MAX_PERCENT, STEP_PERCENT] = [25, 75, 5];
/** The pane's share of the room between the layers and the controls. */
const percent = signal(48);

function resize(to: number): void {
    percent.value = Math.min(Math.max(to, MIN_PERCENT), MAX_PERCENT);
}

function drag(event: PointerEvent): void {
    const splitter = event.currentTarget as HTMLElement;
    const room = splitter.parentElement?.getBoundingClientRect();
    if (room && splitter.hasPointerCapture(event.pointerId)) resize((100 * (room.right - event.clientX)) / room.width);
}

function step(event: KeyboardEvent): void {
    const change = { ArrowLeft: STEP_PERCENT, ArrowRight: -STEP_PERCENT }[event.key];
    if (!change) return;
    event.preventDefault();
    resize(percent.value + change);
}

export function JsonPane() {
    return (
        <>
            <div
                class="splitter"
                role="separator"
                tabIndex={0}
                aria-label="Width of the JSON"
                aria-orientation="vertical"
                aria-valuenow={Math.round(percent.value)}
                onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
                onPointerMove={drag}
                onKeyDown={step}
            />
            <section class="pane" style={{ width: `${percent.value}%` }}>
                <JsonEditor />
            </section>
        </>
    );
}
