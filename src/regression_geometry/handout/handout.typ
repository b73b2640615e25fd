#let lecture = json(bytes(sys.inputs.lecture))
#let fonts = json(bytes(sys.inputs.fonts))
#let (accent, quiet, faint) = (rgb("#0b62b0"), rgb("#5b6370"), rgb("#cfd3da"))

#let prose(source) = text(
  dir: if source.rtl { rtl } else { ltr },
  for run in source.runs {
    if "maths" in run { eval("$" + run.maths + "#none$") } else { run.text }
  },
)

#set document(title: lecture.name, date: none)
#set text(size: 9.5pt, font: eval(fonts.text), lang: lecture.language, hyphenate: false)
#show math.equation: set text(font: eval(fonts.maths))
#set math.mat(delim: "[")
#set math.vec(delim: "[")
#set par(leading: 0.55em, spacing: 1.15em, linebreaks: "optimized")
#set page(
  paper: "a4",
  margin: (x: 15mm, top: 16mm, bottom: 19mm),
  footer: context text(8pt, quiet, grid(
    columns: (1fr, auto),
    gutter: 1em,
    prose(lecture.title), counter(page).display("1 / 1", both: true),
  )),
)
#show heading: set text(14pt)
#show heading: set block(above: 9mm, below: 4mm)

#title(text(22pt, prose(lecture.title)))

#if lecture.chapters.len() > 1 {
  show outline.entry: set block(above: 0.75em)
  set outline.entry(fill: text(faint, repeat(gap: 0.3em)[.]))
  block(above: 6mm, width: 112mm, text(10.5pt, outline(title: none)))
}

#for chapter in lecture.chapters {
  heading(numbering: number => text(accent)[#number#h(0.3em)], prose(chapter.title))
  for passage in chapter.passages {
    let boards = for board in passage.boards {
      block(
        stroke: 0.5pt + faint,
        inset: 1pt,
        spacing: 2mm,
        image(bytes(board.svg), format: "svg", width: 100%, alt: board.alt),
      )
    }
    let words = for beat in passage.beats {
      par[#text(7.5pt, accent, beat.time)#h(0.6em)#prose(beat.say)]
    }
    let row = grid(columns: (108mm, 1fr), gutter: 5mm, boards, pad(top: 1mm, words))
    if passage.boards == () { row = words }
    // Only a passage that is too long to keep whole may run over a page's end.
    context block(below: 4mm, breakable: measure(row, width: 180mm).height > 130mm, row)
  }
}
