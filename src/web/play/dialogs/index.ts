import "./dialogs.css";

export { BindingsDialog } from "./bindings.tsx";
export { SavesDialog } from "./saves.tsx";
export { SettingsDialog } from "./settings.tsx";
