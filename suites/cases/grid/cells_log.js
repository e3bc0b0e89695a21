// Prints the grid cells of objects scattered evenly over an 11 x 11 x 11 world.
//   node --random-seed=3 cells_log.js cast|floor [ROWS] |
//       fairroll check - --expect grid:-5..5,-5..5,-5..5
const size = 16;

// `| 0` drops the fraction as a C cast does, which rounds toward zero.
const round = { cast: (x) => x | 0, floor: Math.floor }[process.argv[2]];
if (!round) throw new Error("say cast or floor");

function cell() {
    const position = (Math.random() - 0.5) * 11 * size;
    return round(position / size + 0.5);
}

const rows = Array.from({ length: Number(process.argv[3] ?? 2000) }, () => [cell(), cell(), cell()]);
console.log(rows.map((row) => row.join(" ")).join("\n"));
