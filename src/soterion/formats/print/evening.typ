#import "common.typ": *
#show: leaf.with(data.title)
#set text(10.5pt)

#banner(text(21pt, weight: "semibold", data.title), text(fill: soft, data.about))

#let written(runs) = for (words, bold, italic) in runs {
  text(weight: if bold { "bold" } else { "regular" }, style: if italic { "italic" } else { "normal" }, words)
}

#if data.recap.len() > 0 {
  heading[Recap]
  for (kind, runs) in data.recap {
    if kind == "heading" {
      block(sticky: true, above: 1em, below: 0.5em, caps(runs.map(array.first).sum(default: "")))
    } else if kind == "item" {
      list.item(written(runs))
    } else {
      par(written(runs))
    }
  }
}

= Log
#for (day, time, lines) in data.rows {
  if day != "" { block(sticky: true, above: 1em, below: 0.5em, caps(day)) }
  block(width: 100%, spacing: 0pt, inset: (y: 4.5pt), stroke: (bottom: hair),
    grid(columns: (32pt, 1fr), text(9pt, fill: soft, time), lines.map(text).join(linebreak())))
}
