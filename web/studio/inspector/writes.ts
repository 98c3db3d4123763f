// What a change from a control writes, along with what it needs to be valid.
import * as doc from "../model/document.ts";
import type { Json, Path } from "../model/json.ts";
import { addItem, detachLayer, isLayer } from "./actions.ts";
import { editKeepingStates } from "./references.ts";
import { expand, firstValue, itemsOf, newObject, type Group, type Property } from "./schema.ts";
import type { Slot } from "./slot.ts";
import { isWithin } from "./state-paths.ts";

/** A layer that emits at an event has bursts that fire once, and no rate. */
function emitAtEvent(layer: Path, event: Json): void {
    const [burst] = itemsOf(doc.get([...layer, "bursts"]));
    const count = (burst && doc.get([...layer, "bursts", 0, "count"])) ?? 5;
    const dropped = ["rate", "rate_over_distance", "bursts"].map((key) => [...layer, key]);
    const edit = () => {
        dropped.forEach(doc.remove);
        doc.set([...layer, "when"], event);
        doc.set([...layer, "bursts"], [{ count }]);
    };
    editKeepingStates(edit, (path) => (dropped.some((gone) => isWithin(path, gone)) ? undefined : path));
}

export function write(slot: Slot, property: Property, value: Json | undefined): void {
    const owner = slot.path.slice(0, -1);
    if (isLayer(owner) && property.name === "on" && !value) return detachLayer(owner);
    if (isLayer(owner) && property.name === "when" && value && value !== "life") return emitAtEvent(owner, value);
    if (!property.group || slot.path[0] === "states") return slot.set(value);
    const isItem = (path: Path) => isWithin(path, slot.path) && typeof path[slot.path.length] === "number";
    editKeepingStates(
        () => slot.set(value),
        (path) => (isItem(path) ? undefined : path),
    );
}

export function retype(slot: Slot, group: Group, type: string): void {
    const edit = () => slot.set(newObject(group, type, doc.value.peek(), slot.get()));
    if (slot.path[0] === "states") edit();
    else editKeepingStates(edit);
}

/** Adds an item of `type` to a list, and gives its path. */
export function addNew(list: Path, group: Group, type?: string): Path {
    const effect = doc.value.peek();
    const item = newObject(group, type, effect);
    const last = itemsOf(doc.get(list)).at(-1);
    const [first] = group.properties;
    // Cues are in order of time, and a corner on the one before it would not show.
    if (group.name === "cue") return addItem(list, { time: last ? Number(expand(group, last).time) + 1 || 0 : 0 });
    if (group.name === "point" && first) {
        const [x = 0, y = 0, z = 0] = itemsOf(last ?? firstValue(first, effect)).map(Number);
        return addItem(list, [x, y + 0.5, z]);
    }
    return addItem(list, group.name === "layer" ? { type: type ?? "", name: type ?? "" } : item);
}
