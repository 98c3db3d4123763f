// The effect's parts: its layers, with their fields and colliders, and then what belongs to the whole.
import "./layer-list.css";
import { useSignalEffect } from "@preact/signals";
import { useState } from "preact/hooks";
import * as doc from "../model/document.ts";
import { isObject, type JsonObject, type Path } from "../model/json.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { addItem, addState } from "./actions.ts";
import { cssGradient, isColor, safeColor } from "./colors.ts";
import { selectedPath } from "./inspector.tsx";
import { readKeys, type Key } from "./keys.ts";
import { ListRow, select } from "./list-row.tsx";
import { Menu, type MenuItem } from "./menu.tsx";
import { statesOf } from "./references.ts";
import { canAdd, expand, itemsOf, layerNames, propertyAt, title } from "./schema.ts";
import { hasEffect } from "./sections.ts";
import { selection, solo } from "./selection.ts";
import { starters } from "./starters.ts";
import { isWithin } from "./state-paths.ts";
import { paletteKeys } from "./swatches.ts";
import { table } from "./table.ts";
import { addNew } from "./writes.ts";

const hints: Record<string, string> = {
    particles: "Plain white particles",
    heat: "The classic fire, on a grid",
    ripple: "Waves on a sheet of water",
    fluid: "Simulated burning gas",
    gravity: "A steady pull",
    buoyancy: "Lifts what is hot",
    wind: "Carries particles along, in gusts",
    air: "Moves the air that drag acts in",
    vortex: "Swirls about an axis",
    attractor: "Pulls toward a point",
    turbulence: "Random eddies",
    flow: "Follows a fluid layer",
};

const groupAt = (list: Path) => propertyAt(table(), doc.value.value, list)?.group;
const pathsIn = (list: Path) => itemsOf(doc.get(list)).map((_, index) => [...list, index]);

function typeChoices(list: Path, heading?: string): MenuItem[] {
    const group = groupAt(list);
    if (!group?.types) return [];
    return group.types
        .filter((type) => canAdd(group, type, doc.value.value))
        .map((type, index) => ({
            label: title(type),
            hint: hints[type],
            heading: index === 0 ? heading : undefined,
            run: () => select(addNew(list, group, type)),
        }));
}

function colorsOf(layer: JsonObject): Key<string>[] {
    if (layer.type === "ripple") return [[0, "#5a8fb8"]];
    const named = hasEffect("palette", layer) ? (layer.palette ?? "fire") : undefined;
    if (typeof named === "string") return paletteKeys(named).slice(1);
    const keys = readKeys<string>(named ?? layer.color_over_life, "string");
    const color = isObject(layer.color) ? (layer.color.mean ?? layer.color.min) : layer.color;
    return keys.length > 0 && (named || !isColor(color)) ? keys : [[0, safeColor(color)]];
}

const Chip = ({ layer }: { layer: JsonObject }) => (
    <span class="chip" style={{ background: cssGradient(colorsOf(layer), "srgb") }} />
);

function layerChoices(): MenuItem[] {
    const ready = starters.map(({ label, hint, layer }, index) => ({
        label,
        hint,
        heading: index === 0 ? "Ready-made" : undefined,
        picture: <Chip layer={layer} />,
        run: () => select(addItem(["layers"], layer)),
    }));
    return [...ready, ...typeChoices(["layers"], "Blank")];
}

function noteOn(path: Path): string | undefined {
    const carrier = doc.get([...path, "on"]);
    return typeof carrier === "string" ? `on ${carrier}` : undefined;
}

/** Its fields and colliders show while it, or one of them, is selected. */
function Layer({ path, name }: { path: Path; name: string }) {
    const group = groupAt(path);
    const lists = ["fields", "colliders"].map((key) => [...path, key]).filter(groupAt);
    const choices = () => lists.flatMap((list) => typeChoices(list, title(String(list.at(-1)))));
    return (
        <>
            <ListRow
                path={path}
                label={name}
                note={noteOn(path)}
                mark={group && <Chip layer={expand(group, doc.get(path))} />}
            />
            {isWithin(selectedPath(), path) && lists.length > 0 && (
                <div class="list-children" role="group">
                    {lists.flatMap(pathsIn).map((child) => (
                        <ListRow
                            key={child.join()}
                            path={child}
                            note={noteOn(child) ?? (child[2] === "colliders" ? "collider" : undefined)}
                        />
                    ))}
                    <Menu
                        label={`Add a field or collider to ${name}`}
                        icon="plus"
                        variant="quiet"
                        disabled={!doc.editable.value}
                        items={choices}
                    >
                        Field or collider
                    </Menu>
                </div>
            )}
        </>
    );
}

function Folder({ list, label, noun }: { list: string; label: string; noun: string }) {
    const [opened, setOpened] = useState(false);
    const group = groupAt([list]);
    const paths = list === "states" ? statesOf(doc.value.value).map(([name]) => [list, name]) : pathsIn([list]);
    const holdsSelection = selectedPath()[0] === list;
    const open = opened || holdsSelection;
    const toggle = () => {
        if (holdsSelection) selection.value = [];
        setOpened(!open);
    };
    const adding = { label: `Add ${noun}`, icon: "plus", disabled: !doc.editable.value } as const;
    return (
        <>
            <div class="list-folder">
                <Button
                    variant="quiet"
                    icon={open ? "chevron-down" : "chevron-right"}
                    aria-expanded={open}
                    onClick={toggle}
                >
                    {label} {paths.length > 0 && <small>{paths.length}</small>}
                </Button>
                {group?.types ? (
                    <Menu {...adding} variant="quiet" class="icon-only" items={() => typeChoices([list])} />
                ) : (
                    <IconButton {...adding} onClick={() => select(group ? addNew([list], group) : addState())} />
                )}
            </div>
            {open && (
                <div class="list-children" role="group">
                    {paths.map((path) => (
                        <ListRow key={path.join()} path={path} note={noteOn(path)} />
                    ))}
                </div>
            )}
        </>
    );
}

export function LayerList() {
    const names = layerNames(doc.value.value);
    useSignalEffect(() => {
        void doc.documentId.value;
        selection.value = [];
        solo.value = null;
    });
    useSignalEffect(() => {
        if (solo.value !== null && doc.get(["layers", solo.value]) === undefined) solo.value = null;
    });
    return (
        <div class="layer-list" role="tree" aria-label="Parts of the effect">
            <ListRow path={[]} label="Effect" note="colors and settings" mark={<Icon name="flame" />} />
            <header>
                <h2 class="heading" title="Later layers are drawn over earlier ones">
                    Layers
                </h2>
                <Menu label="Add layer" icon="plus" disabled={!doc.editable.value} items={layerChoices}>
                    Add
                </Menu>
            </header>
            {names.map((name, index) => (
                <Layer key={index} path={["layers", index]} name={name} />
            ))}
            {names.length === 0 && <p class="hint">Add a layer to begin.</p>}
            <header>
                <h2 class="heading">Whole effect</h2>
            </header>
            <Folder list="fields" label="Fields" noun="field" />
            <Folder list="colliders" label="Colliders" noun="collider" />
            <Folder list="lights" label="Lights" noun="light" />
            <Folder list="scene" label="Scene" noun="object" />
            <Folder list="states" label="States" noun="state" />
            <ListRow
                path={["timeline"]}
                note={String(pathsIn(["timeline"]).length || "")}
                mark={<Icon name="clock" />}
            />
        </div>
    );
}
