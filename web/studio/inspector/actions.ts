// Adding, removing, moving and renaming the items of an effect. Each action is one undo step.
import * as doc from "../model/document.ts";
import type { Json, JsonObject, Path } from "../model/json.ts";
import { editKeepingStates, referencesTo, statesOf, strandedFlows, type Relocation } from "./references.ts";
import { freshName, itemsOf, layerNames, nameOf, propertyAt } from "./schema.ts";
import { selection, solo } from "./selection.ts";
import { isWithin } from "./state-paths.ts";
import { table } from "./table.ts";

const MAX_NAME_BYTES = 63;

export const isLayer = (path: Path) => path.length === 2 && path[0] === "layers";
export const isState = (path: Path) => path.length === 2 && path[0] === "states";
const split = (path: Path) => ({ list: path.slice(0, -1), index: Number(path.at(-1)) });

function siblingNames(path: Path): string[] {
    if (isState(path)) return statesOf(doc.value.peek()).map(([name]) => name);
    return isLayer(path) ? layerNames(doc.value.peek()) : itemsOf(doc.get(path.slice(0, -1))).map(nameOf);
}

/** The name that a layer gets by default depends on its place, and on the names of the others. */
function writeLayerNames(): void {
    layerNames(doc.value.peek()).forEach((name, index) => {
        if (!nameOf(doc.get(["layers", index]))) doc.set(["layers", index, "name"], name);
    });
}

type Renumbering = (index: number) => number | undefined;

function relocation(list: Path, renumber: Renumbering): Relocation {
    return (path) => {
        const old = path[list.length];
        if (!isWithin(path, list) || typeof old !== "number") return path;
        const index = renumber(old);
        return index === undefined ? undefined : path.with(list.length, index);
    };
}

function moveSelection(list: Path, renumber: Renumbering): void {
    const relocate = relocation(list, renumber);
    selection.value = relocate(selection.peek()) ?? list.slice(0, -1);
    if (solo.peek() !== null) solo.value = (relocate(["layers", solo.peek() ?? 0])?.[1] as number) ?? null;
}

/** Edits a list. `renumber` says where each item goes, so that states, the selection and solo can follow. */
function rearrange(list: Path, edit: () => void, renumber: Renumbering): void {
    if (!doc.editable.peek()) return;
    const before = [...itemsOf(doc.get(list)).keys()];
    const redo = () => moveSelection(list, renumber);
    const undo = () => moveSelection(list, (index) => before.find((old) => renumber(old) === index));
    doc.transaction(() => {
        if (isLayer([...list, 0])) writeLayerNames();
        if (list[0] === "states") edit();
        else editKeepingStates(edit, relocation(list, renumber));
        redo();
        doc.follow({ undo, redo });
    });
}

/** Adds an item at the end, under a name of its own if it has one, and gives its path. */
export function addItem(list: Path, item: Json): Path {
    const end = itemsOf(doc.get(list)).length;
    const path = [...list, end];
    const name = nameOf(item);
    const add = () =>
        doc.insert(path, name ? { ...(item as JsonObject), name: freshName(name, siblingNames(path)) } : item);
    rearrange(list, add, (index) => (index < end ? index : index + 1));
    return path;
}

export function addState(changes: Json = {}, base = "state"): Path {
    const path = ["states", freshName(base, siblingNames(["states", base]))];
    doc.set(path, changes);
    return path;
}

export function duplicateItem(path: Path): Path {
    if (isState(path)) return addState(doc.get(path), String(path[1]));
    const { list, index } = split(path);
    const copy = [...list, index + 1];
    const duplicate = () => {
        const names = siblingNames(path);
        doc.duplicate(path);
        if (names[index]) doc.set([...copy, "name"], freshName(names[index], names));
    };
    rearrange(list, duplicate, (other) => (other > index ? other + 1 : other));
    return copy;
}

export function moveItem(path: Path, to: number): void {
    const { list, index } = split(path);
    const order = [...itemsOf(doc.get(list)).keys()];
    if (to === index || !(to in order)) return;
    order.splice(to, 0, ...order.splice(index, 1));
    rearrange(
        list,
        () => doc.move(path, to),
        (other) => (other in order ? order.indexOf(other) : other),
    );
}

function cuesOf(state: Json | undefined): Path[] {
    const cues = itemsOf(doc.get(["timeline"])).map((_, index) => ["timeline", index]);
    return cues.filter((cue) => doc.get([...cue, "state"]) === state);
}

/** Makes a layer emit by itself. */
export function detachLayer(layer: Path): void {
    resetProperties(["on", "when", "inherit_color"].map((key) => [...layer, key]));
}

/** Removes properties, and what the states do to them. */
function resetProperties(paths: Path[]): void {
    editKeepingStates(
        () => paths.forEach(doc.remove),
        (path) => (paths.some((gone) => isWithin(path, gone)) ? undefined : path),
    );
}

/** Removes an item and what cannot do without it. Gives the kinds of those, such as "field". */
export function removeItem(path: Path): string[] {
    const dependents: string[] = [];
    const removeDependent = (item: Path) => {
        dependents.push(propertyAt(table(), doc.value.peek(), item)?.group?.name ?? "change");
        removeAlone(item);
    };
    if (!doc.editable.peek()) return [];
    doc.transaction(() => {
        if (isState(path)) {
            cuesOf(path[1]).reverse().forEach(removeDependent);
            doc.remove(path);
            selection.value = [];
            return;
        }
        const name = isLayer(path) ? siblingNames(path)[split(path).index] : undefined;
        removeAlone(path);
        // From the last, so that the paths of the others hold.
        for (const reference of name ? referencesTo(name).reverse() : []) {
            const owner = reference.slice(0, -1);
            if (isLayer(owner)) detachLayer(owner);
            else removeDependent(isState(owner) ? reference : owner);
        }
        if (name) strandedFlows().reverse().forEach(removeDependent);
        if (itemsOf(doc.get(["lights"])).length === 0 && (name || path[0] === "lights")) {
            resetProperties(layerNames(doc.value.peek()).map((_, index) => ["layers", index, "lit"]));
        }
    });
    return dependents;
}

function removeAlone(path: Path): void {
    if (typeof path.at(-1) !== "number") return void doc.remove(path);
    const { list, index } = split(path);
    rearrange(
        list,
        () => doc.remove(path),
        (other) => (other === index ? undefined : other > index ? other - 1 : other),
    );
}

/** Gives the reason if the name cannot be used. */
export function renameItem(path: Path, name: string): string | undefined {
    const names = siblingNames(path);
    const old = isState(path) ? String(path[1]) : (names[split(path).index] ?? "");
    if (name === old || !doc.editable.peek()) return undefined;
    if (!name && (isLayer(path) || isState(path))) return "It needs a name.";
    if (name && names.includes(name)) return `Another is already called “${name}”.`;
    if (new TextEncoder().encode(name).length > MAX_NAME_BYTES) return `A name has at most ${MAX_NAME_BYTES} bytes.`;
    if (/\p{Cc}/u.test(name)) return "A name cannot hold a control character.";
    if (isState(path) && name.includes(".")) return "A state’s name cannot hold a dot.";
    doc.transaction(() => {
        if (isState(path)) {
            for (const cue of cuesOf(old)) doc.set([...cue, "state"], name);
            doc.renameKeys(["states"], new Map([[old, name]]));
            selection.value = ["states", name];
            return;
        }
        if (isLayer(path)) {
            for (const reference of referencesTo(old)) doc.set(reference, name);
            writeLayerNames();
        }
        editKeepingStates(() => (name ? doc.set([...path, "name"], name) : doc.remove([...path, "name"])));
    });
    return undefined;
}

export function toggleVisible(path: Path): void {
    const visible = [...path, "visible"];
    if (doc.get(visible) === false) doc.remove(visible);
    else doc.set(visible, false);
}
