// A place in the document that a control reads and writes, whatever short form the object around it has.
import * as doc from "../model/document.ts";
import type { Json, Path } from "../model/json.ts";
import { expand, type Group } from "./schema.ts";

export interface Slot {
    path: Path;
    /** Undefined if nothing is written there. */
    get(): Json | undefined;
    /** Undefined removes what is written. */
    set(value: Json | undefined): void;
}

/** Quick changes to one place, as by an arrow key, are one undo step. */
export function slotAt(path: Path): Slot {
    return {
        path,
        get: () => doc.get(path) ?? undefined,
        set: (value) => void (value === undefined ? doc.remove(path) : doc.set(path, value, path.join("."))),
    };
}

export function memberSlot(owner: Slot, group: Group, key: string): Slot {
    if (group.bare) return owner;
    const path = [...owner.path, key];
    return {
        path,
        get: () => expand(group, owner.get())[key] ?? undefined,
        set(value) {
            const written = owner.get();
            const object = expand(group, written);
            if (value !== undefined) {
                const isPlain = written === undefined || written === object;
                return isPlain ? slotAt(path).set(value) : owner.set({ ...object, [key]: value });
            }
            // An empty object can mean something else than none, as a camera does.
            const isLast = Object.keys(object).every((other) => other === key);
            (isLast && typeof owner.path.at(-1) === "string" ? owner : slotAt(path)).set(undefined);
        },
    };
}
