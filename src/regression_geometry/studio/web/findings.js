// The status line, the list of problems, and the first error over the picture.

import { $, element, setText } from "./dom.js";

const counted = (count, noun) => count && `${count} ${noun}${count === 1 ? "" : "s"}`;
let listed = "";

function parts({ place, message, fix, excerpt }) {
  return [
    element("p", "", place && element("span", "place", place), place && " ", message),
    excerpt && element("code", "", excerpt),
    fix && element("p", "fix", `Fix: ${fix}`),
  ];
}

export function showState(state, text) {
  $("#status").dataset.state = state;
  setText("#status", text);
}

export function showFindings({ problems, activity, isStale }, onChoose) {
  const errors = problems.filter((problem) => problem.severity === "error");
  const counts = [counted(errors.length, "error"), counted(problems.length - errors.length, "warning")];
  if (activity) showState("busy", activity);
  else if (errors.length) showState("broken", isStale ? "Showing the last good version" : counts[0]);
  else showState("ready", "Up to date");
  setText("#counts", counts.filter(Boolean).join(", ") || (activity ? "" : "No problems found"));

  if (listed === (listed = JSON.stringify(problems))) return;
  $("#fault").hidden = !errors.length;
  $("#fault").replaceChildren(...(errors.length ? parts(errors[0]).filter(Boolean) : []));
  $("#problems").replaceChildren(
    ...problems.map((problem) => {
      const button = element("button", problem.severity, ...parts({ ...problem, excerpt: null }));
      button.addEventListener("click", () => onChoose(problem));
      return element("li", "", button);
    }),
  );
}
