// What the elements of a page share: the library, the painter, and one request for each animation frame.
import { createWick } from "../player.ts";
import type { Wick } from "../wick.ts";
import { Painter } from "./painter.ts";

export interface Actor {
    /** Whether it has a frame to draw. */
    wantsFrame(): boolean;
    /** Whether that frame is its first, which runs the warm-up. */
    isStarting(): boolean;
    /** `seconds` have passed since the last frame. */
    drawFrame(painter: Painter, seconds: number): void;
    /** Its picture may be out of date. */
    invalidate(): void;
}

// After a stall an effect carries on from where it was, since catching up would stall the page again.
const LONGEST_STEP_SECONDS = 0.1;
// For each frame, so that many elements that appear at once do not freeze the page.
const STARTING_MILLISECONDS = 10;

let current: Theater | undefined;

export class Theater {
    readonly wick: Promise<Wick> = createWick();
    readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    readonly #actors = new Set<Actor>();
    readonly #open = new AbortController();
    #painter?: Painter;
    #requested = false;
    #lastTime?: number;

    /** The page's theater, which lasts until its last actor leaves. */
    static join(actor: Actor): Theater {
        current ??= new Theater();
        current.#actors.add(actor);
        return current;
    }

    private constructor() {
        const { signal } = this.#open;
        this.wick.then(
            (wick) => (this.#painter = new Painter(wick, this.#invalidate)),
            () => undefined, // Each element reports it.
        );
        document.addEventListener("visibilitychange", () => this.wake(), { signal });
        this.#reducedMotion.addEventListener("change", this.#invalidate, { signal });
        this.#watchPixelRatio();
    }

    get reducesMotion(): boolean {
        return this.#reducedMotion.matches;
    }

    leave(actor: Actor): void {
        this.#actors.delete(actor);
        if (this.#actors.size > 0) return;
        this.#open.abort();
        this.#painter?.destroy();
        current = undefined;
    }

    /** Asks for a frame if any actor wants one. Otherwise nothing runs. */
    wake(): void {
        if (!document.hidden && [...this.#actors].some((actor) => actor.wantsFrame())) {
            if (!this.#requested) requestAnimationFrame((time) => this.#drawFrame(time));
            this.#requested = true;
        } else {
            this.#lastTime = undefined;
        }
    }

    readonly #invalidate = () => this.#actors.forEach((actor) => actor.invalidate());

    #watchPixelRatio(): void {
        const onChange = () => {
            this.#invalidate();
            this.#watchPixelRatio();
        };
        const options = { once: true, signal: this.#open.signal };
        matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, options);
    }

    #drawFrame(time: number): void {
        const seconds = Math.min((time - (this.#lastTime ?? time)) / 1000, LONGEST_STEP_SECONDS);
        this.#lastTime = time;
        this.#requested = false;
        const painter = this.#painter;
        if (!painter) return;
        painter.frame++;
        let startingTime = 0;
        for (const actor of this.#actors) {
            const isStarting = actor.isStarting();
            if (!actor.wantsFrame() || (isStarting && startingTime > STARTING_MILLISECONDS)) continue;
            const before = performance.now();
            actor.drawFrame(painter, seconds);
            if (isStarting) startingTime += performance.now() - before;
        }
        this.wake();
    }
}
