// What the rest of the studio knows about the running effect, and how it steers playback.
import { batch, computed, signal } from "@preact/signals";
import type { Loaded, Orders, Picture, Problem, Reply, Settings } from "./messages.ts";
import type { View } from "./sight.ts";
import { ORIGIN } from "./vector.ts";

export type { Problem };

/** An effect as C reads it back: the shape of a file, with every default filled in. */
export type ReadBack = Record<string, unknown>;

/** Why the text as it stands is not the effect that runs. */
export const error = signal<Problem | undefined>(undefined);

export const loaded = signal<Loaded | undefined>(undefined);

/** A likely mistake in a valid effect. */
export const warning = computed(() => (error.value ? undefined : loaded.value?.warning));

/** The last effect that loaded. */
export const goodEffect = computed(() => loaded.value?.effect as ReadBack | undefined);

/** Whether time passes. Anyone may set it. */
export const playing = signal(true);

/** The seconds since the effect's start that are shown, or about to be. */
export const time = signal(0);

export const picture = signal<Picture | undefined>(undefined);
export const seeking = signal<Reply["seeking"]>(undefined);

export const state = signal("");
export const emitter = signal(ORIGIN);
/** The user's own point of view, if they have moved from the effect's. */
export const view = signal<View | undefined>(undefined);
/** A color, or "transparent" for a checkerboard. */
export const background = signal("#000000");
export const renderer = signal<Settings["renderer"]>("auto");

/** What has not been sent to the worker yet. */
export const orders = signal<Orders>({});

export function order(more: Orders): void {
    orders.value = { ...orders.peek(), ...more };
}

export function togglePlaying(): void {
    playing.value = !playing.value;
}

export function seek(seconds: number, more: Orders = {}): void {
    batch(() => {
        time.value = seconds;
        order({ seek: seconds, ticks: 0, ...more });
    });
}

export function stepBy(ticks: number): void {
    batch(() => {
        playing.value = false;
        order({ ticks: (orders.peek().ticks ?? 0) + ticks });
    });
}

export function resetView(): void {
    batch(() => {
        view.value = undefined;
        emitter.value = ORIGIN;
        order({ refit: true });
    });
}
