import { openDialog } from "../../shell/dialog";
import { settings } from "../../shell/settings";
import { formatText } from "../../shell/text";
import { createCheckbox } from "../../shell/widgets";

const booleanSettings = [
  ["quickShot", "quick_shot"],
  ["autoLift", "auto_lift"],
  ["snap", "snap"],
  ["numbersUp", "numbers_up"],
  ["marked", "marked"],
] as const;

export function openSettings(): void {
  const checkboxes = booleanSettings.map(([field, entry]) => {
    const [label, note] = [formatText(`page.settings.${entry}.label`), formatText(`page.settings.${entry}.note`)];
    return createCheckbox(label, settings.value[field], (checked) => settings.updateFields({ [field]: checked }), note);
  });
  openDialog(formatText("page.settings.title"), checkboxes);
}
