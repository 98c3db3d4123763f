// What the list of layers, the controls and the viewport's handles agree is being looked at. None of it is saved.
import { signal } from "@preact/signals";

/**
 * The JSON path of what is selected: `[]` for the effect's own settings, `["layers", 2]`,
 * `["layers", 2, "fields", 0]`, `["colliders", 1]`, `["lights", 0]`, `["scene", 3]`, `["states", "gas"]` or
 * `["timeline"]`. After an edit of the text or an undo it may lead nowhere.
 */
export const selection = signal<readonly (string | number)[]>([]);

/** The position in `layers` of the one layer to draw, or null for all. The others still run, as they may carry it. */
export const solo = signal<number | null>(null);
