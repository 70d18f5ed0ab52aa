import type { JSX } from "preact";
import type { DrawnChart } from "../../src/report/page.tsx";

export function download(name: string, content: string, type = "text/plain"): void {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(new Blob([content], { type })),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function Figure({
  chart: { id, title, caption, svg },
  showsCaption,
}: {
  chart: DrawnChart;
  showsCaption?: boolean;
}): JSX.Element {
  return (
    <figure class={id}>
      <figcaption>
        <strong>{title}</strong>
        <button
          type="button"
          class="quiet"
          aria-label={`Save as SVG: ${title}`}
          onClick={() => download(`${id}.svg`, svg, "image/svg+xml")}
        >
          SVG
        </button>
        {showsCaption && <span class="hint">{caption}</span>}
      </figcaption>
      {/* Vega has escaped the text in its SVG. */}
      <div
        class="chart"
        role="img"
        aria-label={`${title}. ${caption}`}
        tabIndex={showsCaption ? 0 : undefined}
        dangerouslySetInnerHTML={{ __html: svg }}
      />
    </figure>
  );
}
