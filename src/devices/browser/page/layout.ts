const SLOTS = 16;
const MAX_ELEMENTS = 5000;
/** Of a longer value, such as a picture's data, the length and this much of the end are read. */
const MAX_READ = 300;
const MARK = /^[^:]{1,4}$/;
/** A form's fields hide its methods of the same names. */
const { getAttribute, getAttributeNames } = Element.prototype;

/**
 * Stands in for the picture of a page's HTML: a few numbers that change when an element's attributes do, or when it
 * takes another place. Computed styles are left out, since hovering and CSS animations change them with no play.
 */
export function layoutOf(body: Element): number[] {
  const slots: number[] = Array(SLOTS).fill(0);
  let count = 0;
  const visit = (element: Element): void => {
    const slot = count++ % SLOTS;
    let hash = slots[slot] as number;
    for (const name of getAttributeNames.call(element)) hash = mixed(hash, getAttribute.call(element, name) ?? "");
    slots[slot] = mixed(hash, markOn(element));
    const inner = (element as HTMLIFrameElement).contentDocument ?? element.shadowRoot ?? element;
    for (let child = inner.firstElementChild; child && count < MAX_ELEMENTS; child = child.nextElementSibling)
      visit(child);
  };
  visit(body);
  return slots;
}

/** The text of a board's cell. Other text is read apart, so that a timer can be told from play. */
function markOn(element: Element): string {
  const text = element.firstChild?.nodeValue ?? "";
  if (!MARK.test(text) || (element.parentElement?.childElementCount ?? 0) < 3) return "";
  const { localName, className } = (element.nextElementSibling ?? element.previousElementSibling) as Element;
  const isNamed = /^\D+$/.test(element.getAttribute("id") ?? "");
  return !isNamed && localName === element.localName && className === element.className ? text : "";
}

function mixed(start: number, text: string): number {
  let hash = Math.imul(start, 31) + text.length + 1;
  for (let at = Math.max(0, text.length - MAX_READ); at < text.length; at++)
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash | 0;
}
