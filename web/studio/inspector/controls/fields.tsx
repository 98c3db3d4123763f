// The plain inputs from which the controls are made.
import type { ComponentProps } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { toast } from "../../ui/toast.tsx";
import { channels, fromChannels, parseColor, safeColor } from "../colors.ts";
import { drag } from "../drag.ts";
import { fit, parseNumber, snap, stepFor, tidy, type Range } from "../numbers.ts";

type TextFieldProps = Omit<ComponentProps<"input">, "value" | "onChange"> & {
    label: string;
    value: string;
    list?: string;
    onCommit(text: string): void;
};

/** Gives its text on Enter or on leaving, and then shows `value` again. Escape drops what was typed. */
export function TextField({ label, value, onCommit, onKeyDown, onBlur, ...rest }: TextFieldProps) {
    const element = useRef<HTMLInputElement>(null);
    const shown = useRef(value);
    shown.current = value;
    const show = () => element.current && (element.current.value = shown.current);
    useLayoutEffect(() => void show(), [value]);
    const commit = () => {
        const text = element.current?.value ?? value;
        if (text === shown.current) return;
        show();
        onCommit(text);
    };
    return (
        <input
            ref={element}
            aria-label={label}
            spellcheck={false}
            autocomplete="off"
            onBlur={(event) => {
                commit();
                onBlur?.(event);
            }}
            onKeyDown={(event) => {
                if (event.key === "Enter") commit();
                if (event.key === "Escape") show();
                onKeyDown?.(event);
            }}
            {...(rest as ComponentProps<"input">)}
        />
    );
}

interface NumberFieldProps {
    label: string;
    value: unknown;
    range: Range;
    prefix?: string;
    unit?: string;
    placeholder?: string;
    onChange(value: number): void;
    /** If given, the field may be emptied. */
    onClear?(): void;
}

const PIXELS_A_STEP = 4;

/** Takes typing, the arrow keys and a sideways drag. Shift makes steps ten times as large, and Alt a tenth. */
export function NumberField({ label, value, range, prefix, unit, placeholder, onChange, onClear }: NumberFieldProps) {
    const number = typeof value === "number" ? tidy(value) : undefined;
    const nudge = (from: number, steps: number, { shiftKey, altKey }: KeyboardEvent | PointerEvent) => {
        const step = stepFor(from, range) * (altKey ? 0.1 : 1);
        onChange(snap(from + steps * step * (shiftKey ? 10 : 1), step, range));
    };
    const onCommit = (text: string) => {
        const typed = parseNumber(text);
        if (!text.trim()) return onClear?.();
        if (typed === undefined) return toast(`${label}: “${text}” is not a number.`);
        if (typed < range.low) toast(`${label} is at least ${tidy(range.low)}.`);
        if (typed > range.high) toast(`${label} is at most ${tidy(range.high)}.`);
        onChange(fit(typed, range));
    };
    const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLInputElement }) => {
        const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
        if (!steps) return;
        event.preventDefault();
        nudge(parseNumber(event.currentTarget.value) ?? 0, steps, event);
    };
    const onPointerDown = (press: PointerEvent & { currentTarget: HTMLElement }) => {
        const input = press.currentTarget.querySelector("input");
        if (press.button !== 0 || !input || input === document.activeElement || input.matches(":disabled")) return;
        press.preventDefault();
        (document.activeElement as HTMLElement | null)?.blur();
        drag(press, {
            move: (event) => nudge(number ?? 0, (event.clientX - press.clientX) / PIXELS_A_STEP, event),
            end(moved, canceled) {
                if (moved || canceled) return;
                input.focus();
                input.select();
            },
        });
    };
    return (
        <span class="number-field" onPointerDown={onPointerDown}>
            {prefix && <small aria-hidden="true">{prefix}</small>}
            <TextField
                label={label}
                value={number?.toString() ?? ""}
                placeholder={placeholder}
                role="spinbutton"
                inputMode="decimal"
                aria-valuenow={number}
                aria-valuemin={range.low}
                aria-valuemax={range.high}
                onCommit={onCommit}
                onKeyDown={onKeyDown}
            />
            {unit && <small>{unit}</small>}
        </span>
    );
}

interface ColorFieldProps {
    label: string;
    value: unknown;
    opaque?: boolean;
    onChange(color: string): void;
}

export function ColorField({ label, value, opaque, onChange }: ColorFieldProps) {
    const color = safeColor(value);
    const levels = channels(color);
    const onCommit = (text: string) => {
        const typed = parseColor(text);
        if (!typed) toast(`${label}: “${text}” is not a color such as #ff8030.`);
        else onChange(opaque ? typed.slice(0, 7) : typed.length > 7 ? typed : typed + color.slice(7));
    };
    return (
        <span class="fields color-field">
            <input
                type="color"
                aria-label={label}
                value={color.slice(0, 7)}
                onInput={(event) => onChange(event.currentTarget.value + color.slice(7))}
            />
            <TextField label={`${label} hex`} value={color.slice(0, 7)} onCommit={onCommit} />
            {!opaque && (
                <NumberField
                    label={`${label} opacity`}
                    value={Math.round((levels[3] ?? 255) / 2.55)}
                    range={{ low: 0, high: 100, integer: true }}
                    unit="%"
                    onChange={(percent) => onChange(fromChannels(levels.with(3, percent * 2.55)))}
                />
            )}
        </span>
    );
}

interface SelectFieldProps {
    label: string;
    value: string;
    /** Each is a value and its words. */
    options: [string, string][];
    onChange(value: string): void;
}

export function SelectField({ label, value, options, onChange }: SelectFieldProps) {
    const all = options.some(([option]) => option === value) ? options : [[value, value], ...options];
    return (
        <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
            {all.map(([option, words]) => (
                <option value={option}>{words}</option>
            ))}
        </select>
    );
}
