/** Charts, drawn by the plotly package's own script, which loads when the first one is needed. */

import { el } from "../shared/dom.js";

const theme = getComputedStyle(document.documentElement);

/** One of the style sheet's colours. @param {string} name As `brass`. */
export function colour(name) {
  return theme.getPropertyValue(`--${name}`).trim();
}

/** Text for a chart. Plotly reads tags in it, and undoes these three entities. @param {unknown} text */
export function label(text) {
  return String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** @type {Promise<any> | undefined} */
let loading;

function plotly() {
  return (loading ??= new Promise((resolve, reject) => {
    const onload = () => resolve(Reflect.get(window, "Plotly"));
    const onerror = () => ((loading = undefined), reject(new Error("The charts could not be loaded.")));
    document.head.append(el("script", { src: "static/plotly.js", onload, onerror }));
  }));
}

export class Chart {
  /** @param {string} description For screen readers. @param {number} height In pixels. */
  constructor(description, height) {
    this.node = el("div", { class: "chart", role: "img", "aria-label": description, style: { "--height": `${height}px` } });
    /** @type {{traces: object[], layout: object} | null} */
    this.figure = null;
    this.width = 0;
    this.sizes = new ResizeObserver(() => this.node.clientWidth !== this.width && this.#paint());
    this.sizes.observe(this.node);
  }

  /** @param {object[]} traces @param {Record<string, any>} layout An axis's `title` is plain text. */
  draw(traces, { xaxis = {}, yaxis = {}, ...layout }) {
    const [muted, line] = [colour("muted"), colour("line")];
    /** @param {Record<string, any>} given */
    const axis = ({ title, ...given }) => ({
      ...{ gridcolor: `${line}90`, zerolinecolor: `${muted}90`, automargin: true, ticklabelstandoff: 4, fixedrange: true },
      title: { text: label(title ?? ""), standoff: 6, font: { size: 11.5 } },
      ...given,
    });
    const base = {
      ...{ paper_bgcolor: "#0000", plot_bgcolor: "#0000", showlegend: false, hovermode: "closest", dragmode: false },
      font: { family: theme.fontFamily, size: 11, color: muted },
      hoverlabel: { bgcolor: colour("raised"), bordercolor: line, font: { color: colour("text") } },
      margin: { l: 8, r: 8, t: 8, b: 8 },
    };
    this.figure = { traces, layout: { ...base, xaxis: axis(xaxis), yaxis: axis(yaxis), ...layout } };
    this.#paint();
    return this;
  }

  dispose() {
    this.sizes.disconnect();
    this.figure = null;
  }

  async #paint() {
    if (!this.figure) return;
    const Plotly = await plotly();
    this.width = this.node.clientWidth;
    if (!this.figure || !this.width) return;
    const layout = { ...this.figure.layout, width: this.width, height: this.node.clientHeight };
    Plotly.react(this.node, this.figure.traces, layout, { displayModeBar: false });
  }
}
