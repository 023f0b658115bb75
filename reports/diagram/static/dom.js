// Builds elements. Text is always set as text, so no name can become markup.

const MAX_UNBROKEN_LENGTH = 24;

export function createElement(tag, attributes = {}, ...children) {
  return populateElement(document.createElement(tag), attributes, children);
}

export function createSvgElement(tag, attributes = {}, ...children) {
  return populateElement(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function populateElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else if (name === "style") Object.assign(element.style, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

// Allows line breaks after the dots and slashes of `name`, and after the underscores of its long parts.
export function insertWordBreaks(name) {
  return name
    .split(/(?<=[./\\])/)
    .flatMap((part) => (part === name || part.length > MAX_UNBROKEN_LENGTH ? part.split(/(?<=_)/) : part))
    .map((part) => [part, createElement("wbr")]);
}

export function formatCount(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
