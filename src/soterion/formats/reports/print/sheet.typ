#import "common.typ": *
#show: leaf.with(data.name)

#let blank = data.name == ""
#let gap = hide[X]
#let pad = if blank { 5.2pt } else { 3.2pt }
#let spare(rows, least, width) = rows + range(calc.max(1, least - rows.len())).map(_ => (gap,) * width)
#let pencil(label) = box(width: 1fr, stroke: (bottom: hair), inset: (y: 3pt), caps(label))

#if blank {
  banner(v(6pt) + [#pencil("Name") #pencil("Class and profession")], [#pencil("Race") #pencil("Level") #pencil("Size") #pencil("Height")])
} else {
  banner(text(if data.name.len() > 40 { 15pt } else { 24pt }, weight: "semibold", data.name), text(fill: soft, data.about))
}

#let tiles(cells, fill: none) = grid(
  columns: (1fr,) * cells.len(), gutter: 4pt,
  ..cells.map(((label, big, small)) => block(width: 100%, height: 52pt, inset: (y: 5pt), radius: 4pt, stroke: hair, fill: fill,
    align(center, stack(text(6.3pt, weight: "bold", fill: soft, upper(label)), 1fr, text(19pt, weight: "semibold", big), 1fr,
      text(8.5pt, fill: soft, small))))),
)
#tiles(data.figures, fill: wash)
#tiles(data.attributes)

= Skills
#let skills = spare(data.skills, if blank { 30 } else { 15 }, 3)
#let across = 3
#let down = calc.ceil(skills.len() / across)
#grid(columns: (1fr,) * across, gutter: 12pt, ..range(across).map(at => ruled(
  (1fr, auto, auto), ("Skill", "Rank", "Bonus"),
  range(down).map(row => skills.at(at * down + row, default: (gap,) * 3)), align: (left, right, right), pad: pad,
)))

= Weapons
#let weapons = data.weapons.map(((name, gives, ..figures)) => (
  [#name#if gives != "" { text(8.5pt, fill: soft)[ \ #gives] }], ..figures,
))
#ruled((3.4fr, 2.8fr, 1fr, 1.1fr, 1.8fr, 1.4fr), ("Weapon", "Skill", "Bonus", "Damage", "With bonuses", "Shots left"),
  spare(weapons, 3, 6), pad: pad)

#if data.pools.len() + data.abilities.len() > 0 [
  = Abilities
  // Each pool has a line beside it, for pencil.
  #for (name, full, now) in data.pools [
    #box[#caps(name) #h(2pt) #text(12pt, weight: "semibold", full) #text(8.5pt, fill: soft, now)
      #box(width: 70pt, stroke: (bottom: hair))] #h(10pt)
  ]
  #if data.abilities.len() > 0 {
    ruled((2fr, 1.1fr, 7fr), ("Ability", "Cost", "What it does"), data.abilities.map(((name, goods, cost, does)) => (
      [#name#if goods != "" { text(8.5pt, fill: soft)[ \ from #goods] }], text(9pt, cost), text(9pt, does),
    )))
  }
]

#v(5pt)
#grid(columns: (1fr, 1fr), gutter: 14pt, [
  = Armor
  #ruled((1fr, auto, auto, auto), ("Set or piece", "Rating", "Craft", "lb"), spare(data.armor, 6, 4), align: (left, right, right, right), pad: pad)
  #text(8.5pt, fill: soft, data.suit)
], [
  = Gear and purse
  #ruled((1fr, auto), ("Item", "Count"), spare(data.gear, 6, 2), align: (left, right), pad: pad)
  #caps("Purse") #h(3pt) #data.purse
])

#for (title, lines) in data.prose [
  = #title
  #for each in lines [#par(each)]
]

// The rest of the last page is for pencil. It takes only the room that is left, so it never starts a page.
#block(height: 1fr, width: 100%, above: 1.3em, layout(room => if room.height > 50pt {
  heading(if data.prose.any(((title, _)) => title == "Notes") { "More notes" } else { "Notes" })
  stack(..range(int((room.height - 22pt) / 17pt)).map(_ => block(width: 100%, height: 17pt, stroke: (bottom: hair))))
}))
