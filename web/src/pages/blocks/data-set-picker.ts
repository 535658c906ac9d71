import { effect } from "@preact/signals-core";
import type { DataSet } from "../../api-types";
import { createFileInput, listenForFileDrop } from "../../shell/components";
import { getElementById } from "../../shell/dom";
import { formatText } from "../../shell/text";
import { createIconButton, createSelect, setOptions } from "../../shell/widgets";
import { openFileDialog } from "./file-dialog";
import type { BlocksStore } from "./store";

const uploadIconPath = "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 14v5h14v-5";

/** Mounts the data set menu, the file picker and the page's file drop handler. */
export function mountDataSetPicker(store: BlocksStore): void {
  const menu = createSelect("set", [], "", () =>
    store.selectDataSet(store.dataSets[menu.selectedIndex] ?? store.dataSet),
  );
  menu.ariaLabel = formatText("page.blocks.data_set");
  const createOption = ({ id, name, source }: DataSet) =>
    [id, id ? name : formatText("page.blocks.uploaded_data_set", { source, name })] as const;
  effect(() => setOptions(menu, store.dataSets.map(createOption), store.dataSet.id));

  const openDataFile = ([file]: File[]) => {
    if (!file) return;
    store.pauseGame();
    document.querySelector("dialog")?.close();
    openFileDialog(file, store.config.max_file_bytes, (dataSet) => store.selectDataSet(dataSet));
  };
  const fileInput = createFileInput(".csv,.tsv,.tab,.txt,.json,.jsonl", openDataFile);
  const browseButton = createIconButton(uploadIconPath, formatText("page.blocks.browse_label"), () => {
    store.pauseGame();
    fileInput.click();
  });
  browseButton.className = "browse";
  browseButton.append(formatText("page.blocks.browse"));
  getElementById("chooser").append(menu, browseButton, fileInput);

  listenForFileDrop(openDataFile);
}
