// A number or a color that is constant, or differs from one particle to the next.
import { isObject, type Json, type JsonObject } from "../../model/json.ts";
import { Icon } from "../../ui/icon.tsx";
import { formOf, forms, inForm, type Form } from "../distributions.ts";
import { Menu } from "../menu.tsx";
import { NumberControl } from "./basic.tsx";
import { rangeOf, type ControlProps } from "./control.ts";
import { ColorField, NumberField } from "./fields.tsx";
import { firstValue } from "../schema.ts";

const keysOf = { constant: [], range: ["min", "max"], spread: ["mean", "spread"], gaussian: ["mean", "sigma"] };
const prefixes: Record<string, string> = { spread: "±", sigma: "σ" };
const shapes: Record<Form, string> = {
    constant: "M4.5 3h7L13 4.5v7L11.5 13h-7L3 11.5v-7zM5.5 5.5h.5v.5h-.5zM10 10h.5v.5H10z", // A die, which offers the others.
    range: "M1 13h3V5h8v8h3",
    spread: "M1 13h2.5V5h9v8H15M8 3v10",
    gaussian: "M1 13c4.5 0 4-10 7-10s2.5 10 7 10",
};
const noise = {
    scale: {
        low: 1e-6,
        high: 1e6,
        unit: "m",
        help: "Noise over the place of birth: the size of a patch of like values",
    },
    speed: { low: 0, high: 1e6, unit: "/s", help: "Noise over the time of birth: how quickly it wanders" },
};

const FormIcon = ({ form }: { form: Form }) => (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
        <path d={shapes[form]} />
    </svg>
);

function Member({
    property,
    label,
    value,
    onChange,
    name,
}: Omit<ControlProps, "value"> & { value: JsonObject; name: string }) {
    const write = (part: Json) => {
        const next = { ...value, [name]: part };
        // Either end of a range pushes the other along.
        if (typeof part === "number" && Number(next.min) > Number(next.max)) next.min = next.max = part;
        onChange(next);
    };
    const isWidth = name === "sigma" || name === "spread";
    const isColor = property.type === "color";
    if (isColor && typeof value[name] !== "number") {
        return (
            <span class="fields whole">
                <small class="part-name">{name}</small>
                <ColorField label={`${label} ${name}`} value={value[name]} opaque={isWidth} onChange={write} />
            </span>
        );
    }
    return (
        <NumberField
            label={`${label} ${name}`}
            prefix={prefixes[name] ?? name}
            value={value[name]}
            range={isColor ? { low: 0, high: 1 } : { ...rangeOf(property), ...(isWidth && { low: 0 }) }}
            onChange={write}
        />
    );
}

function Noise({ label, value, onChange }: Omit<ControlProps, "value"> & { value: JsonObject }) {
    return (
        <span class="fields whole">
            {Object.entries(noise).map(([name, { unit, help, ...range }]) => (
                <span class="fields" title={help}>
                    <NumberField
                        label={`${label} noise ${name}`}
                        prefix={name}
                        unit={name in value ? unit : undefined}
                        value={value[name]}
                        range={range}
                        placeholder="off"
                        onChange={(part) => onChange({ ...value, [name]: part })}
                        onClear={() =>
                            onChange(Object.fromEntries(Object.entries(value).filter(([key]) => key !== name)))
                        }
                    />
                </span>
            ))}
        </span>
    );
}

export function VaryingControl(props: ControlProps) {
    const { property, label, value, onChange } = props;
    const form = formOf(value);
    const choices = () =>
        (Object.keys(forms) as Form[]).map((choice) => ({
            label: forms[choice],
            picture: choice === "constant" ? <Icon name="minus" /> : <FormIcon form={choice} />,
            checked: choice === form,
            run: () => choice !== form && onChange(inForm(property, value ?? firstValue(property, {}), choice)),
        }));
    return (
        <span class="fields varying">
            <span class="fields wrapping">
                {isObject(value) ? (
                    keysOf[form].map((name) => <Member {...props} key={name} value={value} name={name} />)
                ) : property.type === "color" ? (
                    <ColorField label={label} value={value} onChange={onChange} />
                ) : (
                    <NumberControl {...props} />
                )}
                {isObject(value) && form === "gaussian" && <Noise {...props} value={value} />}
            </span>
            <Menu label={`How ${label} varies`} items={choices} variant="quiet" class="icon-only">
                <FormIcon form={form} />
            </Menu>
        </span>
    );
}
