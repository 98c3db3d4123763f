// Chooses a stock texture, or one of the user's images.
import { useEffect, useMemo } from "preact/hooks";
import { files } from "../../model/document.ts";
import { findFile } from "../../model/files.ts";
import { kindOfFile } from "../../model/references.ts";
import { Icon } from "../../ui/icon.tsx";
import { Menu } from "../menu.tsx";
import { texturePicture } from "../swatches.ts";
import type { ControlProps } from "./control.ts";

function Preview({ name, stock }: { name: string; stock: boolean }) {
    const bytes = stock ? undefined : findFile(files.value, name);
    const url = useMemo(() => bytes && URL.createObjectURL(new Blob([bytes as BlobPart])), [bytes]);
    useEffect(() => () => url && URL.revokeObjectURL(url), [url]);
    const source = stock ? texturePicture(name) : url;
    return <span class="preview" style={source ? { backgroundImage: `url("${source}")` } : {}} />;
}

export function TextureControl({ property, label, value, onChange }: ControlProps) {
    const stock = property.choices ?? [];
    const current = typeof value === "string" ? value : "";
    const items = () => {
        const own = [...files.value.keys()].filter((name) => kindOfFile(name) === "image");
        return [...own, ...stock].map((name, index) => ({
            label: name,
            heading: index === 0 ? "Drop an image on the page to add it" : undefined,
            picture: <Preview name={name} stock={index >= own.length} />,
            checked: name === current,
            run: () => onChange(name),
        }));
    };
    return (
        <Menu label={label} items={items} grid class="texture-button">
            <Preview name={current} stock={stock.includes(current)} />
            <span>{current || "Not set"}</span>
            <Icon name="chevron-down" />
        </Menu>
    );
}
