// Shows the HTML that Python typesets. Python escapes people's words; in case it ever fails to,
// only the elements and attributes of a typeset question are copied into the page.

const TAGS = new Set(
  `p div ul li strong em code wbr br table thead tbody tr th td figure figcaption img h2 h3
  math mrow mi mn mo ms mtext mspace msub msup msubsup munder mover munderover mfrac msqrt mroot
  mstyle mpadded mphantom mtable mtr mtd`.split(/\s+/),
);
const ATTRIBUTES = new Set(
  `class alt display displaystyle scriptlevel stretchy lspace rspace movablelimits largeop fence
  linethickness width mathvariant accent accentunder columnalign`.split(/\s+/),
);

function copied(node) {
  if (!TAGS.has(node.localName)) return document.createTextNode(node.textContent);
  const copy = document.createElementNS(node.namespaceURI, node.localName);
  for (const { name, value } of node.attributes) {
    const picture = name === "src" && value.startsWith("data:image/");
    if (picture || ATTRIBUTES.has(name)) copy.setAttribute(name, value);
  }
  copy.append(...[...node.childNodes].map(copied));
  return copy;
}

export function typeset(html) {
  return [...new DOMParser().parseFromString(html, "text/html").body.childNodes].map(copied);
}
