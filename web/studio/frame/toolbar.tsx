import { Button } from "../ui/button.tsx";
import { dialog } from "./panels.ts";

export function Toolbar() {
    return (
        <header class="toolbar">
            <Button onClick={() => (dialog.value = "gallery")}>Gallery</Button>
            <Button onClick={() => (dialog.value = "export")}>Export</Button>
        </header>
    );
}
