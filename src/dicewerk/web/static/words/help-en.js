// A topic is its title and its paragraphs. A pair is an example of the notation with what it means; a tap runs it.

const notation = [
  "The notation",
  ["2d6 + 3", "two six-sided dice, plus 3"],
  ["4d6kh3", "keep the highest 3 (kl keeps the lowest; dh and dl drop)"],
  ["d6!", "explode: each 6 adds a die (!! adds into the same die)"],
  ["2d6ro1", "reroll each 1 once (rr until it is no 1)"],
  ["10d10cs>=8", "count the dice that show 8 or more"],
  ["d{0,0,1,2}", "a die with these faces; also dF and d%"],
  ["d20 + 5 >= 15", "1 if it is true, else 0"],
  ["(n)d6", "a name is a parameter, and gets a field"],
  ['let r = d20; if r >= 15 then "hit" else "miss"', "name a roll, and decide by it"],
  ["count(5d6, 6)", "also highest, lowest, sets, straight, pool, repeat, wins and without"],
];

const games = [
  "Whole games",
  "Tap an example to try it.",
  ["let hit() = d8 + 3;\nhit() + hit()", "a rule, whose dice are rolled afresh in each call"],
  [
    'let fight(me, foe) =\n  if foe <= 0 then "win"\n  else if me <= 0 then "lose"\n  else if d20 >= 9\n  then fight(me, foe - d8)\n  else fight(me - d6, foe);\nfight(12, 15)',
    "a rule may call itself",
  ],
  ["let a = d6; let b = d6;\na == 6 given a + b >= 10", "only the rolls in which the condition holds"],
  ["let r = d6; best(r, d6)", "keep it or roll again, whichever has the higher mean (least takes the lower)"],
  ["let p = 3d6;\nbest(k in subsets(p):\n  k + (3 - size(k))d6)", "which dice to keep"],
  ["(attack: d20 + 5, damage: 2d6)", "several results from one roll"],
  ["tries(d6 == 6)", "how many rolls it takes"],
  ["repeat(2, @dnd-attack(ac = 17))", "a preset as a part"],
];

const cards = [
  "Cards, symbols and pools",
  ['d{"heads":2, "tails":1}', "faces with labels and weights"],
  ['let cards = deck("land":24, "spell":36);\ncount(draw(7, cards), "land")', "draw without putting back"],
  ['symbols(3d{"", "hit", "hit hit"}, "hit")', "count a word on the faces"],
  ["repeat(6, 4d6kh3)", "six scores"],
  ["each(x in 3d6: x^2)", "work something out for each die"],
  ["only(5d6, >= 5)", "the dice that match; also size, rank, pick and binomial"],
];

const assumptions = [
  "What the figures assume",
  "Every face is equally likely, and no die affects another. Real dice come close to that. The Check view tests how close yours come.",
];

const memory = [
  "Dice have no memory",
  "After five rolls without a six, the chance of a six is still 1/6. Nothing is ever due. Streaks are not evened out; in a long series they only weigh less and less.",
];

const spread = [
  "What the standard deviation means",
  "It says how far a total typically lies from the mean. 2d6 and d12+0.5 both have the mean 7, but 2d6 has a standard deviation of 2.4 and the d12 of 3.5, so the d12 swings more.",
  "For a sum of several dice, about two rolls in three lie within one standard deviation of the mean.",
];

export default {
  roll: [
    [
      "Building a roll with taps",
      "Each tap adds a die, and +1 and −1 change the modifier. The arrow takes off the last die, and the bin starts afresh. After a roll, the next die that you tap begins a new roll, without advantage. You can also type into the box.",
      "Advantage needs a roll with one d20. Crit doubles the dice of a damage roll, and leaves its modifier alone.",
    ],
    [
      "Holding dice",
      "Tap dice on the tray to hold them, and the button rolls the rest. Each throw is an entry in the history. Let go frees them all, as does changing the roll, and a link stands for the settings alone.",
      ["5d6", "five dice for Yahtzee"],
    ],
    notation,
    games,
    cards,
    [
      "The expected total predicts no single roll",
      "It is the average of very many rolls. A d6 has the expected value 3.5, and never shows it.",
    ],
    memory,
    [
      "d100 and percentile dice",
      "Percentile dice are two d10, one for the tens and one for the units, where 00 with 0 counts as 100. Each number from 1 to 100 comes up in exactly one way, so they are the same as one d100 or d%. They are not 2d10, which adds the two.",
    ],
    [
      "Where the randomness comes from",
      "From the cryptographic generator of the computer that runs dicewerk. If you choose RANDOM.ORG, that computer asks the service for each roll, so a third party learns of each use.",
      "With a seed, the same settings always give the same dice, and a link shows them to others. If you hold dice, the further throws follow from the seed too.",
    ],
    [
      "Macros from Roll20, Foundry and Avrae",
      "Paste a macro, and choose its tool under Dialect in the settings. Its translation appears below the macro, and its queries and attributes become fields.",
      ["/r 1d20 + ?{Bonus|3}", "asks for the bonus in a field"],
    ],
  ],
  odds: [
    [
      "The formulas",
      "A chance is the number of combinations that give a total, divided by all combinations. n dice of s sides have sⁿ combinations, the mean n(s + 1)/2 and the standard deviation √(n(s² − 1)/12).",
    ],
    [
      "Why 7 is likelier than 2",
      "Two d6 fall in 6 · 6 = 36 ways. Only 1+1 gives 2, so its chance is 1/36 = 2.78 %. Six ways give 7: 1+6, 2+5, 3+4, 4+3, 5+2 and 6+1. So its chance is 6/36 = 16.67 %.",
    ],
    [
      "At least one six",
      "Work out the opposite first. One die shows no six with a chance of 5/6, and three dice with (5/6)³ = 125/216. What remains is 1 − 125/216 = 91/216 = 42.13 %.",
      ["count(3d6, 6) >= 1", "gives the same"],
    ],
    spread,
    assumptions,
    notation,
    games,
    cards,
    [
      "Programs from AnyDice",
      "Paste a program as it is. Each output gets a table and a line in the chart.",
      ['loop N over {1..3} { output Nd6 named "[N]d6" }', "three outputs"],
    ],
  ],
  series: [
    [
      "What the p-value says",
      "It is how often fair dice stray at least as far from the expected counts as this series did. It is not the chance that the dice are fair. About one honest series in a hundred falls below 0.01.",
    ],
    [
      "The formula",
      "Chi-square is the sum of (observed − expected)² / expected over all classes. Rare totals are merged until each class expects five rolls.",
      "Say 60 rolls of a d6 give 8, 12, 10, 10, 7 and 13. Each face expects 10, so chi-square is (4 + 4 + 0 + 0 + 9 + 9)/10 = 2.6, with 5 degrees of freedom. The p-value is 0.76.",
    ],
    ["Catch a loaded die", ["d{1..6,6}", "has a second 6. Test it against d6, first with 30 rolls and then with 300."]],
    memory,
    notation,
    games,
    cards,
  ],
  lab: [
    [
      "Why everything becomes a bell",
      "An extreme average needs every die to be extreme, while a middling one comes about in many ways. So the average of n dice nears a normal curve with the spread σ/√n, whatever one die looks like.",
      ["d{1,1,1,2,6}", "is lopsided. Try it with 1, 2, 5 and 30 dice."],
    ],
    [
      "Why the charts show densities",
      "The averages of ten dice lie ten times closer together than the faces of one, so each has a smaller share. A density divides the share by that distance, which lets the shapes be compared.",
    ],
    [
      "The law of large numbers",
      "The running mean settles on the expected value. Its typical error is σ/√n, so a tenth of the error takes a hundred times the rolls.",
    ],
    spread,
    memory,
  ],
  check: [
    [
      "How to roll for a test",
      "Use a cup or a tower, note every roll, and fix the number of rolls beforehand. To notice a face that comes up a quarter too often takes about 1,100 rolls of a d6, and 6,500 of a d20.",
    ],
    [
      "What you can enter",
      "Rolls parted by spaces, commas or lines; faces with their counts; or a table with a column or a row for each die or pupil. The answer always says how it was read.",
    ],
    [
      "If the table was misread",
      "Each row and column has a role, which a tap changes. Data are the rolls, or the counts of a tally, and only they are tested. Names say whose roll it is, and a filter says which rolls count. A summary follows from the data, as a total or a mean does. Your changes hold until the data changes.",
    ],
    [
      "What the answer means",
      "At the level 0.05, one fair die in twenty is flagged by bad luck. And a die that is not flagged has not been shown to be fair: the answer says how large a bias could have gone unnoticed.",
    ],
    assumptions,
  ],
};
