// One row of the list of layers, with its buttons, its menu, its keys and its dragging.
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import * as doc from "../model/document.ts";
import type { Path } from "../model/json.ts";
import { IconButton } from "../ui/button.tsx";
import { describeKeys } from "../ui/shortcuts.ts";
import { toast } from "../ui/toast.tsx";
import { duplicateItem, isLayer, isState, moveItem, removeItem, toggleVisible } from "./actions.ts";
import { TextField } from "./controls/fields.tsx";
import { drag } from "./drag.ts";
import { renameOrExplain, selectedPath } from "./inspector.tsx";
import { Menu } from "./menu.tsx";
import { hasErrorWithin } from "./rows.tsx";
import { itemLabel } from "./schema.ts";
import { selection, solo } from "./selection.ts";
import { samePath } from "./state-paths.ts";

const renaming = signal<Path | undefined>(undefined);
/** The row beside which a dragged one would land. */
const dropping = signal<{ path: Path; side: "before" | "after" } | undefined>(undefined);
/** Set when a key or a menu moves the selection, so that the focus follows it. */
const focusRequest = signal(false);

export function select(path: Path): void {
    selection.value = path;
    focusRequest.value = true;
}

const toggleSolo = (path: Path) => (solo.value = solo.peek() === path[1] ? null : Number(path[1]));
const canHide = (path: Path) => isLayer(path) || path[0] === "scene";

function remove(path: Path): void {
    const label = itemLabel(doc.value.peek(), path);
    const dependents = removeItem(path);
    const kinds = [...new Set(dependents)].map((kind) => {
        const count = dependents.filter((other) => other === kind).length;
        return `${count} ${kind.replace(/.*-/, "")}${count > 1 ? "s" : ""}`;
    });
    if (kinds.length > 0) toast(`Deleted “${label}”, and what relied on it: ${kinds.join(", ")}.`);
    const previous = path.with(-1, Number(path.at(-1)) - 1);
    select([path, previous].find((near) => doc.get(near) !== undefined) ?? path.slice(0, -2));
}

function actionsOf(path: Path): { label: string; keys: string; run(): void }[] {
    if (path.length < 2 || !doc.editable.peek()) return [];
    const moveBy = (offset: number) => () => {
        moveItem(path, Number(path.at(-1)) + offset);
        select(selection.peek());
    };
    return [
        { label: "Rename", keys: "F2", run: () => (renaming.value = path) },
        { label: "Duplicate", keys: "Mod+D", run: () => select(duplicateItem(path)) },
        !isState(path) && { label: "Move up", keys: "Alt+ArrowUp", run: moveBy(-1) },
        !isState(path) && { label: "Move down", keys: "Alt+ArrowDown", run: moveBy(1) },
        canHide(path) && { label: "Hide or show", keys: "H", run: () => toggleVisible(path) },
        isLayer(path) && { label: "Solo", keys: "S", run: () => toggleSolo(path) },
        { label: "Delete", keys: "Delete", run: () => remove(path) },
    ].filter((action) => action !== false);
}

function keysOf({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): string {
    const name = key === "Backspace" ? "Delete" : key.length === 1 ? key.toUpperCase() : key;
    return (ctrlKey || metaKey ? "Mod+" : "") + (altKey ? "Alt+" : "") + name;
}

function dragToReorder(press: PointerEvent, row: HTMLElement, path: Path): void {
    const index = path.at(-1);
    if (typeof index !== "number") return;
    const siblings = [...(row.closest("[role=tree]")?.querySelectorAll<HTMLElement>("[data-list]") ?? [])].filter(
        (other) => other.dataset.list === row.dataset.list,
    );
    let to = index;
    drag(press, {
        move({ clientY }) {
            const passed = (other: Element) => other.getBoundingClientRect().top + other.clientHeight / 2 < clientY;
            to = siblings.filter((other) => other !== row && passed(other)).length;
            dropping.value =
                to === index ? undefined : { path: path.with(-1, to), side: to < index ? "before" : "after" };
        },
        end(_, canceled) {
            dropping.value = undefined;
            if (canceled || to === index) return;
            moveItem(path, to);
            select(path.with(-1, to));
        },
    });
}

interface ListRowProps {
    path: Path;
    label?: string;
    /** Before the name. */
    mark?: ComponentChildren;
    note?: string;
}

export function ListRow({ path, label = itemLabel(doc.value.value, path), mark, note }: ListRowProps) {
    const element = useRef<HTMLDivElement>(null);
    const selected = samePath(path, selectedPath());
    const isRenaming = samePath(renaming.value, path);
    const hidden = canHide(path) && doc.get([...path, "visible"]) === false;
    const soloed = isLayer(path) && solo.value === path[1];
    const muted = solo.value !== null && isLayer(path) ? !soloed : hidden;
    const drop = samePath(dropping.value?.path, path) ? `drop-${dropping.value?.side}` : "";
    const wantsFocus = focusRequest.value && selected;

    useLayoutEffect(() => {
        if (wantsFocus) {
            element.current?.focus();
            focusRequest.value = false;
        }
    }, [wantsFocus]);
    // An undo can move the selection, or take the row away. Keys must go on acting on what is selected.
    useLayoutEffect(() => {
        const row = element.current;
        if (!selected) return;
        return () => {
            if (row === document.activeElement) focusRequest.value = true;
        };
    }, [selected]);
    useLayoutEffect(() => {
        const input = element.current?.querySelector("input");
        input?.focus();
        input?.select();
    }, [isRenaming]);

    const onKeyDown = (event: KeyboardEvent) => {
        if (event.target !== element.current) return;
        const rows = [...(element.current?.closest("[role=tree]")?.querySelectorAll<HTMLElement>(".list-row") ?? [])];
        const at = rows.findIndex((row) => row === element.current);
        const next = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: rows.length - 1 }[keysOf(event)];
        const action = actionsOf(path).find(({ keys }) => keys === keysOf(event));
        if (next === undefined && !action) return;
        event.preventDefault();
        if (action) action.run();
        else rows[next ?? at]?.click();
    };
    const onPointerDown = (press: PointerEvent & { currentTarget: HTMLElement }) => {
        if (press.button !== 0 || (press.target as Element).closest("button, input")) return;
        // A finger scrolls the list. The menu can move a row.
        if (press.pointerType !== "touch") dragToReorder(press, press.currentTarget, path);
    };
    return (
        <div
            ref={element}
            class={`list-row ${muted ? "muted" : ""} ${drop} ${path.length > 1 && hasErrorWithin(path) ? "wrong" : ""}`}
            role="treeitem"
            aria-label={label}
            aria-level={path.length > 2 ? 2 : 1}
            aria-selected={selected}
            tabIndex={selected ? 0 : -1}
            data-list={path.slice(0, -1).join(".")}
            onKeyDown={onKeyDown}
            onPointerDown={onPointerDown}
            onClick={(event) => (event.target as Element).closest("button, input") || select(path)}
        >
            {mark}
            {isRenaming ? (
                <TextField
                    label={`Name of ${label}`}
                    value={label}
                    onCommit={(name) => renameOrExplain(path, name)}
                    onBlur={() => (renaming.value = undefined)}
                    onKeyDown={({ key }) => {
                        if (key !== "Enter" && key !== "Escape") return;
                        renaming.value = undefined;
                        select(selection.peek());
                    }}
                />
            ) : (
                <span class="list-name" onDblClick={() => actionsOf(path)[0]?.run()}>
                    {label} {note && <small>{note}</small>}
                </span>
            )}
            {path.length > 1 && (
                <Menu
                    label={`Actions for ${label}`}
                    class="icon-only on-demand"
                    variant="quiet"
                    icon="more"
                    tabIndex={selected ? 0 : -1}
                    disabled={!doc.editable.value}
                    items={() => actionsOf(path).map(({ keys, ...item }) => ({ ...item, hint: describeKeys(keys) }))}
                />
            )}
            {isLayer(path) && (
                <IconButton
                    icon="solo"
                    class={soloed ? "" : "on-demand"}
                    label={`Solo ${label}`}
                    pressed={soloed}
                    tabIndex={-1}
                    onClick={() => toggleSolo(path)}
                />
            )}
            {canHide(path) && (
                <IconButton
                    icon={hidden ? "eye-off" : "eye"}
                    label={`${hidden ? "Show" : "Hide"} ${label}`}
                    tabIndex={-1}
                    onClick={() => toggleVisible(path)}
                />
            )}
        </div>
    );
}
