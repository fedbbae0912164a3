const words = [...document.querySelectorAll(".word")];
const panel = document.getElementById("panel");
let current = document.querySelector(".word[aria-current]");

// Text only ever enters the page as text.
function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function choose(word) {
  current?.removeAttribute("aria-current");
  current = word;
  word.setAttribute("aria-current", "true");
  const { supersense, candidates } = JSON.parse(word.dataset.sense);
  const definitions = JSON.parse(word.parentElement.dataset.definitions);
  const list = element("ol");
  for (const [sense, score] of candidates) {
    const bar = element("div", "", "bar");
    bar.style.width = `${100 * score}%`;
    const item = element("li");
    item.append(
      element("span", score.toFixed(2), "score"),
      element("code", sense),
      bar,
      element("p", definitions[sense]),
    );
    list.append(item);
  }
  panel.replaceChildren(element("h2", word.textContent), element("p", supersense, "hint"), list);
  panel.scrollTop = 0;
}

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".word")) choose(target);
});

document.addEventListener("keydown", (event) => {
  const place = words.indexOf(event.target);
  const next = {
    ArrowLeft: place - 1,
    ArrowRight: place + 1,
    Home: 0,
    End: words.length - 1,
    Enter: place,
    " ": place,
  }[event.key];
  if (place < 0 || next === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  words[next]?.focus();
});

if (current) choose(current);
