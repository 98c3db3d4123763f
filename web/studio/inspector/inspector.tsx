// The controls of whatever is selected.
import "./inspector.css";
import { useState } from "preact/hooks";
import * as doc from "../model/document.ts";
import { valueAt, type Json, type JsonObject, type Path } from "../model/json.ts";
import { goodEffect } from "../stage/client.ts";
import { Icon } from "../ui/icon.tsx";
import { toast } from "../ui/toast.tsx";
import { isLayer, isState, renameItem } from "./actions.ts";
import { TextField } from "./controls/fields.tsx";
import { explained, hasErrorWithin, isFound, Items, Row, TypeRow } from "./rows.tsx";
import {
    expand,
    findProperty,
    itemLabel,
    itemsOf,
    nameOf,
    propertiesOf,
    propertyAt,
    title,
    typeOf,
    type Group,
} from "./schema.ts";
import { arrange, hasEffect, matches, type Section } from "./sections.ts";
import { selection } from "./selection.ts";
import { memberSlot, slotAt } from "./slot.ts";
import { StateEditor } from "./state-editor.tsx";
import { table } from "./table.ts";

const notes = { at_once: "", to_births: "Applies to later births.", on_restart: "Restarts the effect." };

function Help() {
    const property = explained.value;
    if (!property)
        return <footer class="help">Drag a number sideways, or click it to type. A dot marks what is set.</footer>;
    const usual = property.default === null || property.default === "" ? "" : JSON.stringify(property.default);
    return (
        <footer class="help">
            <span>{property.help.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}</span>
            <small>
                {usual &&
                    `Default ${[usual.replaceAll('"', "").replaceAll(",", ", "), property.unit].join(" ").trim()}. `}
                {notes[property.applies]}
            </small>
        </footer>
    );
}

function SectionRows({ section, group, path, query }: { section: Section; group: Group; path: Path; query: string }) {
    const [showsAll, setShowsAll] = useState(false);
    // A row that is reset stays, so that nothing moves under the pointer.
    const [everSet] = useState(new Set<string>());
    const object = expand(group, doc.get(path));
    Object.keys(object).forEach((name) => everSet.add(name));
    const usable = section.properties.filter(({ name }) => everSet.has(name) || hasEffect(name, object));
    const main = usable.filter(
        ({ name }) => everSet.has(name) || section.main.has(name) || hasErrorWithin([...path, name]),
    );
    const more = usable.filter((property) => !main.includes(property));
    const found = section.properties.filter((property) => isFound(property, object[property.name], query));
    if (query && found.length === 0) return null;
    const shown = query ? found : showsAll ? usable : main;
    // The rate's default depends on the layer's other ways of emitting, so C is asked.
    const rate = valueAt(goodEffect.value as JsonObject | undefined, [...path, "rate"]);
    return (
        <section class="section" aria-label={section.title || undefined}>
            {section.title && (
                <header>
                    <h3 class="heading">{section.title}</h3>
                    {!query && more.length > 0 && (
                        <button
                            type="button"
                            class="disclosure"
                            aria-label={`More of ${section.title}`}
                            aria-expanded={showsAll}
                            onClick={() => setShowsAll(!showsAll)}
                        >
                            {showsAll ? "Fewer" : `${more.length} more`}
                            <Icon name={showsAll ? "chevron-up" : "chevron-down"} />
                        </button>
                    )}
                </header>
            )}
            {shown.map((property) => (
                <Row
                    key={property.name}
                    property={property}
                    slot={memberSlot(slotAt(path), group, property.name)}
                    fallback={property.name === "rate" ? rate : undefined}
                    query={query}
                />
            ))}
        </section>
    );
}

function Sections({ group, path, query }: { group: Group; path: Path; query: string }) {
    const value = doc.get(path);
    const type = typeOf(group, value);
    const isItem = path.length > 0;
    const properties = propertiesOf(group, type).filter(({ name }) => !isItem || (name !== "type" && name !== "name"));
    const sections = arrange(!isItem ? "effect" : isLayer(path) ? type : undefined, properties);
    return (
        <>
            {group.types && !isLayer(path) && group.properties[0] && matches(group.properties[0], query) && (
                <section class="section">
                    <TypeRow group={group} slot={slotAt(path)} label={group.name} />
                </section>
            )}
            {sections.map((section) => (
                <SectionRows key={section.title} section={section} group={group} path={path} query={query} />
            ))}
        </>
    );
}

const MOST_COLORS = 12;

/** What colors each flame, light and layer, in one place, since recoloring an effect takes all of them. */
function Colors() {
    const effect = doc.value.value;
    const rowsOf = (list: string, choose: (item: JsonObject) => string | undefined) =>
        itemsOf(effect[list]).flatMap((item: Json, index) => {
            const path = [list, index];
            const group = propertyAt(table(), effect, path)?.group;
            const key = group && choose(expand(group, item));
            const property = key && findProperty(group, item, key);
            const name = `${title(itemLabel(effect, path))} ${key === "palette" ? key : list === "lights" ? "light" : "color"}`;
            return property
                ? [
                      <Row
                          key={path.join()}
                          property={property}
                          slot={memberSlot(slotAt(path), group, key)}
                          name={name}
                      />,
                  ]
                : [];
        });
    const rows = [
        ...rowsOf("layers", (layer) => (hasEffect("palette", layer) ? "palette" : undefined)),
        ...rowsOf("lights", () => "color"),
        ...rowsOf("layers", (layer) => {
            if (layer.visible === false || hasEffect("palette", layer)) return undefined;
            return layer.color_over_life && !layer.color ? "color_over_life" : "color";
        }),
    ];
    return rows.length === 0 ? null : (
        <section class="section" aria-label="Colors">
            <header>
                <h3 class="heading">Colors</h3>
            </header>
            {rows.slice(0, MOST_COLORS)}
        </section>
    );
}

export function renameOrExplain(path: Path, name: string): void {
    const refusal = renameItem(path, name.trim());
    if (refusal) toast(refusal);
}

function Page({ path }: { path: Path }) {
    const [typed, setTyped] = useState("");
    const query = typed.trim();
    const effect = doc.value.value;
    const property = propertyAt(table(), effect, path);
    const group = property ? property.group : table();
    const label = itemLabel(effect, path);
    const kind = isState(path)
        ? "state"
        : isLayer(path) && group
          ? `${typeOf(group, doc.get(path))?.replace(/s$/, "")} layer`
          : group?.name;
    return (
        <>
            <header class="inspector-header">
                {path.length > 1 ? (
                    <TextField
                        class="inspector-name"
                        label="Name"
                        value={isLayer(path) || isState(path) ? label : nameOf(doc.get(path))}
                        placeholder={label}
                        onCommit={(name) => renameOrExplain(path, name)}
                    />
                ) : (
                    <h2 class="inspector-name">{label}</h2>
                )}
                {path.length !== 1 && (
                    <>
                        <small>{title(kind ?? "")}</small>
                        <input
                            type="search"
                            aria-label="Search properties"
                            placeholder="Search properties"
                            value={typed}
                            onInput={(event) => setTyped(event.currentTarget.value)}
                        />
                    </>
                )}
            </header>
            <div class="inspector-rows" data-empty={`Nothing here matches “${query}”.`}>
                {path.length === 0 && !query && <Colors />}
                {isState(path) && <StateEditor state={path} query={query} />}
                {group && path.length !== 1 && <Sections group={group} path={path} query={query} />}
                {group && property && path.length === 1 && (
                    <section class="section">
                        <p class="hint">{property.help}</p>
                        <Items property={property} group={group} slot={slotAt(path)} />
                    </section>
                )}
            </div>
        </>
    );
}

/** The selection, or the effect itself if an edit has taken that away. */
export function selectedPath(): Path {
    const path = selection.value;
    return path[0] === "timeline" || doc.get(path) !== undefined ? path : [];
}

export function Inspector() {
    const path = selectedPath();
    return (
        <fieldset class="inspector" disabled={!doc.editable.value} onPointerLeave={() => (explained.value = undefined)}>
            <Page key={`${doc.documentId.value} ${path.join()}`} path={path} />
            {doc.editable.value ? (
                <Help />
            ) : (
                <footer class="help">Mend the JSON, or undo, to use the controls again.</footer>
            )}
        </fieldset>
    );
}
