// @ts-check
// Errors over the last good build, and warnings and notes above it.

import { byId, counted, make, withCode } from "./dom.js";

/** @param {import("./types.js").Diagnostic} diagnostic */
function entry({ severity, code, message, help, file, line, source: [before, marked, after] }) {
  const number = make("span", { className: "line" }, String(line));
  return make(
    "article",
    { className: `diagnostic ${severity}` },
    make("h3", {}, ...withCode(message)),
    make("p", { className: "hint" }, `${file}, line ${line}`),
    make("pre", {}, number, before, make("mark", {}, marked), after),
    make("p", { className: "prose" }, ...withCode(help)),
    make("p", { className: "hint" }, `More on this ${severity}: `, make("code", {}, `bastide explain ${code}`)),
  );
}

/** @param {import("./types.js").State} state */
export function showDiagnostics({ ok, diagnostics, error, build }) {
  /** @param {string} severity */
  const only = (severity) => diagnostics.filter((diagnostic) => diagnostic.severity === severity);
  byId("faults").hidden = ok;
  byId("build").classList.toggle("stale", !ok);
  if (!ok) {
    const meanwhile = build ? " Until then, the page shows the last version that worked." : "";
    byId("faults").replaceChildren(
      make("h2", {}, `${counted(only("error").length || 1, "thing")} to correct`),
      make("p", { className: "hint" }, `Edit your file and save it again.${meanwhile}`),
      ...(error ? [make("p", { className: "diagnostic error" }, ...withCode(error))] : only("error").map(entry)),
    );
    return;
  }
  const present = ["warning", "note"].filter((severity) => only(severity).length > 0);
  byId("remarks").hidden = present.length === 0;
  byId("remarks").className = present[0] ?? "";
  byId("remark-count").textContent = present.map((kind) => counted(only(kind).length, kind)).join(" and ");
  byId("remark-list").replaceChildren(...diagnostics.map(entry));
}
