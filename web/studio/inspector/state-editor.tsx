// The changes that a state makes, each with the control of the property that it changes.
import { useEffect, useState } from "preact/hooks";
import * as doc from "../model/document.ts";
import { isObject, valueAt, type Json, type JsonObject, type Path } from "../model/json.ts";
import { goodEffect, state as shownState } from "../stage/client.ts";
import { IconButton } from "../ui/button.tsx";
import { SelectField } from "./controls/fields.tsx";
import { Row } from "./rows.tsx";
import {
    expand,
    firstValue,
    itemLabel,
    itemsOf,
    propertiesOf,
    propertyAt,
    title,
    typeOf,
    type Property,
} from "./schema.ts";
import { slotAt } from "./slot.ts";
import { readStatePath, writeStatePath } from "./state-paths.ts";
import { table } from "./table.ts";

/** The property as the path reaches it: one item of a list is an object, and one part of a value is plain. */
function reachedBy(effect: JsonObject, path: Path): Property | undefined {
    const property = propertyAt(table(), effect, path);
    if (!property || path.at(-1) === property.name) return property;
    if (property.group) return { ...property, type: "object" };
    const isColor = property.type === "color" && ["min", "max", "mean", "spread"].includes(String(path.at(-1)));
    return { ...property, type: isColor ? "plain_color" : "number", default: null };
}

/** The effect and each of its parts, by their paths. */
function partsOf(effect: JsonObject): Path[] {
    const within = (owner: Path, keys: string[]) =>
        keys.flatMap((key) => itemsOf(valueAt(effect, [...owner, key])).map((_, index) => [...owner, key, index]));
    const layers = within([], ["layers"]).flatMap((layer) => [layer, ...within(layer, ["fields", "colliders"])]);
    return [...layers, ...within([], ["fields", "colliders", "lights", "scene"]), []];
}

/** What a state may change in an object, and in the objects within it. */
function changesOf(effect: JsonObject, owner: Path): { path: Path; value: Json }[] {
    const group = owner.length === 0 ? table() : propertyAt(table(), effect, owner)?.group;
    if (!group) return [];
    const written = valueAt(effect, owner);
    return propertiesOf(group, typeOf(group, written)).flatMap((property) => {
        const path = [...owner, property.name];
        const isFixed = ["name", "type", "wick", "$schema"].includes(property.name);
        if (isFixed || property.applies === "on_restart" || property.type === "list") return [];
        if (property.group) return changesOf(effect, path);
        return [{ path, value: expand(group, written)[property.name] ?? firstValue(property, effect) }];
    });
}

const MOST_PARTS = 1000;

function AddChange({ state }: { state: Path }) {
    const effect = doc.value.value;
    const [chosen, choose] = useState("0");
    const parts = partsOf(effect).slice(0, MOST_PARTS);
    const part = parts[Number(chosen)] ?? [];
    const changes = changesOf(effect, part);
    const nameOfPart = (path: Path) =>
        (path.length > 2 ? `${itemLabel(effect, path.slice(0, 2))} › ` : "") + itemLabel(effect, path);
    const add = (index: string) => {
        const change = changes[Number(index)];
        const at = change && [...state, writeStatePath(table(), effect, change.path)];
        if (at && doc.get(at) === undefined) doc.set(at, change.value);
    };
    return (
        <div class="fields add-change">
            <SelectField
                label="Part to change"
                value={chosen}
                options={parts.map((path, index) => [String(index), nameOfPart(path)])}
                onChange={choose}
            />
            <SelectField
                label="Add a change"
                value="Add change"
                options={changes.map(({ path }, index) => [String(index), title(path.slice(part.length).join(" "))])}
                onChange={add}
            />
        </div>
    );
}

export function StateEditor({ state, query }: { state: Path; query: string }) {
    const effect = doc.value.value;
    const changes = doc.get(state);
    const hasLoaded = valueAt(goodEffect.value as JsonObject | undefined, state) !== undefined;
    // Its changes would not be seen in any other state.
    useEffect(() => {
        if (hasLoaded) shownState.value = String(state[1]);
        return () => void (shownState.value = "");
    }, [state[1], hasLoaded]);
    const keys = Object.keys(isObject(changes) ? changes : {}).filter((key) => key.includes(query.toLowerCase()));
    return (
        <section class="section state-changes">
            <p class="hint">A state lists how it differs from the effect. The picture shows it while it is selected.</p>
            <AddChange state={state} />
            {keys.map((key) => {
                const path = readStatePath(table(), effect, key);
                const property = path && reachedBy(effect, path);
                const slot = slotAt([...state, key]);
                if (property) return <Row key={key} property={property} slot={slot} name={key} />;
                return (
                    <div key={key} class="property wide set">
                        <span class="property-name">{key}</span>
                        <code class="property-control">{JSON.stringify(slot.get())}</code>
                        <IconButton
                            class="property-reset"
                            icon="trash"
                            label={`Remove ${key}`}
                            onClick={() => slot.set(undefined)}
                        />
                    </div>
                );
            })}
        </section>
    );
}
