#import "common.typ": *
#show: leaf.with("Narrator's reference")
#set text(9.6pt)

#banner(text(21pt, weight: "semibold")[Narrator's reference], text(fill: soft, data.about))

#let section(part) = {
  heading[#part.title #h(1fr) #text(7.5pt, weight: "regular", fill: soft, part.origin)]
  let rest = part.heads.len() - 1
  ruled((auto, ..(1fr,) * rest), part.heads, part.rows, align: (left, ..(center,) * rest), pad: 3.9pt)
}

#for row in data.layout {
  if row.len() == 1 { section(row.first()) } else {
    block(above: 1.5em, grid(columns: (1fr,) * row.len(), gutter: 14pt, ..row.map(section)))
  }
}

#if data.rulings.len() > 0 [
  = This table's rulings
  #list(..data.rulings)
]
