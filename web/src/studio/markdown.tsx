import MarkdownIt from "markdown-it";

// With no HTML, links or pictures, whatever a designer wrote stays text.
const markdown = new MarkdownIt({ html: false }).disable(["link", "image", "autolink"]);

export function asElement(text: string): HTMLElement {
  return Object.assign(document.createElement("div"), { className: "prose", innerHTML: markdown.render(text) });
}

export const Markdown = ({ text }: { text: string }) => (
  <div class="prose" dangerouslySetInnerHTML={{ __html: markdown.render(text) }} />
);
