interface TabsProps<Id extends string> {
    label: string;
    tabs: readonly { id: Id; label: string }[];
    selected: Id;
    onSelect: (id: Id) => void;
}

/** A row of tabs. The arrow keys move between them. */
export function Tabs<Id extends string>({ label, tabs, selected, onSelect }: TabsProps<Id>) {
    function onKeyDown(event: KeyboardEvent) {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        if (!step) return;
        event.preventDefault();
        const index = (tabs.findIndex(({ id }) => id === selected) + step + tabs.length) % tabs.length;
        const button = (event.currentTarget as HTMLElement).children[index] as HTMLElement;
        button.focus();
        button.click();
    }
    return (
        <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
            {tabs.map(({ id, label }) => (
                <button
                    key={id}
                    type="button"
                    role="tab"
                    aria-selected={id === selected}
                    tabIndex={id === selected ? 0 : -1}
                    onClick={() => onSelect(id)}
                >
                    {label}
                </button>
            ))}
        </div>
    );
}
