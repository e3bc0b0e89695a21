// Prints rolls of a twelve-sided die, 0 to 11, made as in a script language whose integers are
// signed and 32 bits wide and whose % exists only for 32-bit floats.
// usage: node die_log.js faulty|xorwow|fixed [ROLLS] [SEED]
'use strict';

function xorshift32(seed) {
  let x = seed | 0;
  return () => {
    x ^= x << 13;
    x ^= x >> 17;
    x ^= x << 5;
    return x;
  };
}

function fourWordXorwow(seed) {
  const spread = xorshift32(seed);
  let [a, b, c, d] = [spread(), spread(), spread(), spread()];
  let counter = 0;
  return () => {
    let t = d;
    [d, c, b] = [c, b, a];
    t ^= t >> 2;
    t ^= t << 1;
    a = t ^ a ^ (a << 4);
    counter = (counter + 362437) | 0;
    return (a + counter) | 0;
  };
}

// The operands are cast in silence, and a float keeps only 24 bits.
const floatRemainder = (word, sides) => Math.fround(word) % Math.fround(sides);

// 24 bits pass through the cast whole. Their own bias, 1 part in 1.4 million, no player can see.
const topBitsRemainder = (word, sides) => floatRemainder((word >> 8) & 0xffffff, sides);

const forms = {
  faulty: [xorshift32, floatRemainder],
  xorwow: [fourWordXorwow, floatRemainder],
  fixed: [fourWordXorwow, topBitsRemainder],
};

const [form, rolls = '10000', seed = '20240229'] = process.argv.slice(2);
if (!(form in forms)) {
  console.error('usage: node die_log.js faulty|xorwow|fixed [ROLLS] [SEED]');
  process.exit(2);
}
const [generator, reduce] = forms[form];
const next = generator(Number(seed));
const lines = Array.from({ length: Number(rolls) }, () => reduce(next(), 12).toFixed(6));
console.log(lines.join('\n'));
