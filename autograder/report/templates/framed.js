// Passes keys on to the gallery that this page is shown in. The slider keeps its arrows.
addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
  const isTaken = key !== "Escape" && target.matches("input");
  if (parent !== window && !isTaken && !altKey && !metaKey) parent.postMessage(key, "*");
});
