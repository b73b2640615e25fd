title: Everything
colors: {hat(y): green}
chapters:
  - title: Flat
    vars: {m: 0, x: [-2,-1,0,1,2], y: [1,2,2,4,6], f: 3 + m*x, sse: sum((y-f)^2)}
    objects:
      h: {heading: Five points and a line}
      h2: {heading: The error as a function of $m$}
      g: {axes: {titles: [$x$, $y$]}}
      pts: {points: "columns(x, y)", in: g}
      l: {line: {from: [0,3], to: [1, 3+m]}, extend: true, color: green, in: g, label: $hat(y) = 3 + m x$}
      r: {line: {from: "columns(x,f)", to: "columns(x,y)"}, color: red, in: g}
      sq: {square: {from: "columns(x,f)", to: "columns(x,y)"}, color: red, in: g}
      eq: {math: 'e_i = y_i - hat(y)_i'}
      t: {text: Each residual is the vertical gap between an observation and the line counted positive above it.}
      d: {derivation: ['"SSE"(m) &= sum_i e_i^2', '&= 10 m^2 - 24 m + 16', '&= ${sse:.2f}']}
      g2: {axes: {x: [0, 2.4], y: [0, 18], titles: [slope $m$, SSE]}}
      c: {plot: 10*x^2-24*x+16, in: g2, color: red}
      dot: {point: [m, sse], in: g2, color: yellow, label: '$m = ${m:.1f}$'}
      p: {panel: The best line makes the total area least., title: Least squares, color: blue}
      tab: {table: [[$x$, $y$, name], [1, 2.5, one], [-10, 3.25, two]]}
      b: {bullets: [Guess a slope, Check the squares, Improve it until it cannot get any better], numbered: true}
      code: {code: "def f(x):\n    return x**2  # square", language: python}
    beats:
      - {say: Here are five points., do: [show: [h, pts], {show: l, cue: points}]}
      - {say: Residuals are gaps and they go on for a good while so that we can talk about them at length., do: [show: r]}
      - {say: Some writing comes., do: [show: eq, {show: t, cue: comes}, {emphasize: eq, part: hat(y)_i, at: 1.5}]}
      - {say: Squares now., do: [show: [sq, d], {set: {m: 0.6}, at: 1}, {box: d, part: {row: 3}, at: 1}]}
      - {say: Another graph., do: [hide: [t, eq], show: [h2, c, dot], {set: {m: 1.2}, at: 1}]}
      - {say: Just the graphs for a long time now as we keep talking and talking about nothing at all in particular here., do: [hide: d, {set: {m: 1.8}, at: 1}, {emphasize: pts, part: 2}, {emphasize: c}]}
      - {say: Words only., do: [clear: all, show: [p, tab], {emphasize: tab, part: {column: 2}, at: 1}]}
      - {say: More., do: [show: [b, code]]}
  - title: Space
    vars: {t: 0}
    objects:
      h: {heading: A shadow}
      s: {space: {titles: [$y_1$, $y_2$, $y_3$]}}
      y: {vector: [1,2,2], label: $y$, color: blue, in: s}
      c1: {vector: [1,1,1], label: $c_1$, color: orange, in: s}
      c2: {vector: [0,1,2], label: $c_2$, color: purple, in: s}
      pl: {plane: {span: [[1,1,1],[0,1,2]], over: [[-0.4,1.6],[-0.4,1.2]]}, color: grey, label: 'col$(X)$', in: s}
      yh: {vector: [7/6,10/6,13/6], label: $hat(y)$, color: green, in: s}
      e: {vector: {from: [7/6,10/6,13/6], to: [1,2,2]}, label: $e$, color: red, in: s}
      a: {angle: {at: [7/6,10/6,13/6], from: [0,0,0], to: [1,2,2]}, in: s}
      eq: {math: 'X^T X beta = X^T y'}
      f: {figure: {x: [-3,4], y: [-2,3]}}
      gr: {grid: [[1, t],[0,1]], in: f}
      v: {vector: [t, 1], in: f, label: $v$}
      tri: {polygon: [[0,0],[3,0],[3,2]], in: f, label: $T$}
      br: {brace: {from: [0,0], to: [3,0]}, in: f, label: base}
      an: {angle: {from: [3,0], to: [3,2]}, in: f, label: $theta$}
      ci: {circle: {radius: 1.5}, in: f, label: $C$, color: pink}
      ax: {axes: {names: [one, two, three]}, label: A chart}
      bars: {bars: [1,3,2.5], values: .1f, in: ax}
      ay: {axes: {x: [-4, 4]}}
      tn: {plot: tan(x), in: ay, label: tan}
      ar: {area: sin(x)*3, over: [0, pi], in: ay, label: $A$, color: yellow}
    beats:
      - {say: Vectors., do: [show: [h, y, c1, c2]]}
      - {say: Plane., do: [show: [pl, yh, e, a]]}
      - {say: Turn., do: [{turn: s, to: {floor: [[0,1,2],[1,1,1]], azimuth: -60, elevation: 18}}]}
      - {say: Zoom., do: [{zoom: s, to: [7/6,10/6,13/6], by: 3}, show: eq]}
      - {say: Flat., do: [{hide: s}, {show: [gr, v, tri, br, an, ci]}, {set: {t: 0.7}, at: 1}, {become: eq, to: 'X^T (y - X beta) = 0', at: 1}]}
      - {say: Charts., do: [clear, show: [bars, tn, ar]]}
