// Says over the viewport why the picture is not what the text asks for.
import { computed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { dialog, jsonOpen } from "../frame/panels.ts";
import { canUndo, undo } from "../model/document.ts";
import { Button } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { error, loaded, picture, warning, type Problem } from "./client.ts";
import { halt, halted, runAnyway } from "./connection.ts";
import { slow } from "./watchdog.ts";

interface NoticeProps {
    kind: "error" | "warning" | "busy";
    title: string;
    detail?: string;
    children?: ComponentChildren;
}

function Notice({ kind, title, detail, children }: NoticeProps) {
    return (
        <div class={`stage-notice ${kind}`} role={kind === "error" ? "alert" : "status"}>
            <Icon name={kind === "busy" ? "clock" : "alert"} />
            <p>
                {title}
                {detail && <span class="hint">{detail}</span>}
            </p>
            {children}
        </div>
    );
}

export function describe({ line, path, message }: Problem): string {
    return [line && `Line ${line}`, path, message].filter(Boolean).join(": ");
}

const lacksWebGl = computed(() => picture.value?.asked === "webgl" && picture.value.renderer === "cpu");

function GoBack() {
    return canUndo.value ? <Button onClick={undo}>Go back</Button> : null;
}

export function Notices() {
    if (halted.value) {
        return (
            <Notice kind="error" title="The effect was stopped." detail={`${halted.value} Any edit starts it again.`}>
                <GoBack />
                {!canUndo.value && <Button onClick={() => (dialog.value = "gallery")}>Open another</Button>}
                <Button onClick={runAnyway}>Run anyway</Button>
            </Notice>
        );
    }
    if (slow.value) {
        return (
            <Notice kind="busy" title="Still working on this frame…">
                <Button onClick={() => halt("It was taking long over one frame.")}>Stop</Button>
            </Notice>
        );
    }
    if (error.value) {
        return (
            <Notice
                kind="error"
                title={describe(error.value)}
                detail={loaded.value && "Showing the last version that worked."}
            >
                <GoBack />
                {!jsonOpen.value && <Button onClick={() => (jsonOpen.value = true)}>Show in JSON</Button>}
            </Notice>
        );
    }
    if (lacksWebGl.value) return <Notice kind="warning" title="WebGL 2 is not available here, so the CPU draws." />;
    return warning.value ? <Notice kind="warning" title={describe(warning.value)} /> : null;
}
