// Measuring contrast takes most of axe's time, so text is not measured if text of the same look has passed. A look is
// the text's element and its parent, its font and colour, and all that its ancestors paint behind it.
{
  const rule = axe._audit.rules.find(({ id }) => id === "color-contrast");
  const check = axe._audit.checks["color-contrast"];
  const [{ matches }, { evaluate }] = [rule, check];

  const backdrops = new Map();
  const findBackdrop = (element) => {
    if (!backdrops.has(element)) backdrops.set(element, describeBackdrop(element));
    return backdrops.get(element);
  };

  // Null for what floats with no background of its own, since anything may lie behind it.
  const describeBackdrop = (element) => {
    if (!element) return "";
    const { backgroundColor, backgroundImage, opacity, mixBlendMode, position } = getComputedStyle(element);
    if (["absolute", "fixed"].includes(position) && !backgroundColor.startsWith("rgb(")) return null;
    const behind = findBackdrop(element.parentElement);
    const paint = `${backgroundColor} ${backgroundImage} ${opacity} ${mixBlendMode};`;
    return behind === null || paint === "rgba(0, 0, 0, 0) none 1 normal;" ? behind : behind + paint;
  };

  const describeLook = (element) => {
    const backdrop = findBackdrop(element);
    const style = getComputedStyle(element);
    const ink = ["color", "webkitTextFillColor", "webkitTextStroke", "fontSize", "fontWeight", "textShadow"];
    const kinds = [element, element.parentElement].map((each) => `${each?.localName}.${each?.classList}`);
    return backdrop && [kinds, ink.map((name) => style[name]), backdrop].join();
  };

  // Takes the looks known to pass, one to a line, and returns the set to which the next run adds others.
  window.measureEachLookOnce = (lines) => {
    backdrops.clear();
    const [known, passed] = [new Set(lines.split("\n").filter(Boolean)), new Set()];
    const hasText = (element) => element.matches("input, select, textarea") || element.textContent.trim();
    rule.matches = (element, ...rest) =>
      Boolean(hasText(element)) && !known.has(describeLook(element)) && matches.call(rule, element, ...rest);
    check.evaluate = function (element, ...rest) {
      const look = describeLook(element);
      if (passed.has(look)) return true;
      let measured;
      const data = (found) => this.data((measured = found));
      const verdict = evaluate.call({ ...this, data }, element, ...rest);
      // Hidden text passes too, without being measured.
      if (look && verdict === true && measured?.bgColor) passed.add(look);
      return verdict;
    };
    return passed;
  };
}
