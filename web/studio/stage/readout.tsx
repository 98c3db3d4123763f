// Live counts and timings.
import { useRef } from "preact/hooks";
import { loaded, picture, playing, seeking } from "./client.ts";
import { halted } from "./connection.ts";
import type { Picture } from "./messages.ts";
import { cellCount } from "./outline.ts";

const AVERAGED_MILLISECONDS = 400;

/** While playing, numbers are averaged and held long enough to read. */
function useSteady(latest: Picture | undefined): (Picture & { rate?: number }) | undefined {
    const kept = useRef({ since: 0, pictures: [] as Picture[], shown: latest as ReturnType<typeof useSteady> }).current;
    const elapsed = performance.now() - kept.since;
    if (latest && latest !== kept.pictures.at(-1)) kept.pictures.push(latest);
    if (!latest || !playing.value || !kept.shown) {
        Object.assign(kept, { since: performance.now(), pictures: [], shown: latest });
    } else if (elapsed > AVERAGED_MILLISECONDS) {
        const pictures = kept.pictures.splice(0);
        const mean = (key: "simulateMilliseconds" | "drawMilliseconds") =>
            pictures.reduce((sum, each) => sum + each[key], 0) / pictures.length;
        kept.since = performance.now();
        kept.shown = {
            ...latest,
            simulateMilliseconds: mean("simulateMilliseconds"),
            drawMilliseconds: mean("drawMilliseconds"),
            rate: (1000 * pictures.length) / elapsed,
        };
    }
    return kept.shown;
}

function Figure({ value, unit }: { value: string; unit: string }) {
    return (
        <span>
            <b>{value}</b> {unit}
        </span>
    );
}

export function Readout() {
    const shown = useSteady(picture.value);
    const effect = loaded.value?.effect;
    if (seeking.value) {
        return (
            <label class="readout">
                Catching up <progress value={seeking.value.share} />
            </label>
        );
    }
    if (!shown || !effect || halted.value) return null;
    const cells = cellCount(effect);
    const hasParticles = effect.layers.some(({ type }) => type === "particles");
    return (
        <div class="readout">
            {hasParticles && <Figure value={shown.particles.toLocaleString()} unit="particles" />}
            {cells > 0 && <Figure value={cells.toLocaleString()} unit="cells" />}
            {shown.rate && <Figure value={shown.simulateMilliseconds.toFixed(1)} unit="ms to simulate" />}
            <Figure
                value={shown.drawMilliseconds.toFixed(1)}
                unit={`ms to draw (${shown.renderer === "cpu" ? "CPU" : "WebGL"})`}
            />
            {shown.rate && <Figure value={shown.rate.toFixed(0)} unit="fps" />}
        </div>
    );
}
