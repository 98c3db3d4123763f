// <wick-effect>. docs/web.md lists its attributes and events.
import type { Effect } from "./effect.ts";
import { ATTRIBUTES, findMistake, readSettings } from "./element/attributes.ts";
import type { Painter } from "./element/painter.ts";
import { Playback } from "./element/playback.ts";
import { Screen } from "./element/screen.ts";
import { Theater, type Actor } from "./element/theater.ts";
import { messageOf } from "./error.ts";
import { fetchEffect } from "./fetch.ts";
import type { Instance } from "./instance.ts";

// Node and workers have no elements, but must be able to import this.
const Base = globalThis.HTMLElement ?? (Object as unknown as typeof HTMLElement);

/** Plays the effect file that `src` names. Its children show until then, and if that fails. */
export class WickEffectElement extends Base {
    static readonly observedAttributes = ATTRIBUTES;

    readonly #screen = new Screen(
        this,
        () => this.#invalidate(),
        () => this.#theater?.wake(),
    );
    readonly #changed = new Set<string>();
    #settings = readSettings(this);
    #theater?: Theater;
    #loading?: AbortController;
    #playback?: Playback;
    #stale = true;
    #ended = false;
    #askedToPlay = false;

    readonly #actor: Actor = {
        wantsFrame: () => this.#shows && (this.#stale || this.#moves),
        isStarting: () => !this.#playback?.started,
        drawFrame: (painter, seconds) => this.#drawFrame(painter, seconds),
        invalidate: () => this.#invalidate(),
    };

    /** The effect file's address. */
    get src(): string {
        return this.getAttribute("src") ?? "";
    }
    set src(value: string | URL | null) {
        this.#reflect("src", value);
    }

    /** One of the effect's states, or empty for none. */
    get state(): string {
        return this.getAttribute("state") ?? "";
    }
    set state(value: string | null) {
        this.#reflect("state", value);
    }

    get paused(): boolean {
        return this.hasAttribute("paused");
    }
    set paused(value: boolean) {
        this.toggleAttribute("paused", !!value);
    }

    /** Whether it is moving now: loaded, on screen, and not paused, ended or held still by reduced motion. */
    get playing(): boolean {
        return this.#shows && this.#moves && !document.hidden;
    }

    /** From the `load` event on. The element destroys it. */
    get effect(): Effect | undefined {
        return this.#playback?.effect;
    }

    /** The running effect, to `set`, `move` or `emit` from. A new `src` or `seed` replaces it. */
    get instance(): Instance | undefined {
        return this.#playback?.instance;
    }

    /** Plays even under reduced motion, so call it when the visitor asks. One that has ended starts again. */
    play(): void {
        this.#askedToPlay = true;
        this.paused = false;
        if (this.#ended) this.restart();
        this.#invalidate();
    }

    pause(): void {
        this.paused = true;
    }

    /** Starts the effect again. If it is not playing, it shows a good moment. */
    restart(): void {
        this.#playback?.rewind();
        this.#ended = false;
        this.#invalidate();
    }

    /** @internal */
    connectedCallback(): void {
        // A property that was set before the element was defined hides its accessor.
        for (const name of ["src", "state", "paused"] as const) {
            if (!Object.hasOwn(this, name)) continue;
            const value = this[name];
            Reflect.deleteProperty(this, name);
            Reflect.set(this, name, value);
        }
        this.#note("connection");
    }

    /** @internal */
    disconnectedCallback(): void {
        this.#note("connection");
    }

    /** @internal */
    attributeChangedCallback(name: string, before: string | null, after: string | null): void {
        if (before !== after) this.#note(name);
    }

    get #shows(): boolean {
        return !!this.#playback && this.#screen.isVisible;
    }

    get #moves(): boolean {
        return !this.paused && !this.#ended && (this.#askedToPlay || !this.#theater?.reducesMotion);
    }

    #reflect(name: string, value: unknown): void {
        if (value === null || value === undefined) this.removeAttribute(name);
        else this.setAttribute(name, String(value));
    }

    // Changes are applied together, so `src` and `state` may be set in any order, and a move in the page loses nothing.
    #note(change: string): void {
        if (this.#changed.size === 0) queueMicrotask(() => this.#applyChanges());
        this.#changed.add(change);
    }

    #applyChanges(): void {
        const changed = new Set(this.#theater ? this.#changed : ATTRIBUTES);
        this.#changed.clear();
        if (!this.isConnected) return this.#leave();
        this.#theater ??= this.#join();
        this.#settings = readSettings(this);
        for (const name of changed) {
            const mistake = findMistake(name, this.getAttribute(name));
            if (mistake) this.#report(mistake);
        }
        if (changed.has("src")) void this.#load(this.#theater);
        else if (changed.has("seed")) this.#respawn();
        else if (changed.has("state")) this.#applyState();
        this.#label();
        this.#invalidate();
    }

    #join(): Theater {
        this.#screen.watch();
        return Theater.join(this.#actor);
    }

    #leave(): void {
        this.#screen.unwatch();
        this.#unload();
        this.#screen.showFallback();
        this.#theater?.leave(this.#actor);
        this.#theater = undefined;
    }

    #unload(): void {
        this.#loading?.abort();
        this.#playback?.destroy();
        this.#playback = undefined;
    }

    // The old picture stays until the new one is drawn.
    async #load(theater: Theater): Promise<void> {
        this.#unload();
        const { src } = this;
        if (!src) return this.#screen.showFallback();
        const { signal } = (this.#loading = new AbortController());
        try {
            const wick = await theater.wick;
            const effect = await fetchEffect(wick, src, { signal });
            if (signal.aborted) return effect.destroy();
            this.#playback = new Playback(wick, effect);
            this.#respawn();
        } catch (thrown) {
            if (!signal.aborted) this.#fail(thrown);
            return;
        }
        this.#label();
        this.#invalidate();
        this.dispatchEvent(new Event("load"));
    }

    #respawn(): void {
        this.#playback?.respawn(this.#settings.seed);
        this.#ended = false;
        if (this.state) this.#applyState();
    }

    #applyState(): void {
        const playback = this.#playback;
        if (!playback) return;
        const blends = playback.started && this.#moves;
        try {
            playback.instance.setState(this.state, blends ? this.#settings.transition : 0);
            // A still shows a state only if its particles were born in it.
            if (playback.started && !blends && !this.#ended) playback.rewind();
        } catch (thrown) {
            this.#report(thrown);
        }
    }

    #label(): void {
        this.#screen.label(this.getAttribute("alt") ?? this.effect?.name ?? "");
    }

    #invalidate(): void {
        this.#stale = true;
        this.#theater?.wake();
    }

    #drawFrame(painter: Painter, seconds: number): void {
        const playback = this.#playback;
        const context = this.#screen.canvas.getContext("2d");
        this.#stale = false;
        if (!playback || !context) return;
        const { size } = this.#screen;
        try {
            playback.update(seconds, this.#moves);
            painter.paint(context, size, playback.world, playback.findCamera(size.width / size.height), this.#settings);
            this.#screen.hideFallback();
            if (this.#moves && playback.isOver) this.#finish(playback);
        } catch (thrown) {
            this.#fail(thrown);
        }
    }

    #finish(playback: Playback): void {
        if (!this.hasAttribute("once")) return playback.rewind();
        this.#ended = true;
        this.dispatchEvent(new Event("ended"));
    }

    #fail(thrown: unknown): void {
        this.#unload();
        this.#screen.showFallback();
        this.#report(thrown);
    }

    #report(error: unknown): void {
        const message = messageOf(error);
        if (this.dispatchEvent(new ErrorEvent("error", { error, message, cancelable: true }))) {
            console.error(`<wick-effect>: ${message}`, this);
        }
    }
}

declare global {
    interface HTMLElementTagNameMap {
        "wick-effect": WickEffectElement;
    }
}

// A page may load two copies of the package.
if (globalThis.customElements && !customElements.get("wick-effect")) {
    customElements.define("wick-effect", WickEffectElement);
}
