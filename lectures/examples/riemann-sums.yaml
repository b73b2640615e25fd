title: Riemann Sums
notation: latex
theme: light
pause: 0.7
colors: {L_n: blue, U_n: orange}

vars:
  n: 4
  count: round(n)
  left: range(count) / count          # where each strip starts
  right: left + 1 / count
  lower: sum(left^2) / count
  upper: sum(right^2) / count

chapters:
  - title: Trapping an Area
    objects:
      title: {heading: 'What is the area under a curve?'}
      squeeze: {heading: Thinner strips close the gap}
      graph: {axes: {x: [0, 1.3, 0.25], y: [0, 1.1, 0.25], titles: [$x$, $y$], gridlines: false}}
      curve: {plot: x^2, over: [0, 1], color: text}
      name: {point: [0.52, 0.68], size: 0, label: '$y = x^2$'}
      region: {area: x^2, over: [0, 1], color: green, label: $A$}
      under: {bars: left^2, at: (left + right) / 2, width: 1 / count, color: blue}
      over: {bars: right^2 - left^2, base: left^2, at: (left + right) / 2, width: 1 / count, color: orange}
      strips: {math: 'n = ${count}'}
      low: {math: 'L_n = ${lower:.3f}'}
      high: {math: 'U_n = ${upper:.3f}'}
      trapped: {math: 'L_n \le A \le U_n'}
      gap: {math: 'U_n - L_n = \frac{1}{n}'}
    beats:
      - say: Here is a parabola. What is the area under it, between zero and one?
        do:
          - show: [title, graph]
          - {show: [curve, name], cue: parabola}
          - {show: region, cue: area}
      - say: >
          The curved edge is the trouble, because the only area we really know is a rectangle's.
          So let us use rectangles.
        do:
          - {indicate: curve, cue: curved edge}
          - {hide: region, cue: So let}
      - say: Cut the base into four strips, and in each, stand the tallest rectangle that fits under the curve.
        do:
          - {show: strips, cue: four}
          - {show: under, cue: stand, for: 2}
      - say: Their areas add up to about ${lower:.2f}. This lower sum is certainly too small.
        do:
          - {show: low, cue: add up}
          - {indicate: under, cue: lower sum}
      - say: Now raise each rectangle until it just covers the curve. This upper sum, about ${upper:.2f}, is too big.
        do:
          - {show: over, cue: raise, for: 2}
          - {show: high, cue: upper sum}
      - say: We do not know the area yet, but we have trapped it between the two.
        do:
          - {show: trapped, cue: trapped}
      - say: >
          All the doubt lies in the orange boxes. Slide them to the right, and they stack into a
          single column, one unit tall and one strip wide.
        do:
          - show: squeeze
          - {indicate: over, cue: orange}
          - {become: over, to: {at: 1 + 0.5 / count}, cue: Slide, for: 2.5}
          - {show: gap, cue: one unit}
      - say: So the gap between the sums is one over $n$, and we can make that as small as we please.
        do:
          - {indicate: gap, cue: one over}
      - say: Just use more strips. With ten, the gap is only a tenth.
        do:
          - {set: {n: 10}, cue: more strips, for: 2.5}
      - say: With a hundred, the column is a sliver, and the two sums are closing in on one number.
        do:
          - {set: {n: 100}, for: 4}
          - {indicate: [low, high], cue: one number}
        pause: 1.5

  - title: The Limit
    vars:
      m: range(1, 31)
      n: 6
    objects:
      title: {heading: 'Which number?'}
      named: {heading: The integral}
      work:
        derivation:
          - 'U_n &= \sum_{k=1}^{n} \left(\frac{k}{n}\right)^2 \cdot \frac{1}{n}'
          - '&= \frac{n(n+1)(2n+1)}{6n^3}'
          - '&= \frac{1}{3} + \frac{1}{2n} + \frac{1}{6n^2}'
      sketch: {axes: {x: [0, 1.25, 0.5], y: [0, 1.2, 0.5], gridlines: false}}
      boxes: {bars: right^2, at: (left + right) / 2, width: 1 / count, color: orange, in: sketch}
      curve: {plot: x^2, over: [0, 1], color: text, in: sketch}
      tall: {brace: {from: [1, 0], to: [1, 1]}, label: height, side: right, in: sketch}
      wide: {brace: {from: [1, 1], to: '[left[-1], 1]'}, label: width, side: above, in: sketch}
      graph: {axes: {x: [0, 31], y: [0, 1.05], titles: [number of strips $n$, area]}}
      highs: {points: 'columns(m, 1/3 + 1/(2*m) + 1/(6*m^2))', color: orange, label: $U_n$, side: above, in: graph}
      lows: {points: 'columns(m, 1/3 - 1/(2*m) + 1/(6*m^2))', color: blue, label: $L_n$, side: below, in: graph}
      third: {line: {from: [0, 1/3], to: [31, 1/3]}, color: green, dashed: true, size: 0.7, in: graph}
      result: {math: 'A = \int_0^1 x^2 \, dx = \frac{1}{3}', size: 1.2}
      definition:
        title: Integral
        panel: The one number that lies between every lower sum and every upper sum.
        color: green
    beats:
      - say: To find that number, write out the upper sum. Each rectangle gives its height times its width.
        do:
          - show: [title, boxes, curve]
          - {show: work, cue: write out}
          - {show: tall, cue: height}
          - {show: wide, cue: width}
          - {indicate: work, part: '\left(\frac{k}{n}\right)^2', cue: height}
          - {indicate: work, part: '\frac{1}{n}', cue: width}
      - say: There is a formula for a sum of squares. Put it in, and then multiply out.
        do:
          - {show: work, cue: Put it in}
          - {show: work, cue: multiply}
      - say: As $n$ grows, the last two terms fade away, and the upper sums fall toward one third.
        do:
          - {indicate: work, part: '\frac{1}{2n} + \frac{1}{6n^2}', cue: last two, for: 2}
          - {hide: sketch, cue: upper sums, at: -0.5}
          - {show: highs, cue: upper sums, for: 2}
          - {show: third, cue: one third}
          - {emphasize: work, part: '\frac{1}{3}', cue: one third, color: green}
      - say: The lower sums are just one over $n$ behind, so they climb to the same height.
        do:
          - {show: lows, cue: lower sums, for: 3}
      - say: >
          Only one number stays between them for ever. We call it the integral, and so the area
          under the parabola is exactly one third.
        do:
          - hide: work
          - {show: [named, definition], at: 0.5}
          - {show: result, cue: the area}
        pause: 2

  - title: Any Curve
    vars:
      n: 5
      width: 5 / count
      middles: (range(count) + 0.5) * width
      heights: sin(middles - width / 2) + 0.5
      up: heights > 0
    objects:
      title: {heading: The same idea works for any continuous curve}
      graph: {axes: {x: [0, 5.2, 1], y: [-0.8, 1.7, 1], gridlines: false}}
      curve: {plot: sin(x) + 0.5, over: [0, 5], color: text, label: $f$, side: above}
      gains: {bars: 'keep(heights, up)', at: 'keep(middles, up)', width: width, color: green}
      losses: {bars: 'keep(heights, not up)', at: 'keep(middles, not up)', width: width, color: red}
      samples: {points: 'columns(middles - width / 2, heights)', color: text}
      total: {math: '\sum_k f(x_k) \, \Delta x = ${sum(heights) * width:.2f}'}
    beats:
      - say: >
          Nothing here was special to the parabola. Take any continuous curve, cut it into strips,
          and measure its height at the left of each.
        do:
          - show: [title, graph]
          - {show: curve, cue: Take any}
          - {show: [gains, losses], cue: cut it, for: 2}
          - {show: samples, cue: measure}
      - say: Add up height times width. That is a Riemann sum. Strips below the axis count as negative.
        do:
          - show: total
          - {indicate: losses, cue: below}
      - say: As the strips get thinner, the sum settles down.
        do:
          - hide: samples
          - {set: {n: 150}, cue: thinner, for: 4}
      - say: The integral sign is just a long letter S, to remind us of the sum that it came from.
        do:
          - {become: total, to: '\int_0^5 f(x) \, dx = ${3.5 - cos(5):.2f}', for: 1.5}
        pause: 2
