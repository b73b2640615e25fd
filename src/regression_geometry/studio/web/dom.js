export const $ = (selector) => document.querySelector(selector);

/** Strings among the children become text, never markup. */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

export function setText(selector, text) {
  if ($(selector).textContent !== text) $(selector).textContent = text;
}

/** Scrolls `box` alone, where `scrollIntoView` would move the whole page on a phone. */
export function reveal(box, first, last = first) {
  const [top, bottom] = [first.offsetTop, last.offsetTop + last.offsetHeight];
  if (top < box.scrollTop || bottom > box.scrollTop + box.clientHeight) {
    box.scrollTop = top - Math.max((box.clientHeight - (bottom - top)) / 3, 0);
  }
}

export function clock(seconds) {
  const tenths = Math.round(seconds * 10);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}
