// All that users typed arrives as JSON strings, which Typst never reads as markup.
#let data = json(bytes(sys.inputs.data))
#let night = rgb("#1c2740")
#let lamp = rgb("#b9771c")
#let wash = rgb("#faf3e3")
#let soft = rgb("#5b5f6b")
#let hair = 0.4pt + rgb("#b8ad92")

#let caps(words) = text(7pt, weight: "bold", tracking: 0.06em, fill: soft, upper(words))

#let leaf(title, body) = {
  set document(title: title)
  set text(font: "Libertinus Serif", size: 10pt, fill: night)
  set par(leading: 0.5em, spacing: 0.7em)
  set page(paper: data.paper, margin: (x: 13mm, top: 12mm, bottom: 16mm), footer: context text(7.5pt, fill: soft)[
    Unofficial. _Bridge Worlds: Soterion_ is by Randy Blackwell (Lamplight Media, 2013).
    #h(1fr) #counter(page).display("1 of 1", both: true)
  ])
  // A word too long for its box breaks instead of running over.
  show regex("\\w{18,}"): word => word.text.clusters().join(sym.zws)
  show heading: it => block(sticky: true, above: 1.1em, below: 0.4em, width: 100%, inset: (bottom: 3pt),
    stroke: (bottom: 0.9pt + lamp), text(11.5pt, weight: "semibold", it.body))
  body
}

#let die = box(width: 30pt, height: 32pt, {
  place(polygon(fill: lamp, (15pt, 0pt), (29pt, 8pt), (29pt, 24pt), (15pt, 32pt), (1pt, 24pt), (1pt, 8pt)))
  place(polygon(fill: rgb("#f2b950"), (15pt, 0pt), (29pt, 24pt), (1pt, 24pt)))
})

#let banner(title, beneath) = block(width: 100%, inset: (bottom: 6pt), stroke: (bottom: 1.6pt + night),
  grid(columns: (auto, 1fr), column-gutter: 10pt, align: horizon, die, stack(spacing: 7pt, title, beneath)))

#let ruled(columns, heads, rows, align: auto, pad: 3.2pt) = table(
  columns: columns, align: align, inset: (x: 3pt, y: pad), stroke: (_, y) => (bottom: hair),
  table.header(..heads.map(caps)), ..rows.flatten(),
)
