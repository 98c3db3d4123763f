// Controls for flags, numbers, words, text and vectors.
import { useId } from "preact/hooks";
import * as doc from "../../model/document.ts";
import { kindOfFile } from "../../model/references.ts";
import { Button } from "../../ui/button.tsx";
import { toast } from "../../ui/toast.tsx";
import { statesOf } from "../references.ts";
import { itemsOf, layersOfType, namedLayerType, title } from "../schema.ts";
import { rangeOf, type ControlProps } from "./control.ts";
import { ColorField, NumberField, SelectField, TextField } from "./fields.tsx";

export function FlagControl({ label, value, onChange }: ControlProps) {
    return (
        <input
            type="checkbox"
            aria-label={label}
            checked={value === true}
            onChange={(event) => onChange(event.currentTarget.checked)}
        />
    );
}

export function NumberControl({ property, label, value, onChange }: ControlProps) {
    return (
        <NumberField
            label={label}
            value={value}
            range={rangeOf(property)}
            unit={property.unit}
            placeholder="Not set"
            onChange={onChange}
            onClear={property.required ? undefined : () => onChange(undefined)}
        />
    );
}

export function ChoiceControl({ property, label, value, onChange }: ControlProps) {
    const options = (property.choices ?? []).map((choice): [string, string] => [choice, title(choice)]);
    return <SelectField label={label} value={String(value)} options={options} onChange={onChange} />;
}

export function PlainColorControl({ label, value, onChange }: ControlProps) {
    return <ColorField label={label} value={value} onChange={onChange} />;
}

/** Any family may be typed, and the user's font files are offered. */
function FontField(props: { label: string; value: string; onCommit(text: string): void }) {
    const id = useId();
    const fonts = [...doc.files.value.keys()].filter((name) => kindOfFile(name) === "font");
    return (
        <>
            <TextField {...props} placeholder="Bold sans" list={id} />
            <datalist id={id}>
                {[...fonts, "sans-serif", "serif", "monospace"].map((font) => (
                    <option value={font} />
                ))}
            </datalist>
        </>
    );
}

export function TextControl({ property, label, value, onChange }: ControlProps) {
    const text = typeof value === "string" ? value : "";
    const write = (typed: string) => {
        if (new TextEncoder().encode(typed).length > property.high)
            toast(`${label} has at most ${property.high} bytes.`);
        else if (typed || !property.required) onChange(typed || undefined);
    };
    const layerType = namedLayerType(property);
    if (layerType || property.name === "state") {
        const effect = doc.value.value;
        const names = layerType ? layersOfType(effect, layerType) : statesOf(effect).map(([name]) => name);
        const options = names.map((name): [string, string] => [name, name]);
        if (!property.required) options.unshift(["", property.name === "layer" ? "The first" : "None"]);
        return <SelectField label={label} value={text} options={options} onChange={write} />;
    }
    if (property.name === "text") {
        return (
            <textarea
                aria-label={label}
                defaultValue={text}
                key={text}
                onChange={(event) => write(event.currentTarget.value)}
            />
        );
    }
    if (property.name === "font") return <FontField label={label} value={text} onCommit={write} />;
    return <TextField label={label} value={text} placeholder="Not set" onCommit={write} />;
}

/** Also a direction, an axis, a point and a resolution. */
export function VectorControl({ property, label, value, onChange }: ControlProps) {
    const { type } = property;
    const length = type === "point" ? 2 : type === "resolution" && itemsOf(value).length < 3 ? 2 : 3;
    const parts = Array.from({ length }, (_, axis) => Number(Array.isArray(value) ? value[axis] : value) || 0);
    const write = (next: number[]) => {
        if ((type === "direction" || type === "axis") && next.every((part) => part === 0))
            toast(`${label} must point somewhere: one of its numbers cannot be 0.`);
        else onChange(next);
    };
    return (
        <span class="fields">
            {value !== "random" &&
                parts.map((part, axis) => (
                    <NumberField
                        label={`${label} ${"xyz"[axis]}`}
                        prefix={"xyz"[axis]}
                        value={part}
                        range={{ ...rangeOf(property), usual: property.unit === "m" ? 0.1 : rangeOf(property).usual }}
                        onChange={(next) => write(parts.with(axis, next))}
                    />
                ))}
            {type === "axis" && (
                <Button
                    pressed={value === "random"}
                    onClick={() => onChange(value === "random" ? [0, 1, 0] : "random")}
                >
                    Random
                </Button>
            )}
            {type === "resolution" && (
                <Button
                    pressed={length === 3}
                    title="A volume has fewer cells on each side, to stay quick"
                    onClick={() => onChange(length === 3 ? (property.default as number[]) : [48, 96, 48])}
                >
                    3D
                </Button>
            )}
        </span>
    );
}
