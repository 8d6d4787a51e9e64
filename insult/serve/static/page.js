// Text from the user or the model only ever reaches the page as text nodes.
const byId = (id) => document.getElementById(id);
const PAUSE_MS = 80;

let model, result, chosen, edited, busy;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

async function call(path, body) {
  const key = byId("key").value.trim();
  const response = await fetch(path, {
    headers: key ? { Authorization: `Bearer ${key}` } : {},
    ...(body && { method: "POST", body: JSON.stringify(body) }),
  });
  if (response.status === 403) {
    byId("key-field").hidden = false;
    throw new Error(key ? "That API key is not valid." : "Enter this server's API key.");
  }
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error.message);
  return answer;
}

function showModel(described) {
  model = described;
  byId("about").textContent = `Model ${model.model}`;
  const before = columnValues();
  byId("columns").replaceChildren(...model.columns.map((name) => {
    const input = Object.assign(element("input"), { name, value: before[name]?.[0] ?? "" });
    return element("label", name, input);
  }));
  byId("labels").replaceChildren(...Object.entries(model.thresholds).map(([name, threshold]) => {
    const card = byId("label").content.firstElementChild.cloneNode(true);
    card.dataset.label = card.querySelector(".name").textContent = name;
    card.querySelector("input").onchange = () => { chosen = name; showResult(); };
    const tick = card.querySelector(".threshold");
    tick.hidden = threshold === null;
    tick.style.left = `${100 * threshold}%`;
    return card;
  }));
}

function columnValues() {
  const inputs = [...byId("columns").querySelectorAll("input")];
  return Object.fromEntries(inputs.map((input) => [input.name, [input.value]]));
}

function showResult() {
  const explanations = result?.explanations ?? {};
  const labels = Object.keys(explanations);
  const shown = labels.includes(chosen) ? chosen : labels.find((l) => result.flags[l]) ?? labels[0];
  for (const card of byId("labels").children) {
    const name = card.dataset.label, score = result?.scores[name], flagged = !!result?.flags[name];
    const threshold = model.thresholds[name];
    card.classList.toggle("flagged", flagged);
    card.querySelector("output").value = score?.toFixed(2) ?? "–";
    card.querySelector(".fill").style.width = `${100 * (score ?? 0)}%`;
    card.querySelector(".verdict").textContent = threshold === null
      ? (flagged ? "likeliest" : "")
      : `${flagged ? "flagged at" : "threshold"} ${threshold.toFixed(2)}`;
    Object.assign(card.querySelector("input"), {
      checked: name === shown,
      disabled: !!result && !labels.includes(name),
    });
  }
  const { sentences = [], words = [] } = explanations[shown] ?? {};
  byId("explanation").hidden = !sentences.length;
  byId("explained").textContent = shown ?? "";
  byId("sentences").replaceChildren(...sentences.map((sentence) => element(
    "li", element("data", sentence.score.toFixed(2)), element("bdi", ...marked(sentence, words)),
  )));
}

function* marked(sentence, words) {
  const characters = [...sentence.text]; // The server counts code points.
  const cut = (begin, end) => characters.slice(begin - sentence.begin, end - sentence.begin).join("");
  let done = sentence.begin;
  for (const word of words) {
    if (word.begin < done || word.end > sentence.end) continue;
    yield cut(done, word.begin);
    const title = `Adds ${word.weight.toFixed(2)} to the log-odds`;
    yield Object.assign(element("mark", word.text), { title });
    done = word.end;
  }
  yield cut(done, sentence.end);
}

async function score() {
  try {
    if (!model) showModel(await call("v1/model"));
    const text = byId("text").value;
    const body = { texts: [text], explain: true, columns: columnValues() };
    const answer = text.trim() ? await call("v1/score", body) : null;
    if (answer && answer.model !== model.model) showModel(await call("v1/model"));
    result = answer?.results[0];
    byId("problem").textContent = "";
  } catch (error) {
    result = null;
    byId("problem").textContent =
      error.name === "Error" ? error.message : "The server can't be reached.";
  }
  showResult();
}

// One request at a time: answers stay in order, and typing can't pile work on a slow model.
async function update() {
  edited = true;
  if (busy) return;
  busy = true;
  while (edited) {
    edited = false;
    await score();
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  }
  busy = false;
}

document.querySelector("main").addEventListener("input", (event) => {
  if (event.target.type !== "radio") update();
});
update();
