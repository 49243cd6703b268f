import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { classes } from "../common/controls";

export function asUpload(file: File): Promise<{ name: string; data: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: String(reader.result).replace(/^data:[^,]*,?/, "") });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read`));
    reader.readAsDataURL(file);
  });
}

/** Takes a file that is dropped on it, or chosen after a click. */
export function Drop(props: { accept: string; onFile: (file: File) => void; children: ComponentChildren }) {
  const [isOver, setOver] = useState(false);
  const hover = (is: boolean) => (event: DragEvent) => {
    event.preventDefault();
    setOver(is);
  };
  function drop(event: DragEvent) {
    hover(false)(event);
    const file = event.dataTransfer?.files[0];
    if (file) props.onFile(file);
  }
  function chosen(input: HTMLInputElement) {
    if (input.files?.[0]) props.onFile(input.files[0]);
    input.value = "";
  }
  return (
    <label class={classes("drop", isOver && "over")} onDragOver={hover(true)} onDragLeave={hover(false)} onDrop={drop}>
      <input type="file" class="unseen" accept={props.accept} onChange={(event) => chosen(event.currentTarget)} />
      {props.children}
    </label>
  );
}
