// The emitter, fields and colliders, drawn over the picture as points to drag.
import type { ComponentChildren } from "preact";
import { drag } from "../inspector/drag.ts";
import { selection } from "../inspector/selection.ts";
import { set, type Json } from "../model/document.ts";
import { arrowOf } from "../ui/input.ts";
import { emitter, error, loaded } from "./client.ts";
import { sight } from "./gestures.ts";
import { handlesOf, type Grip, type Handle } from "./handles.ts";
import type { Sight } from "./sight.ts";
import type { Vector } from "./vector.ts";
import { showsHandles } from "./view-bar.tsx";

const REACH_PIXELS = 10;
const KEY_PIXELS = 4;

interface KnobProps {
    sight: Sight;
    place: Vector;
    label: string;
    class: string;
    onPick?(): void;
    onMove(place: Vector): void;
    children: ComponentChildren;
}

function Knob({ sight, place, label, class: kind, onPick, onMove, children }: KnobProps) {
    const onPointerDown = (down: PointerEvent) => {
        if (down.button !== 0) return;
        down.stopPropagation();
        onPick?.();
        drag(down, { move: (to) => onMove(sight.slide(place, to.clientX - down.clientX, to.clientY - down.clientY)) });
    };
    const onKeyDown = (event: KeyboardEvent) => {
        const arrow = arrowOf(event);
        if (!arrow && event.key !== "Enter") return;
        event.preventDefault();
        onPick?.();
        const pixels = KEY_PIXELS * (event.shiftKey ? 5 : 1);
        if (arrow) onMove(sight.slide(place, arrow[0] * pixels, arrow[1] * pixels));
    };
    const spot = sight.spot(place);
    return spot ? (
        <g
            class={`knob ${kind}`}
            transform={`translate(${spot})`}
            role="button"
            aria-label={label}
            tabindex={0}
            onPointerDown={onPointerDown}
            onKeyDown={onKeyDown}
        >
            <circle class="reach" r={REACH_PIXELS} />
            {children}
            <text x="13" y="4">
                {label}
            </text>
        </g>
    ) : null;
}

/** A line is broken where it passes behind the camera. */
function pathData(lines: Vector[][], sight: Sight): string {
    const segments = lines.flatMap((line) =>
        line
            .map((place) => sight.spot(place))
            .map((spot, index, spots) => (spot ? (spots[index - 1] ? "L" : "M") + spot : "")),
    );
    return segments.join("");
}

function Shape({ handle, sight }: { handle: Handle; sight: Sight }) {
    const { isSelected } = handle;
    const write = (grip: Grip, place: Vector) => {
        const path = [...handle.path, grip.key];
        const value = grip.valueAt(place);
        if (value !== undefined) set(path, value as Json, path.join("."));
    };
    return (
        <g class={`handle ${isSelected ? "selected" : ""}`}>
            {isSelected && <path d={pathData(handle.lines, sight)} />}
            {handle.grips.slice(0, isSelected ? undefined : 1).map((grip, index) => (
                <Knob
                    key={grip.key}
                    sight={sight}
                    place={grip.place}
                    label={index === 0 ? handle.label : grip.key}
                    class={index === 0 ? "main" : ""}
                    onPick={() => (selection.value = handle.path)}
                    onMove={(place) => write(grip, place)}
                >
                    {handle.isCollider && index === 0 ? (
                        <rect x="-4" y="-4" width="8" height="8" />
                    ) : (
                        <circle r={index ? 3 : 4} />
                    )}
                </Knob>
            ))}
        </g>
    );
}

/** Whether a handle would be in the way of dragging the selected one. */
function covers({ grips: [grip] }: Handle, selected: Handle, sight: Sight): boolean {
    const spot = grip && sight.spot(grip.place);
    const others = selected.grips.map(({ place }) => sight.spot(place));
    return others.some((other) => spot && other && Math.hypot(spot[0] - other[0], spot[1] - other[1]) < REACH_PIXELS);
}

export function Overlay() {
    const [effect, seen] = [loaded.value?.effect, sight.value];
    if (!effect || !seen || !showsHandles.value) return null;
    // While the text is broken, paths in the last good effect may lead elsewhere in it.
    const handles = error.value ? [] : handlesOf(effect, emitter.value, seen, selection.value);
    const chosen = handles.find(({ isSelected }) => isSelected);
    const isClear = (handle: Handle) => handle === chosen || !chosen || !covers(handle, chosen, seen);
    return (
        <svg class="overlay">
            <Knob
                sight={seen}
                place={emitter.value}
                label="Emitter"
                class="emitter"
                onMove={(to) => (emitter.value = to)}
            >
                <circle class="reach" r="17" />
                <path d="M-15 0h7M8 0h7M0-15v7M0 8v7M-8 0a8 8 0 1 0 16 0 8 8 0 1 0-16 0" />
            </Knob>
            {handles.filter(isClear).map((handle) => (
                <Shape key={handle.path.join(".")} handle={handle} sight={seen} />
            ))}
        </svg>
    );
}
