// A row for each property, generated from the table. Objects and lists hold rows in turn.
import { computed, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import * as doc from "../model/document.ts";
import { isObject, type Json, type Path } from "../model/json.ts";
import { error } from "../stage/client.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { removeItem } from "./actions.ts";
import { controls, type LeafType } from "./controls/by-type.ts";
import { SelectField } from "./controls/fields.tsx";
import { Menu } from "./menu.tsx";
import {
    canAdd,
    capitalize,
    expand,
    itemsOf,
    propertiesOf,
    title,
    typeOf,
    type Group,
    type Property,
} from "./schema.ts";
import { matches } from "./sections.ts";
import { memberSlot, slotAt, type Slot } from "./slot.ts";
import { isWithin, readStatePath, samePath } from "./state-paths.ts";
import { table } from "./table.ts";
import { addNew, retype, write } from "./writes.ts";

/** The property that is pointed at or has the focus, whose help is shown. */
export const explained = signal<Property | undefined>(undefined);

/** Where the effect's error is, if C names a place. */
export const errorPath = computed(() => {
    const path = error.value?.path;
    return path ? readStatePath(table(), doc.value.value, path) : undefined;
});

export const hasErrorWithin = (path: Path) => errorPath.value !== undefined && isWithin(errorPath.value, path);

interface RowProps {
    property: Property;
    slot: Slot;
    /** In place of the property's name. */
    name?: string;
    /** The names of the objects around it, so that each control has a label of its own. */
    context?: string;
    /** Shown while nothing is written, in place of the table's default. */
    fallback?: Json;
    query?: string;
}

const labelOf = ({ property, name, context }: RowProps) =>
    name ?? title(context ? `${context} ${property.name}` : property.name);

function Frame(props: RowProps & { layout: string; heading?: ComponentChildren; children: ComponentChildren }) {
    const { property, slot, name, layout, heading, children } = props;
    const isSet = slot.get() !== undefined;
    const label = labelOf(props);
    const isWrong = property.group ? samePath(errorPath.value, slot.path) : hasErrorWithin(slot.path);
    const explain = (event: Event) => {
        event.stopPropagation();
        explained.value = property;
    };
    // Other controls show the unit beside their number.
    const showsUnit =
        ["vector", "point", "resolution"].includes(property.type) || (isObject(slot.get()) && !property.group);
    const isChange = slot.path[0] === "states" && slot.path.length === 3;
    return (
        <div
            class={`property ${layout} ${isSet ? "set" : "unset"}`}
            data-property={slot.path.join(".")}
            role="group"
            aria-description={property.help}
            onPointerOver={explain}
            onFocusIn={explain}
        >
            <span class="property-name">
                {heading ?? name ?? title(property.name)}
                {showsUnit && property.unit && <small> {property.unit}</small>}
            </span>
            <div class="property-control">{children}</div>
            {(isChange || (isSet && !property.required)) && (
                <IconButton
                    class="property-reset"
                    icon={isChange ? "trash" : "reset"}
                    label={`${isChange ? "Remove" : "Reset"} ${label}`}
                    onClick={() => write(slot, property, undefined)}
                />
            )}
            {isWrong && (
                <p class="property-error" role="alert">
                    {capitalize(error.value?.message ?? "")}.{" "}
                    {isSet && !property.required && (
                        <Button onClick={() => write(slot, property, undefined)}>Reset it</Button>
                    )}
                </p>
            )}
        </div>
    );
}

export function Row(props: RowProps) {
    const { property, slot, fallback } = props;
    if (property.group) return <Container {...props} group={property.group} />;
    const entry = controls[property.type as LeafType];
    if (!entry) return null;
    const value = slot.get() ?? fallback ?? (property.default as Json) ?? undefined;
    const isWide = entry.wide || (property.type === "color" && isObject(value));
    return (
        <Frame {...props} layout={isWide ? "wide" : "narrow"}>
            <entry.Control
                property={property}
                label={labelOf(props)}
                value={value}
                onChange={(next) => write(slot, property, next)}
            />
        </Frame>
    );
}

export function TypeRow({ group, slot, label }: { group: Group; slot: Slot; label: string }) {
    const current = typeOf(group, slot.get()) ?? "";
    const types = (group.types ?? []).filter((type) => type === current || canAdd(group, type, doc.value.value));
    const property = group.keyed ? undefined : group.properties[0];
    const explain = (event: Event) => {
        event.stopPropagation();
        explained.value = property;
    };
    return (
        <div
            class="property narrow"
            data-property={[...slot.path, "type"].join(".")}
            onPointerOver={explain}
            onFocusIn={explain}
        >
            <span class="property-name">Type</span>
            <div class="property-control">
                <SelectField
                    label={title(`${label} type`)}
                    value={current}
                    options={types.map((type) => [type, type === "on" ? "On particles" : title(type)])}
                    onChange={(type) => retype(slot, group, type)}
                />
            </div>
        </div>
    );
}

/** Whether a search finds a property, or one within it. */
export function isFound(property: Property, value: Json | undefined, query: string): boolean {
    const { group } = property;
    const members = group && property.type === "object" ? propertiesOf(group, typeOf(group, value)) : [];
    return matches(property, query) || members.some((member) => matches(member, query));
}

/** A cue stays between its neighbors, and a set of textures cannot hold a point. */
export function narrowed(property: Property, group: Group, item: Path): Property {
    if (group.name === "texture") return { ...property, choices: property.choices?.filter((name) => name !== "point") };
    if (group.name !== "cue" || property.name !== "time") return property;
    const timeAt = (offset: number) => doc.get([...item.with(-1, Number(item.at(-1)) + offset), "time"]);
    return { ...property, low: Number(timeAt(-1) ?? property.low), high: Number(timeAt(1) ?? property.high) };
}

function Members({ group, slot, label, query = "" }: { group: Group; slot: Slot; label: string; query?: string }) {
    const members = propertiesOf(group, typeOf(group, slot.get()));
    return (
        <>
            {group.types && <TypeRow group={group} slot={slot} label={label} />}
            {members
                .filter((member) => member.name !== "type" && matches(member, query))
                .map((member) => (
                    <Row
                        key={member.name}
                        property={narrowed(member, group, slot.path)}
                        slot={memberSlot(slot, group, member.name)}
                        context={label}
                    />
                ))}
        </>
    );
}

const ITEMS_A_PAGE = 50;

export function Items({ property, group, slot }: { property: Property; group: Group; slot: Slot }) {
    const items = itemsOf(slot.get());
    const types = group.types?.filter((type) => canAdd(group, type, doc.value.value));
    const name = group.name.replace(/.*-/, "");
    const full = items.length >= property.high;
    const [shown, setShown] = useState(ITEMS_A_PAGE);
    return (
        <>
            {slot.get() === undefined && slot.path.length > 1 && (
                <p class="hint">{property.help.replaceAll("`", "")}</p>
            )}
            {items.slice(0, shown).map((_, index) => {
                const path = [...slot.path, index];
                const label = `${title(name)} ${index + 1}`;
                return (
                    <div class="item">
                        <header>
                            {label}
                            <IconButton icon="trash" label={`Remove ${label}`} onClick={() => removeItem(path)} />
                        </header>
                        <Members group={group} slot={slotAt(path)} label={label} />
                    </div>
                );
            })}
            {items.length > shown && <Button onClick={() => setShown(shown + ITEMS_A_PAGE)}>Show more</Button>}
            {types ? (
                <Menu
                    label={`Add ${name}`}
                    icon="plus"
                    disabled={full}
                    items={() =>
                        types.map((type) => ({ label: title(type), run: () => addNew(slot.path, group, type) }))
                    }
                >
                    Add {name}
                </Menu>
            ) : (
                <Button icon="plus" disabled={full} onClick={() => addNew(slot.path, group)}>
                    Add {name}
                </Button>
            )}
        </>
    );
}

function summarize(property: Property, group: Group, value: Json | undefined): string {
    if (property.type === "list") return value === undefined ? "" : String(itemsOf(value).length);
    const count = Object.keys(expand(group, value)).length;
    return group.types ? title(typeOf(group, value) ?? "") : count > 0 ? `${count} set` : "";
}

function Container(props: RowProps & { group: Group }) {
    const { property, group, slot, name, query = "" } = props;
    const [opened, setOpened] = useState<boolean | undefined>(undefined);
    const isBulky = property.name === "camera" || slot.path[0] === "states";
    const startsOpen = !isBulky && (property.name === "post" || slot.get() !== undefined);
    const open = query !== "" || hasErrorWithin(slot.path) || (opened ?? startsOpen);
    const label = labelOf(props);
    const heading = (
        <button
            type="button"
            class="disclosure"
            aria-label={label}
            aria-expanded={open}
            onClick={() => setOpened(!open)}
        >
            {name ?? title(property.name)}
            <Icon name={open ? "chevron-down" : "chevron-right"} />
            {!open && <small>{summarize(property, group, slot.get())}</small>}
        </button>
    );
    return (
        <Frame {...props} layout="wide nested" heading={heading}>
            {open && property.type === "list" && <Items property={property} group={group} slot={slot} />}
            {open && property.type !== "list" && (
                <Members group={group} slot={slot} label={label} query={matches(property, query) ? "" : query} />
            )}
        </Frame>
    );
}
