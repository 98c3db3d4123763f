// What an element shows: a canvas, or its children until there is a picture. It knows its size and whether it can be seen.
import type { Size } from "./painter.ts";

const STYLE = `
:host { display: block; position: relative; aspect-ratio: 16 / 9 }
:host([hidden]), slot[hidden] { display: none }
canvas { position: absolute; inset: 0; width: 100%; height: 100%; border-radius: inherit; pointer-events: none }`;

export class Screen {
    readonly canvas = document.createElement("canvas");
    readonly #fallback = document.createElement("slot");
    readonly #observers: (ResizeObserver | IntersectionObserver)[];
    #size: Size = { width: 0, height: 0 };
    #intersects = false;

    /** `onStale` means that the picture must be drawn again, and `onScroll` that it came into view or left it. */
    constructor(host: HTMLElement, onStale: () => void, onScroll: () => void) {
        const root = host.attachShadow({ mode: "open" });
        // A page's Content-Security-Policy may forbid a <style>, but not this.
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(STYLE);
        root.adoptedStyleSheets = [sheet];
        root.append(this.#fallback, this.canvas);
        this.canvas.setAttribute("role", "img");
        // A canvas is cleared when the browser's GPU process restarts.
        this.canvas.addEventListener("contextrestored", onStale);
        this.#observers = [
            new ResizeObserver((entries) => {
                this.#size = entries.at(-1)?.contentRect ?? this.#size;
                onStale();
            }),
            new IntersectionObserver((entries) => {
                this.#intersects = !!entries.at(-1)?.isIntersecting;
                onScroll();
            }),
        ];
    }

    get isVisible(): boolean {
        return this.#intersects && this.#size.width > 0 && this.#size.height > 0;
    }

    /** In the device's pixels. */
    get size(): Size {
        return { width: this.#size.width * devicePixelRatio, height: this.#size.height * devicePixelRatio };
    }

    watch(): void {
        for (const observer of this.#observers) observer.observe(this.canvas);
    }

    unwatch(): void {
        for (const observer of this.#observers) observer.disconnect();
        this.#intersects = false;
    }

    /** An empty label hides it from screen readers. */
    label(text: string): void {
        this.canvas.setAttribute("aria-label", text);
        this.canvas.setAttribute("aria-hidden", String(!text));
    }

    hideFallback(): void {
        this.#fallback.hidden = true;
    }

    showFallback(): void {
        this.canvas.width = this.canvas.height = 0;
        this.#fallback.hidden = false;
    }
}
