import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../ui/button.tsx";
import { Tabs } from "../ui/tabs.tsx";
import type { Picture } from "./messages.ts";

const BACKDROPS = [
    { id: "checker", label: "Checker", colors: ["#242427", "#2f2f33"] },
    { id: "black", label: "Black", colors: ["#000"] },
    { id: "gray", label: "Gray", colors: ["#777"] },
    { id: "white", label: "White", colors: ["#fff"] },
] as const;
const SIDE = 360;
const SQUARE = 12;

// The backdrop is in the canvas, since light has to be added to it.
function paint(canvas: HTMLCanvasElement, colors: readonly string[], picture: Picture | undefined): void {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) return;
    context.reset();
    context.scale(canvas.width / SIDE, canvas.height / SIDE);
    context.fillStyle = colors[0] ?? "";
    context.fillRect(0, 0, SIDE, SIDE);
    context.fillStyle = colors.at(-1) ?? "";
    for (let y = 0; y < SIDE; y += SQUARE) {
        for (let x = y % (2 * SQUARE); x < SIDE; x += 2 * SQUARE) context.fillRect(x, y, SQUARE, SQUARE);
    }
    for (const bitmap of [picture?.cover, picture?.light]) {
        if (bitmap?.width) {
            const scale = SIDE / Math.max(bitmap.width, bitmap.height);
            const [width, height] = [bitmap.width * scale, bitmap.height * scale];
            context.drawImage(bitmap, (SIDE - width) / 2, (SIDE - height) / 2, width, height);
        }
        context.globalCompositeOperation = "lighter";
    }
}

/** Shows the newest frame while there is no `fps`, and then plays them all. */
export function Preview({ pictures, fps, hint }: { pictures: Picture[]; fps?: number; hint: string }) {
    const canvas = useRef<HTMLCanvasElement>(null);
    const [backdrop, setBackdrop] = useState<(typeof BACKDROPS)[number]["id"]>("checker");
    const [playing, setPlaying] = useState(() => !matchMedia("(prefers-reduced-motion: reduce)").matches);
    const [frame, setFrame] = useState(0);
    const count = pictures.length;
    const shown = fps ? frame % count : count - 1;

    useEffect(() => {
        if (!fps || !playing) return;
        const start = performance.now() - (shown / fps) * 1000;
        let request = requestAnimationFrame(function tick() {
            setFrame(Math.floor(((performance.now() - start) / 1000) * fps));
            request = requestAnimationFrame(tick);
        });
        return () => cancelAnimationFrame(request);
    }, [fps, playing]);

    useLayoutEffect(() => {
        const { colors } = BACKDROPS.find(({ id }) => id === backdrop) ?? BACKDROPS[0];
        if (canvas.current) paint(canvas.current, colors, pictures[shown]);
    }, [backdrop, pictures[shown]]);

    const side = Math.round(SIDE * devicePixelRatio);
    return (
        <div class="export-preview">
            <div class="export-screen">
                <canvas ref={canvas} width={side} height={side} role="img" aria-label="The exported frames" />
                {count === 0 && <p>{hint}</p>}
            </div>
            <div class="export-transport">
                <IconButton
                    icon={playing ? "pause" : "play"}
                    label={playing ? "Pause the preview" : "Play the preview"}
                    disabled={!fps}
                    onClick={() => setPlaying(!playing)}
                />
                <input
                    type="range"
                    aria-label="Frame"
                    disabled={!fps}
                    max={Math.max(count - 1, 1)}
                    value={fps ? shown : 0}
                    onInput={({ currentTarget }) => {
                        setPlaying(false);
                        setFrame(currentTarget.valueAsNumber);
                    }}
                />
            </div>
            <Tabs label="Backdrop" tabs={BACKDROPS} selected={backdrop} onSelect={setBackdrop} />
        </div>
    );
}
