# lecture check SCRIPT      finds mistakes
# lecture sheet SCRIPT      shows the board after every beat
# lecture preview SCRIPT    makes a quick narrated video; `render` makes the final one
title: The Slope of a Curve
notation: latex               # for all the maths below. Or: typst

chapters:
  - title: From Secant to Tangent

    # Numbers and expressions. Whatever uses one follows it when it changes.
    vars:
      h: 1.5
      slope: ((1 + h)^2 - 1) / h

    # What can be shown. The layout is automatic. Put maths in 'single quotes'.
    objects:
      title: {heading: Slide one point toward the other}
      graph: {axes: {x: [0, 3], y: [0, 7], titles: [$x$, $y$]}}
      curve: {plot: x^2, color: blue, label: '$y = x^2$'}
      fixed: {point: [1, 1], label: $P$}
      moving: {point: [1 + h, (1 + h)^2], color: yellow}
      secant: {line: {from: [1, 1], to: [1 + h, (1 + h)^2]}, extend: true, color: yellow}
      ratio: {math: '\frac{\Delta y}{\Delta x} = ${slope:.2f}', color: yellow}
      work:
        derivation:
          - '\frac{(1+h)^2 - 1}{h} &= \frac{2h + h^2}{h}'
          - '&= 2 + h'

    # What is said, and what happens meanwhile. A cue quotes the words that start an action.
    beats:
      - say: Take a parabola, and join two of its points with a straight line.
        do:
          - show: [title, graph]
          - {show: curve, cue: parabola}
          - {show: [fixed, moving], cue: two of its points}
          - {show: secant, cue: straight line}

      - say: Now watch its slope. As the gap closes, the slope settles near ${slope:.0f}.
        do:
          - {show: ratio, cue: its slope}
          - {set: {h: 0.01}, cue: gap closes, for: 3}

      - say: To see why, call the gap $h$. Expand the square, and then cancel.
        do:
          - {show: work, cue: Expand}     # each `show` adds a row
          - {show: work, cue: cancel}

      - say: What is left comes as close to two as we like.
        do:
          - {emphasize: work, part: 2 + h}
        pause: 1.5
