import type { ComponentProps } from "preact";
import { Icon, type IconName } from "./icon.tsx";

type ButtonProps = Omit<ComponentProps<"button">, "icon" | "class"> & {
    icon?: IconName;
    /** A `quiet` button has no face until it is pointed at. */
    variant?: "plain" | "primary" | "quiet";
    /** Makes it a toggle. */
    pressed?: boolean;
    class?: string;
};

export function Button({ icon, variant = "plain", pressed, class: extra = "", children, ...rest }: ButtonProps) {
    return (
        <button type="button" class={`button ${variant} ${extra}`} aria-pressed={pressed} {...rest}>
            {icon && <Icon name={icon} />}
            {children}
        </button>
    );
}

/** A button with only an icon. `label` names it, and is its tooltip unless there is a `title`. */
export function IconButton({ label, class: extra = "", ...rest }: ButtonProps & { icon: IconName; label: string }) {
    return <Button variant="quiet" class={`icon-only ${extra}`} aria-label={label} title={label} {...rest} />;
}
