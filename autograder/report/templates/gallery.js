// Opens each student's replay and code over the gallery, to be leafed through.
const cards = [...document.querySelectorAll(".gallery a")];
const dialog = document.querySelector("dialog");
let current = 0;

// A new frame each time keeps these pages out of the browser's history.
function load(address) {
  const old = dialog.querySelector("iframe");
  old.replaceWith(Object.assign(document.createElement("iframe"), { title: old.title }, address));
}

function show(index) {
  current = (index + cards.length) % cards.length;
  load({ src: cards[current].href });
  dialog.querySelector(".place").textContent = `${current + 1} of ${cards.length}`;
  if (!dialog.open) dialog.showModal();
  // The frame that had the keyboard has gone.
  if (!dialog.querySelector(":focus")) dialog.querySelector(".forward").focus();
}

cards.forEach((card, index) => {
  card.onclick = event => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    show(index);
  };
});
dialog.querySelector(".back").onclick = () => show(current - 1);
dialog.querySelector(".forward").onclick = () => show(current + 1);
dialog.querySelector(".close").onclick = () => dialog.close();

function press(key) {
  if (!dialog.open) return;
  if (key === "ArrowLeft") show(current - 1);
  if (key === "ArrowRight") show(current + 1);
  if (key === "Escape") dialog.close();
}

addEventListener("keydown", event => {
  if (!event.altKey && !event.metaKey) press(event.key);
});
// After a click in the replay, its page gets the keys, and framed.js passes them on.
addEventListener("message", ({ source, data }) => {
  if (source === dialog.querySelector("iframe").contentWindow) press(data);
});
dialog.onclose = () => {
  load({});
  cards[current].focus();
};
