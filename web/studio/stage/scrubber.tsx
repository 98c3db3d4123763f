// The ruler, with a track for each layer and the marks of the effect's own timeline.
import { batch, computed } from "@preact/signals";
import { selection } from "../inspector/selection.ts";
import { arrowOf, follow } from "../ui/input.ts";
import { loaded, playing, seek, stepBy, time } from "./client.ts";
import { rulerTimes, tracksOf } from "./marks.ts";

const SHORTEST_SECONDS = 10;
const MOST_CUES = 100;

let reached = 0;

/** A steady effect has no end, so its ruler doubles when time runs off it, and holds until a restart. */
const length = computed(() => {
    const { end, effect } = loaded.value ?? {};
    if (end !== undefined) return Math.max(end, time.value);
    const lastCue = effect?.timeline?.at(-1)?.time ?? 0;
    reached = !effect || (time.value === 0 && playing.value) ? 0 : Math.max(reached, time.value);
    return (
        SHORTEST_SECONDS * 2 ** Math.ceil(Math.log2(Math.max(reached, lastCue, SHORTEST_SECONDS) / SHORTEST_SECONDS))
    );
});

const percent = (seconds: number) => `${(100 * seconds) / length.value}%`;

function onPointerDown(down: PointerEvent): void {
    if (down.button !== 0) return;
    const { left, width } = (down.currentTarget as Element).getBoundingClientRect();
    const seconds = length.peek();
    const scrub = ({ clientX }: PointerEvent) =>
        batch(() => {
            playing.value = false;
            seek(Math.floor(Math.min(Math.max((clientX - left) / width, 0), 1) * seconds * 1000) / 1000);
        });
    scrub(down);
    follow(down, scrub);
}

function onKeyDown(event: KeyboardEvent): void {
    const arrow = arrowOf(event);
    if (arrow) stepBy((arrow[0] - arrow[1]) * (event.shiftKey ? 10 : 1));
    else if (event.key === "Home") seek(0);
    else if (event.key === "End") seek(length.peek());
    else return;
    event.preventDefault();
}

function Marks() {
    const effect = loaded.value?.effect;
    const cues = (effect?.timeline ?? []).filter((cue) => cue.time <= length.value).slice(0, MOST_CUES);
    const [list, selected] = selection.value;
    return (
        <>
            <div class="ruler">
                {rulerTimes(length.value, 10).map((seconds) => (
                    <span key={seconds} style={{ left: percent(seconds) }}>
                        {seconds < 0.96 * length.value && `${seconds} s`}
                    </span>
                ))}
            </div>
            <div class="tracks">
                {cues.length > 0 && (
                    <div class="track cues">
                        {cues.map(({ time, state, over }) => (
                            <span class="cue" style={{ left: percent(time), width: percent(over) }}>
                                {state || "base"}
                            </span>
                        ))}
                    </div>
                )}
                {(effect ? tracksOf(effect, length.value) : []).map(({ name, layer, span, bursts }) => (
                    <div
                        key={layer}
                        class={`track ${list === "layers" && selected === layer ? "selected" : ""}`}
                        title={name}
                    >
                        {span && (
                            <span
                                class="span"
                                style={{ left: percent(span.start), width: percent(span.end - span.start) }}
                            />
                        )}
                        {bursts.map((seconds) => (
                            <span class="burst" style={{ left: percent(seconds) }} />
                        ))}
                        <span class="track-name">{name}</span>
                    </div>
                ))}
            </div>
        </>
    );
}

export function Scrubber() {
    return (
        <div
            class="scrubber"
            role="slider"
            aria-label="Playhead"
            aria-valuemin={0}
            aria-valuemax={length.value}
            aria-valuenow={Number(time.value.toFixed(playing.value ? 0 : 3))}
            tabIndex={0}
            onPointerDown={onPointerDown}
            onKeyDown={onKeyDown}
        >
            <Marks />
            <div class="playhead" style={{ left: percent(time.value) }} />
        </div>
    );
}
