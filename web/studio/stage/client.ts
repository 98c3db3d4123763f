// What the rest of the studio knows about the running effect, and how it steers playback.
import { signal } from "@preact/signals";

/** An error or a warning about the effect's text. */
export interface Problem {
    /** The cause, without the place. */
    message: string;
    /** From 1. */
    line?: number;
    /** As for `--set`, such as "flames.life". */
    path?: string;
}

/** An effect as C reads it back: the shape of a file, with every default filled in. */
export type ReadBack = Record<string, unknown>;

/** Why the text as it stands is not the effect that runs. */
export const error = signal<Problem | undefined>(undefined);

/** A likely mistake in a valid effect. */
export const warning = signal<Problem | undefined>(undefined);

/** The last effect that loaded. */
export const goodEffect = signal<ReadBack | undefined>(undefined);

/** Whether time passes. Anyone may set it. */
export const playing = signal(true);

/** The seconds since the effect's start, as last drawn. */
export const time = signal(0);

export function togglePlaying(): void {
    playing.value = !playing.value;
}
