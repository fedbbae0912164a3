const words = [...document.querySelectorAll(".word")];
const panel = document.getElementById("panel");
const senseOf = (word) => JSON.parse(word.dataset.sense);
let current;

// Text only ever enters the page as text.
function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function candidate(sense, percent, definition) {
  const bar = element("div", "", "bar");
  bar.style.width = percent.replace(/[<>]/, "");
  const item = element("li");
  item.tabIndex = -1;
  item.append(element("span", percent, "score"), element("code", sense), bar, element("p", definition));
  return item;
}

function choose(word) {
  if (word === current) return;
  current = word;
  const { supersense, candidates, verb, whole } = senseOf(word);
  const siblings = [...word.parentElement.querySelectorAll(".word")];
  const halves = whole ? siblings.filter((other) => senseOf(other).verb === verb) : [word];
  for (const old of document.querySelectorAll("[aria-current]")) old.removeAttribute("aria-current");
  for (const half of halves) half.setAttribute("aria-current", "true");
  const definitions = JSON.parse(word.parentElement.dataset.definitions);
  const list = element("ol");
  list.append(...candidates.map(([sense, percent]) => candidate(sense, percent, definitions[sense])));
  const hint = `${supersense} · Enter goes to the candidates, and Escape comes back.`;
  panel.replaceChildren(element("h2", whole ?? word.textContent), element("p", hint, "hint"), list);
  panel.scrollTop = 0;
}

function destination(key, from) {
  const items = [...panel.querySelectorAll("li")];
  const [row, back, forward, others] = items.includes(from)
    ? [items, "ArrowUp", "ArrowDown", { Escape: current, Enter: current, " ": from }]
    : [words, "ArrowLeft", "ArrowRight", { Enter: items[0], " ": items[0] }];
  const place = row.indexOf(from);
  if (place < 0) return undefined;
  const moves = { [back]: row[place - 1] ?? from, [forward]: row[place + 1] ?? from };
  return { ...moves, Home: row[0], End: row.at(-1), ...others }[key];
}

// The page is written as a stream, so only here is it known which documents it has.
function nameDocuments() {
  const articles = [...document.querySelectorAll("article")];
  const starts = articles.map((article) => {
    const text = article.querySelector(".text").textContent.trim().slice(0, 1000).replace(/\s+/g, " ");
    return text.length > 60 ? `${text.slice(0, 60).replace(/ \S*$/, "")}…` : text || "(empty)";
  });
  if (articles.length && !document.getElementById("explanation")) {
    const more = articles.length > 1 ? ` and ${articles.length - 1} more` : "";
    document.title += `: “${starts[0]}”${more}`;
  }
  if (articles.length < 2) return;
  const list = element("ol");
  for (const [place, article] of articles.entries()) {
    article.id = `document-${place + 1}`;
    const name = article.querySelector("h2")?.textContent;
    const link = element("a", name ? `${name}: ` : "");
    link.append(element("bdi", starts[place]));
    link.href = `#${article.id}`;
    // In a notebook's frame, following the link would load the notebook's own address.
    link.addEventListener("click", (event) => {
      event.preventDefault();
      article.querySelector(".word")?.focus({ preventScroll: true });
      article.scrollIntoView();
    });
    list.appendChild(element("li")).append(link);
  }
  const nav = element("nav");
  nav.append(element("h2", `${articles.length} documents`), list);
  articles[0].before(nav);
}

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".word")) choose(target);
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const next = destination(event.key, event.target);
  if (!next) return;
  event.preventDefault();
  next.focus();
});

nameDocuments();
// On a narrow screen the panel would cover the explanation.
const explained = document.querySelector(".word.explained");
if (explained && !matchMedia("(max-width: 44rem)").matches) choose(explained);
