// Plays the keyframes that Pigscope put in the page. views/shuffle/keyframe.h defines them, and what lies between two.
"use strict";
const byId = id => document.getElementById(id);
const film = JSON.parse(byId("film").textContent);
const canvas = byId("screen"), pen = canvas.getContext("2d"), scrubber = byId("scrubber");
const dark = matchMedia("screen and (prefers-color-scheme: dark)");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const phaseButtons = [...byId("phases").children], modeButtons = [...byId("modes").children];

let board = film.boards[film.opensAt];
// In keyframes: 2.5 is half way from the third to the fourth. `time` moves towards `goal`.
let time = 0, goal = 0;
let plays = false, rest = 0, motion = 0;

const smooth = t => t * t * (3 - 2 * t);
const mix = (a, b, t) => a + (b - a) * t;
const last = () => board.frames.length - 1;
const shapesAt = index => board.frames[index].shapes.map(number => film.shapes[number]);

function beforeEntry(shape) {
    const [x, y, width, height] = shape.rect, [dx, dy] = shape.entry ?? [];
    if (!shape.entry)
        return {...shape, opacity: 0};
    return {...shape, rect: shape.kind === "curve" ? [x, y, width + dx, height + dy] : [x + dx, y + dy, width, height]};
}

function shapesNow() {
    const part = time % 1, across = smooth(part), down = smooth(across);
    if (part === 0)
        return shapesAt(time);
    const next = shapesAt(Math.ceil(time)), staying = new Set(next.map(shape => shape.id));
    // A shape that leaves keeps its depth, just in front of the last one that stays.
    const earlier = new Map(), leaving = {};
    let behind = -1;
    for (const shape of shapesAt(Math.floor(time))) {
        if (staying.has(shape.id))
            earlier.set(behind = shape.id, shape);
        else
            (leaving[behind] ??= []).push({...shape, opacity: shape.opacity * (1 - across)});
    }
    const between = (from, to) => ({
        ...(part < 0.5 ? from : to),
        rect: to.rect.map((value, index) => mix(from.rect[index], value, index % 2 ? down : across)),
        opacity: mix(from.opacity, to.opacity, across),
        line: mix(from.line, to.line, across),
    });
    return [...leaving[-1] ?? [],
            ...next.flatMap(to => [between(earlier.get(to.id) ?? beforeEntry(to), to), ...leaving[to.id] ?? []])];
}

function paint(shape, colours) {
    const [x, y, width, height] = shape.rect;
    pen.globalAlpha = shape.opacity;
    if (shape.kind === "text") {
        pen.font = `${shape.bold ? 600 : 400} ${shape.pixels}px ` + (shape.mono
            ? '"DejaVu Sans Mono", Menlo, Consolas, monospace' : 'Inter, "Segoe UI", Helvetica, Arial, sans-serif');
        pen.textAlign = shape.centred ? "center" : "left";
        pen.fillStyle = colours[shape.ink];
        // The reader's font may be wider than the one that the text was fitted in.
        return pen.fillText(shape.text, shape.centred ? x + width / 2 : x, y + height / 2 + shape.pixels * 0.36, width);
    }
    pen.beginPath();
    if (shape.kind === "curve") {
        pen.moveTo(x, y);
        pen.bezierCurveTo(x + width / 2, y, x + width / 2, y + height, x + width, y + height);
    } else {
        pen.roundRect(x, y, width, height, shape.radius);
        pen.fillStyle = colours[shape.fill];
        pen.fill();
    }
    pen.strokeStyle = colours[shape.ink];
    pen.lineWidth = shape.line;
    pen.setLineDash(shape.dashed ? [4 * shape.line, 3 * shape.line] : []);
    pen.stroke();
}

function draw() {
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const [width, height] = board.size, scale = Math.min(canvas.width / width, canvas.height / height);
    pen.setTransform(scale, 0, 0, scale, (canvas.width - width * scale) / 2, (canvas.height - height * scale) / 2);
    pen.textRendering = "optimizeSpeed"; // Without ligatures, a user's -> stays two characters.
    shapesNow().forEach(shape => paint(shape, dark.matches || film.isDark ? film.dark : film.light));
    scrubber.value = time;
}

function tell() {
    const frame = board.frames[goal];
    byId("sentence").replaceChildren(
        ...frame.sentences.map(textContent => Object.assign(document.createElement("p"), {textContent})));
    phaseButtons.forEach((button, index) => button.ariaPressed = index === frame.phase);
    modeButtons.forEach((button, index) => button.ariaPressed = film.boards[index] === board);
    byId("play").ariaLabel = plays ? "Pause" : "Play";
    byId("back").ariaDisabled = goal === 0;
    byId("next").ariaDisabled = goal === last();
    scrubber.max = last();
    scrubber.ariaValueText = `Step ${goal + 1} of ${last() + 1}`;
}

function goTo(index, keepsPlaying = false) {
    cancelAnimationFrame(motion);
    clearTimeout(rest);
    goal = Math.max(0, Math.min(index, last()));
    plays = keepsPlaying && goal < last();
    const from = calm.matches || Math.abs(goal - time) > 1 ? goal : time, start = performance.now();
    const move = () => {
        const way = (performance.now() - start) / film.move;
        time = way >= Math.abs(goal - from) ? goal : from + way * Math.sign(goal - from);
        draw();
        if (time !== goal)
            motion = requestAnimationFrame(move);
        else if (plays)
            rest = setTimeout(() => goTo(goal + 1, true), board.frames[goal].rest);
    };
    tell();
    move();
}

const togglePlay = () => plays ? goTo(goal) : goTo(goal === last() ? 0 : goal + 1, true);

function goToPhase(phase) {
    const start = board.frames.findIndex(frame => frame.phase >= phase);
    goTo(start < 0 ? last() : start);
}

phaseButtons.forEach((button, index) => button.onclick = () => goToPhase(index));
modeButtons.forEach((button, index) => button.onclick = () => {
    const phase = board.frames[goal].phase, wasAtEnd = goal === last();
    board = film.boards[index];
    time = wasAtEnd ? last() : Math.max(board.frames.findIndex(frame => frame.phase >= phase), 0);
    goTo(time, plays);
});
byId("back").onclick = () => goTo(goal - 1);
byId("next").onclick = () => goTo(goal + 1);
byId("play").onclick = togglePlay;
scrubber.oninput = () => {
    const wanted = scrubber.valueAsNumber;
    goTo(time = Math.round(wanted));
    time = calm.matches ? goal : wanted;
    draw();
};
scrubber.onchange = () => goTo(goal);
onkeydown = event => {
    const phase = board.frames[goal].phase;
    const action = {
        ArrowLeft: () => goTo(goal - 1), ArrowRight: () => goTo(goal + 1),
        PageUp: () => goToPhase(phase - 1), PageDown: () => goToPhase(phase + 1),
        Home: () => goTo(0), End: () => goTo(last()),
        " ": event.target.matches("button, summary") ? null : togglePlay,
    }[event.key] ?? (phaseButtons[event.key - 1] && (() => goToPhase(event.key - 1)));
    if (action && !event.ctrlKey && !event.altKey && !event.metaKey) {
        event.preventDefault();
        action();
    }
};
// After a click, Space plays and does not press the same button again.
onmousedown = event => event.target.closest("button") && (event.preventDefault(), canvas.focus());
dark.onchange = draw;
new ResizeObserver(draw).observe(canvas);
goTo(0);
