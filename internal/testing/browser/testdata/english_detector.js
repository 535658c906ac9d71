// Collects every text that the page shows or exposes, from before its own scripts run, so that a toast, an announcement or text drawn
// once on a canvas is found after it has gone. takeTexts() returns the texts since its last call, each with its source.
{
  const texts = new Map();
  const addText = (text, source) => text?.trim() && texts.set(text, source);
  const describeElement = (element) => `<${element.localName} class="${element.getAttribute("class") ?? ""}">`;
  // The other ARIA attributes hold ids, numbers or keywords.
  const textAttribute = /^(title|alt|placeholder|label|aria-(label|valuetext|.*description|placeholder|braille.*|.*indextext))$/;
  // translate="no" marks data and commands, which have no language.
  const isExempt = (element) => !element?.translate && element?.closest("[translate=no]");

  const addNode = (node) => {
    if (isExempt(node instanceof Element ? node : node.parentElement)) return;
    if (node instanceof Text) addText(node.data, `text in ${node.parentElement ? describeElement(node.parentElement) : "a removed element"}`);
    if (!(node instanceof Element)) return;
    for (const { name, value } of node.attributes) if (textAttribute.test(name)) addText(value, `${name} of ${describeElement(node)}`);
    if (node.matches("input[type=text], input:not([type]), input[type=submit], textarea")) addText(node.value, `value of ${describeElement(node)}`);
    node.childNodes.forEach(addNode);
  };
  const addMutations = (mutations) => {
    for (const { type, target, addedNodes } of mutations) (type === "childList" ? addedNodes : [target]).forEach(addNode);
  };
  const observer = new MutationObserver(addMutations);
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ["title", "aria-label", "aria-valuetext"] });

  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    for (const method of ["fillText", "strokeText"]) {
      const drawText = prototype[method];
      prototype[method] = function (text, ...rest) {
        addText(String(text), "canvas");
        return drawText.call(this, text, ...rest);
      };
    }
  }

  // Reads the style sheets, not computed styles, to include rules that do not apply in this state or on this screen.
  const addRule = (rule) => {
    for (const [, text] of rule.style?.content?.matchAll(/"([^"]*)"/g) ?? []) addText(text, `CSS content of ${rule.selectorText}`);
    for (const nested of rule.cssRules ?? []) addRule(nested);
  };

  window.takeTexts = () => {
    addMutations(observer.takeRecords());
    addNode(document.documentElement);
    [...document.styleSheets, ...document.adoptedStyleSheets].forEach(addRule);
    for (const element of document.querySelectorAll("body *:not([translate=no], [translate=no] *)")) {
      for (const pseudoElement of ["::before", "::after"]) {
        // The computed value has attr() replaced.
        addText(/"(.*)"/.exec(getComputedStyle(element, pseudoElement).content)?.[1], `${pseudoElement} of ${describeElement(element)}`);
      }
    }
    const taken = Object.fromEntries(texts);
    texts.clear();
    return taken;
  };
}
