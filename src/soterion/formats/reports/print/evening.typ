#import "common.typ": *
#show: leaf.with(data.title)
#set text(10.5pt)

#banner(text(21pt, weight: "semibold", data.title), text(fill: soft, data.about))

#let written(runs) = for (words, bold, italic) in runs {
  text(weight: if bold { "bold" } else { "regular" }, style: if italic { "italic" } else { "normal" }, words)
}

#let drawn(kind, runs, depth, marker, rows) = if kind == "heading" {
  block(sticky: true, above: 1em, below: 0.5em, caps(runs.map(array.first).sum(default: "")))
} else if kind == "table" {
  let cells = rows.map(row => row.map(cell => [#written(cell)]))
  table(columns: cells.first().len(), inset: (x: 5pt, y: 3.2pt), stroke: (_, y) => (bottom: hair),
    table.header(..cells.first().map(strong)), ..cells.slice(1).flatten())
} else if depth > 0 {
  pad(left: calc.min(depth - 1, 12) * 18pt, grid(columns: (auto, 1fr),
    box(width: calc.max(18pt, marker.len() * 6pt), if marker == "-" { "•" } else { marker }), written(runs)))
} else {
  par(written(runs))
}

#if data.recap.len() > 0 {
  heading[Recap]
  let was-secret = false
  for (..fields, secret) in data.recap {
    if secret {
      block(width: 100%, inset: 5pt, fill: wash, {
        if not was-secret { block(sticky: true, caps("For the Narrator alone")) }
        drawn(..fields)
      })
    } else {
      drawn(..fields)
    }
    was-secret = secret
  }
}

= Log
#for (day, time, lines) in data.rows {
  if day != "" { block(sticky: true, above: 1em, below: 0.5em, caps(day)) }
  block(width: 100%, spacing: 0pt, inset: (y: 4.5pt), stroke: (bottom: hair),
    grid(columns: (32pt, 1fr), text(9pt, fill: soft, time), lines.map(text).join(linebreak())))
}
