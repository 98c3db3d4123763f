import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./button.tsx";

interface DialogProps {
    title: string;
    onClose: () => void;
    /** In pixels. */
    width?: number;
    /** Buttons, at the bottom right. */
    footer?: ComponentChildren;
    children: ComponentChildren;
}

/** A modal dialog, which is open for as long as it is rendered. */
export function Dialog({ title, onClose, width = 480, footer, children }: DialogProps) {
    const element = useRef<HTMLDialogElement>(null);
    const heading = useId();
    useLayoutEffect(() => {
        const dialog = element.current;
        dialog?.showModal();
        // Closing it before it is removed gives the focus back.
        return () => dialog?.close();
    }, []);
    return (
        <dialog
            ref={element}
            class="dialog"
            style={{ width: `${width}px` }}
            aria-labelledby={heading}
            onCancel={onClose}
        >
            <h2 id={heading}>{title}</h2>
            <div class="dialog-body" tabIndex={-1}>
                {children}
            </div>
            {footer && <footer>{footer}</footer>}
            <IconButton class="dialog-close" icon="close" label="Close" onClick={onClose} />
        </dialog>
    );
}
