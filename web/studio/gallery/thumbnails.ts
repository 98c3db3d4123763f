import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";
import { startWorker } from "../workers.ts";
import type { Drawn, Wanted } from "./messages.ts";
import type { Preset } from "./presets.ts";

/** Keeps the canvases in view alive. `grid` has a card for each preset, in their order. */
export function useThumbnails(grid: RefObject<HTMLElement | null>, presets: Preset[]): void {
    useEffect(() => {
        if (!grid.current) return;
        const cards = [...grid.current.children];
        const canvases = cards.map((card) => card.querySelector("canvas"));
        const inView = new Set<Element | null>();
        const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
        const worker = startWorker("gallery/worker.ts");

        function send() {
            const favorite = cards.find((card) => card.matches(":hover")) ?? document.activeElement;
            const wanted: Wanted = {
                visible: presets.filter((_, index) => !document.hidden && inView.has(canvases[index] ?? null)),
                favorite: presets.find((_, index) => cards[index] === favorite)?.name,
                moves: !reducedMotion.matches,
                density: devicePixelRatio,
            };
            worker.postMessage(wanted);
        }

        worker.onmessage = ({ data }: MessageEvent<Drawn>) => {
            const canvas = canvases[presets.findIndex(({ name }) => name === data.name)];
            const { width, height } = data.image;
            if (canvas && canvas.width !== width) Object.assign(canvas, { width, height });
            canvas?.getContext("2d")?.putImageData(data.image, 0, 0);
        };
        const observer = new IntersectionObserver((entries) => {
            for (const { target, isIntersecting } of entries) inView[isIntersecting ? "add" : "delete"](target);
            send();
        });
        canvases.forEach((canvas) => canvas && observer.observe(canvas));
        const listening = new AbortController();
        reducedMotion.addEventListener("change", send, listening);
        document.addEventListener("visibilitychange", send, listening);
        for (const type of ["pointerover", "focusin"]) grid.current.addEventListener(type, send, listening);
        return () => {
            listening.abort();
            observer.disconnect();
            worker.terminate();
        };
    }, [presets]);
}
