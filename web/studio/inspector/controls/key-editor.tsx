// What the editors of curves and gradients share: keys that are dragged, added, removed and moved by the keyboard.
import type { ComponentChildren, CSSProperties } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../../ui/button.tsx";
import { drag } from "../drag.ts";
import { addKey, MAX_KEYS, moveKey, widestGap, type Key } from "../keys.ts";
import { NumberField } from "./fields.tsx";

interface KeyEditorProps<T> {
    kind: "curve" | "gradient";
    label: string;
    keys: Key<T>[];
    onChange(keys: Key<T>[]): void;
    /** What is drawn behind the keys. */
    children: ComponentChildren;
    /** The value that is already there, for a new key. */
    valueAt(time: number): T;
    /** The value for a share of the editor's height, if height means anything. */
    valueAtHeight?(share: number): T;
    raise?(value: T, steps: number): T;
    styleOf(value: T): CSSProperties;
    field(label: string, value: T, onChange: (value: T) => void): ComponentChildren;
    onDrag?(dragging: boolean): void;
}

export function KeyEditor<T>(props: KeyEditorProps<T>) {
    const { label, keys, onChange, valueAt, valueAtHeight } = props;
    const track = useRef<HTMLDivElement>(null);
    const [picked, setPicked] = useState(0);
    const wantsFocus = useRef(false);
    const chosen = Math.min(picked, keys.length - 1);
    const [time, value] = keys[chosen] ?? [0, valueAt(0)];
    useLayoutEffect(() => {
        if (wantsFocus.current) track.current?.querySelector<HTMLElement>(".key.chosen")?.focus();
        wantsFocus.current = false;
    });

    const choose = (index: number) => {
        wantsFocus.current = true;
        setPicked(index);
    };
    const add = (at: number, given = valueAt(at)) => {
        if (keys.length >= MAX_KEYS) return undefined;
        const added = addKey(keys, at, given);
        onChange(added.keys);
        choose(added.index);
        return added;
    };
    const remove = () => {
        if (keys.length < 2) return;
        onChange(keys.toSpliced(chosen, 1));
        choose(Math.max(chosen - 1, 0));
    };
    const onPointerDown = (press: PointerEvent) => {
        const box = track.current?.getBoundingClientRect();
        if (press.button !== 0 || !box || track.current?.closest(":disabled")) return;
        press.preventDefault();
        const timeOf = (event: PointerEvent) => (event.clientX - box.left) / box.width;
        const valueOf = (event: PointerEvent) => valueAtHeight?.((box.bottom - event.clientY) / box.height);
        const handle = (press.target as HTMLElement).closest<HTMLElement>(".key");
        let held = handle ? { keys, index: Number(handle.dataset.index) } : undefined;
        handle?.focus();
        drag(press, {
            start() {
                held ??= add(timeOf(press), valueOf(press));
                props.onDrag?.(true);
            },
            move(event) {
                const key = held?.keys[held.index];
                if (held && key) onChange(moveKey(held.keys, held.index, timeOf(event), valueOf(event) ?? key[1]));
            },
            end: () => props.onDrag?.(false),
        });
    };
    const onKeyDown = (event: KeyboardEvent) => {
        const size = event.shiftKey ? 10 : 1;
        const across = { ArrowLeft: -size, ArrowRight: size }[event.key];
        const up = { ArrowDown: -size, ArrowUp: size }[event.key];
        if (across) onChange(moveKey(keys, chosen, time + across / 100, value));
        else if (up && props.raise) onChange(moveKey(keys, chosen, time, props.raise(value, up)));
        else if (event.key === "Delete" || event.key === "Backspace") remove();
        else if (event.key === "Insert" || event.key === "+") add(widestGap(keys));
        else return;
        event.preventDefault();
    };
    return (
        <div class={`key-editor ${props.kind}`}>
            <div class="key-well" title="Click to add a key, and drag to move it" onPointerDown={onPointerDown}>
                <div ref={track} class="key-track" onKeyDown={onKeyDown}>
                    {props.children}
                    {keys.map(([at, each], index) => (
                        <button
                            type="button"
                            class={index === chosen ? "key chosen" : "key"}
                            style={{ left: `${at * 100}%`, ...props.styleOf(each) }}
                            data-index={index}
                            aria-label={`${label} key ${index + 1}`}
                            title={`${String(each)} at ${at}. The arrows move it, and Delete removes it.`}
                            onFocus={() => setPicked(index)}
                        />
                    ))}
                </div>
            </div>
            <div class="fields key-fields">
                <NumberField
                    label={`${label} time`}
                    prefix="at"
                    value={time}
                    range={{ low: keys[chosen - 1]?.[0] ?? 0, high: keys[chosen + 1]?.[0] ?? 1, step: 0.01 }}
                    onChange={(at) => onChange(keys.with(chosen, [at, value]))}
                />
                {props.field(`${label} value`, value, (next) => onChange(keys.with(chosen, [time, next])))}
                <IconButton
                    icon="plus"
                    label={`Add a key to ${label}`}
                    disabled={keys.length >= MAX_KEYS}
                    onClick={() => add(widestGap(keys))}
                />
                <IconButton
                    icon="minus"
                    label={`Remove this key of ${label}`}
                    disabled={keys.length < 2}
                    onClick={remove}
                />
            </div>
        </div>
    );
}
