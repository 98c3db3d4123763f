import { useComputed, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { background, picture } from "./client.ts";
import { behind, connect, room } from "./connection.ts";
import { area, easelUnder, onKeyDown, onPointerDown, onWheel, sight } from "./gestures.ts";
import { Notices } from "./notices.tsx";
import { Overlay } from "./overlay.tsx";

/** Follows an element's size, and the display's density, until the function that it gives is called. */
function measure(element: Element): () => void {
    let density: MediaQueryList | undefined;
    const update = () => {
        const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
        // The browser puts each edge on a whole pixel.
        const pixels = (from: number, to: number) =>
            Math.round(to * devicePixelRatio) - Math.round(from * devicePixelRatio);
        area.value = { width, height };
        room.value = { width: pixels(left, right), height: pixels(top, bottom) };
        density?.removeEventListener("change", update);
        density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
        density.addEventListener("change", update);
    };
    const observer = new ResizeObserver(update);
    observer.observe(element);
    return () => {
        observer.disconnect();
        density?.removeEventListener("change", update);
    };
}

function Hint({ paints }: { paints: boolean }) {
    const painting = sight.value ? "Drag to paint · Right-drag to orbit" : "Drag to paint · Shift keeps it burning";
    return (
        <p class="viewport-hint">
            {paints ? painting : sight.value && "Drag to orbit · Shift-drag to pan · Scroll to zoom"}
        </p>
    );
}

export function Viewport() {
    const canvas = useRef<HTMLCanvasElement>(null);
    const paints = useSignal(false);
    const renderer = useComputed(() => picture.value?.renderer);
    useLayoutEffect(() => {
        const stops = canvas.current ? [measure(canvas.current), connect(canvas.current)] : [];
        return () => stops.forEach((stop) => stop());
    }, []);
    return (
        <div class="viewport" style={{ "--background": background.value }}>
            <div
                class={`viewport-surface ${paints.value ? "paints" : ""}`}
                role="application"
                aria-label="Viewport. The arrow keys orbit, with Shift they pan, and plus and minus zoom."
                tabIndex={0}
                onPointerDown={onPointerDown}
                onPointerMove={(event) => event.buttons || (paints.value = easelUnder(event) !== undefined)}
                onWheel={onWheel}
                onKeyDown={onKeyDown}
                onContextMenu={(event) => event.preventDefault()}
            >
                <canvas ref={canvas} role="img" aria-label="The effect" aria-busy={behind} data-renderer={renderer} />
                <Overlay />
                <Hint paints={paints.value} />
            </div>
            <Notices />
        </div>
    );
}
