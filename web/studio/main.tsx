import "./theme.css";
import "./ui/widgets.css";
import "./frame/layout.css";
import { render } from "preact";
import { Frame } from "./frame/frame.tsx";
import { openFirstEffect } from "./frame/start.ts";
import { Stage } from "./stage/stage.tsx";

function Studio() {
    return (
        <Frame
            // inspector
            layers={null}
            controls={null}
            stage={<Stage />}
            // export: each is a <Dialog onClose={closeDialog}>, with closeDialog from frame/panels.ts
            gallery={null}
            export={null}
        />
    );
}

void openFirstEffect().then(() => render(<Studio />, document.body));
