// The player. Python decides what every step looks like (see story.py); this only applies it.
//
// A show has `lanes` (stories, played side by side) and `sprites`, and may have these settings:
//   step      where to begin; -1 for the end
//   hint      what a click does; without it, nothing can be clicked
//   buttons   [action, label] pairs; a press sends {action} to Python, unless it is ""
//   quiz      true to hide the controls and all that would give the next step away

function make(parent, tag, name, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  if (name) element.className = `ais-${name}`;
  element.textContent = text;
  return element;
}

// One place where scenes are shown.
class Panel {
  constructor(parent, name, story, sprites) {
    Object.assign(this, { story, sprites, keyed: new Map() });
    this.element = make(parent, "div", `panel ais-${name}`);
    this.canvas = make(this.element, "div", "canvas");
    this.caption = make(this.element, "div", "caption");
  }

  show(index, values, changed) {
    if (index !== this.index) {
      this.index = index;
      this.scene = this.story.scenes[index];
      this.element.hidden = !this.scene;
      this.canvas.innerHTML = this.scene?.svg ?? "";
      this.canvas.dataset.title = this.scene?.title ?? "";
      this.caption.textContent = this.scene?.caption ?? "";
      for (const place of this.canvas.querySelectorAll("[data-sprite]")) {
        place.innerHTML = this.sprites[place.dataset.sprite];
      }
      this.keyed.clear();
      for (const element of this.canvas.querySelectorAll("[data-key]")) {
        const first = element.tagName === "text" ? element.textContent : element.classList[0].slice(4);
        this.keyed.set(element.dataset.key, [element, first]);
      }
      changed = [...this.keyed.keys()].filter((key) => values.has(key));
    }
    for (const key of changed) {
      const [element, first] = this.keyed.get(key) ?? [];
      if (element?.tagName === "text") element.textContent = values.get(key) ?? first;
      else element?.setAttribute("class", `ais-${values.get(key) ?? first}`);
    }
  }
}

// One story: its sentence, panels, lists and pseudocode.
class Lane {
  constructor(parent, story, sprites) {
    Object.assign(this, { story, at: -1, values: new Map(), undo: [] });
    const lane = make(parent, "div", "lane");
    make(lane, "div", "title", story.title);
    this.sentence = make(lane, "div", "sentence");
    this.sentence.setAttribute("aria-live", "polite");
    const board = make(lane, "div", "board");
    const [left, right] = [make(board, "div", "left"), make(board, "div", "right")];
    left.style.flexGrow = story.split * 100;
    right.style.flexGrow = (1 - story.split) * 100;
    this.main = new Panel(left, "main", story, sprites);
    const strip = make(left, "div", "strip");
    make(strip, "b", "", story.chips_title);
    this.chips = make(strip, "div", "chips");
    this.side = new Panel(right, "side", story, sprites);
    const lists = make(right, "div", "lists");
    const table = make(make(lists, "div", "rows"), "table");
    const heading = table.createTHead().insertRow();
    for (const column of story.columns) make(heading, "th", "", column);
    this.rows = table.createTBody();
    const code = make(lists, "div", "code");
    this.lines = story.code.map((line) => make(code, "div", "", line));
    const footer = make(lane, "div", "footer");
    for (const [look, meaning] of story.legend) make(footer, "span", `chip ais-${look}`, meaning);
    this.hint = make(footer, "span", "hint");
    this.counts = make(footer, "span", "counts");
    make(lane, "div", "notice", story.notice);
  }

  goTo(step) {
    const { frames } = this.story;
    const changed = new Set();
    const apply = (changes) => {
      for (const [key, value] of changes) {
        this.values.set(key, value);
        changed.add(key);
      }
    };
    step = Math.min(step, frames.length - 1);
    while (this.at < step) {
      const changes = Object.entries(frames[++this.at][1]);
      this.undo[this.at] ??= changes.map(([key]) => [key, this.values.get(key)]);
      apply(changes);
    }
    while (this.at > step) apply(this.undo[this.at--]);

    const [sentence, , main, side, rows, chips, lines, counts] = frames[step];
    this.main.show(main, this.values, changed);
    this.side.show(side, this.values, changed);
    this.sentence.textContent = sentence;
    this.counts.textContent = counts;
    this.lines.forEach((line, index) => line.classList.toggle("ais-lit", lines.includes(index)));
    this.chips.replaceChildren();
    chips.forEach(([look, name], index) => {
      make(this.chips, "span", `chip ais-${look}`, name).style.order = -index;
    });
    this.rows.replaceChildren();
    for (const [look, name, ...figures] of rows) {
      const row = this.rows.insertRow();
      make(row.insertCell(), "span", look && `chip ais-${look}`, name);
      for (const figure of figures) row.insertCell().textContent = figure;
    }
  }
}

// In a maze, dragging the start or the goal moves it, and dragging elsewhere paints or clears walls.
function paintMaze(panel, down, send) {
  const svg = panel.canvas.firstChild;
  const [size, radius, ...ends] = panel.scene.grid;
  const pointAt = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  const cellAt = (event) => [pointAt(event).x, pointAt(event).y].map((v) => Math.floor(v / size));
  const cells = [];
  const marker = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
  marker.setAttribute("class", "ais-brush");
  const { x, y } = pointAt(down);
  const under = ends.findIndex(([i, j]) => Math.hypot((i + 0.5) * size - x, (j + 0.5) * size - y) <= radius);
  const held = under === 0 ? "start" : under > 0 && "goal";
  const drag = (event) => {
    const [to, from] = [cellAt(event), cells.at(-1) ?? cellAt(event)];
    const far = Math.max(1, Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    for (let i = 1; i <= far; i++) cells.push(from.map((v, k) => Math.round(v + ((to[k] - v) * i) / far)));
    const squares = (held ? [to] : cells).map(([x, y]) => `M${x * size} ${y * size}h${size}v${size}h-${size}z`);
    marker.setAttribute("d", squares.join(""));
  };
  drag(down);
  svg.setPointerCapture(down.pointerId);
  svg.onpointermove = drag;
  svg.onlostpointercapture = () => {
    svg.onpointermove = svg.onlostpointercapture = null;
    marker.remove();
    send(held ? { action: "move", end: held, cell: cells.at(-1) } : { action: "paint", cells });
  };
}

// Fills `root` with the show, and returns a function that stops it.
export function play(root, show, send = () => {}) {
  const hadFocus = root.contains(document.activeElement);
  const focusedPick = hadFocus && document.activeElement.dataset.pick;
  const focusedLabel = hadFocus && document.activeElement.ariaLabel;
  root.replaceChildren();
  root.className = `ais tex2jax_ignore mathjax_ignore ais-lanes-${show.lanes.length}`;
  root.classList.toggle("ais-quiz", !!show.quiz);
  root.classList.toggle("ais-clickable", !!show.hint);
  root.tabIndex = 0;
  root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take the keys for itself
  if (hadFocus) root.focus({ preventScroll: true });
  if (!show.lanes.length) return () => {};

  const last = Math.max(...show.lanes.map((story) => story.frames.length)) - 1;
  const bar = make(root, "div", "bar");
  const controls = make(bar, "div", "controls");
  const button = (parent, text, label, act) => {
    const element = make(parent, "button", "", text);
    element.title = element.ariaLabel = label;
    element.onclick = act;
    return element;
  };
  button(controls, "|◂", "First step (Home)", () => jump(0));
  button(controls, "◂", "Back (left arrow)", () => jump(step - 1));
  const toggle = button(controls, "Play", "Play or pause (space)", () => (timer ? pause() : run()));
  button(controls, "▸", "Forward (right arrow)", () => jump(step + 1));
  button(controls, "▸|", "Last step (End)", () => jump(last));
  const slider = Object.assign(make(controls, "input"), { type: "range", min: 0, max: last });
  Object.assign(slider, { role: "slider", ariaLabel: "Step", oninput: () => jump(+slider.value) });
  const counter = make(controls, "span", "counter");
  const speed = Object.assign(make(controls, "select"), { ariaLabel: "Steps per second" });
  for (const rate of [1, 3, 10, 60, 600]) speed.add(new Option(`${rate} a second`, rate));
  speed.value = last > 2000 ? 600 : last > 300 ? 60 : last > 80 ? 10 : last > 25 ? 3 : 1;
  for (const [action, label] of show.buttons ?? []) {
    const element = button(bar, label, label, () => action && send({ action }));
    element.ariaDisabled = !action;
    if (label === focusedLabel) element.focus({ preventScroll: true });
  }
  button(bar, "Full screen", "Full screen", () =>
    document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen(),
  );
  const track = make(root, "div", "track");
  const lanes = show.lanes.map((story) => new Lane(track, story, show.sprites));
  lanes[0].hint.textContent = show.hint ?? "";

  let step, timer;
  function goTo(wanted) {
    step = slider.value = Math.max(0, Math.min(last, wanted));
    counter.textContent = slider.ariaValueText = `step ${step} of ${last}`;
    for (const lane of lanes) lane.goTo(step);
  }
  function pause() {
    timer = cancelAnimationFrame(timer);
    toggle.textContent = "Play";
  }
  function jump(wanted) {
    pause();
    goTo(wanted);
  }
  function run() {
    goTo(step === last ? 0 : step + 1);
    toggle.textContent = "Pause";
    let [due, before] = [0, performance.now()];
    timer = requestAnimationFrame(function tick(now) {
      due += (Math.min(now - before, 100) / 1000) * speed.value;
      before = now;
      if (due >= 1) goTo(step + Math.floor(due));
      due %= 1;
      if (step === last) pause();
      else timer = requestAnimationFrame(tick);
    });
  }

  root.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target === speed) return;
    const { key, target } = event;
    const moves = { ArrowRight: step + 1, ArrowUp: step + 1, PageDown: step + 1, End: last };
    Object.assign(moves, { ArrowLeft: step - 1, ArrowDown: step - 1, PageUp: step - 1, Home: 0 });
    if (key === "Enter" && target.dataset.pick) send({ action: "pick", pick: target.dataset.pick });
    if (show.quiz) return;
    if (key in moves) jump(moves[key]);
    else if (key === " " && target.tagName !== "BUTTON") toggle.click();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  root.onpointerdown = (event) => {
    const panel = lanes[0].main;
    if (!show.hint || event.button) return;
    const pick = event.target.closest("[data-pick]")?.dataset.pick;
    if (pick) send({ action: "pick", pick, shift: event.shiftKey });
    else if (panel.scene.grid.length && panel.canvas.firstChild.contains(event.target)) paintMaze(panel, event, send);
  };
  root.onmousedown = (event) => {
    // JupyterLab would move the focus to the cell, and take a shift-click as selecting cells.
    event.stopPropagation();
    if (event.shiftKey) event.preventDefault();
  };
  goTo(show.step < 0 ? last : (show.step ?? 0));
  for (const node of show.quiz ? root.querySelectorAll(".ais-main [data-pick]") : []) {
    Object.assign(node, { tabIndex: 0, role: "button" }); // Tab goes to a node, and Enter picks it
    if (node.dataset.pick === focusedPick) node.focus({ preventScroll: true });
  }
  return pause;
}

export default {
  render({ model, el }) {
    const root = make(el, "div");
    let stop = () => {};
    const start = () => {
      stop();
      stop = play(root, JSON.parse(model.get("show")), (message) => model.send(message));
    };
    model.on("change:show", start);
    start();
    return () => stop();
  },
};
