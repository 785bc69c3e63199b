// Reads {links, payloads} on stdin. Enters an answer in each puzz.link link and checks it, and unpacks each payload.
const pzpr = require("pzpr");
const lzString = require("lz-string");

function enter(board, answer) {
  const cell = ([row, col]) => board.getc(2 * col - 1, 2 * row - 1);
  const border = ([[row, col], [otherRow, otherCol]]) => board.getb(col + otherCol - 1, row + otherRow - 1);
  for (const place of answer.shaded) cell(place).setQans(1);
  for (const [place, number] of answer.numbers) if (cell(place).qnum <= 0) cell(place).setAnum(number);
  for (const [pair, lines] of answer.lines) border(pair).setLineVal(lines);
  for (const pair of answer.borders) border(pair).setQans(1);
}

function verdicts({ link, answer }) {
  const puzzle = new pzpr.Puzzle({ type: "player" }).open(link);
  const isSolvedWhenBlank = puzzle.check(true).complete;
  enter(puzzle.board, answer);
  puzzle.board.rebuildInfo();
  puzzle.checker.resetCache();
  return { isSolvedWhenBlank, faults: Array.from(puzzle.check(true)), link: puzzle.getURL() };
}

const { links, payloads } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const each = (table, change) => Object.fromEntries(Object.entries(table).map(([name, it]) => [name, change(it)]));
console.log(JSON.stringify({ links: each(links, verdicts), payloads: each(payloads, lzString.decompressFromBase64) }));
