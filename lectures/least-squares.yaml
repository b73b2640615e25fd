# Each chapter's scene class supplies a construction: named parts, and values computed from the
# data under `with`. This file supplies the words, the formulas and the timing. Beats are pinned
# with `start`; remove the pins and `duration`, and the narration sets the pace.
title: The Geometry of Least Squares

colors:
  y: blue
  y_i: blue
  y_c: blue
  hat(y): green
  hat(y)_i: green
  hat(y)_c: green
  macron(y): grey
  e: red
  e_i: red
  c_0: orange
  c_1: purple
  x_1: orange
  x_2: purple
  m: yellow
  X beta: yellow
  theta: yellow

chapters:
  - title: Residuals and the Best Line
    scene: Residuals
    with: {x: &five_x [-2, -1, 0, 1, 2], y: &five_y [1, 2, 2, 4, 6]}
    duration: 195.447
    objects:
      question: {heading: 'Which line fits these points best?'}
      scoring: {heading: Score a line by its squares}
      searching: {heading: Every slope has a score}
      answer: {heading: The least-squares line}
      family: {math: 'hat(y)_i = ${level} + m x_i'}
      definition: {math: e_i = y_i - hat(y)_i}
      score: {math: '"SSE"(m) = sum_i e_i^2'}
      total: {math: '"SSE"(${m:.2f}) = ${sse:.1f}'}
      live_line: {math: 'hat(y) = ${level:.1f} + ${m:.1f} x', size: 1.2, place: bottom}
      live_slope: {math: 'm = ${m:.2f}', size: 1.2, place: bottom}
      live_score: {math: '"SSE" = ${sse:.1f}', color: red, size: 1.2, place: bottom}
      above:
        line: {from: '[x[4], heights[4]]', to: '[x[4], y[4]]'}
        in: graph
        color: red
        label: ${misses[4]:+.0f}
        side: left
      below:
        line: {from: '[x[0], heights[0]]', to: '[x[0], y[0]]'}
        in: graph
        color: red
        label: ${misses[0]:+.0f}
        side: right
      minimum: {label: minimum}
      as_vector: {math: 'e = ${e:.1f}', size: 1.2, place: bottom}
    beats:
      - start: 0
        say: >-
          Here are ${n} measurements, one dot for each. Read across for the predictor $x$, and up
          for the response $y$. The dots climb, and we would like one straight line that sums up
          that climb.
        do:
          - show: [question, graph]
          - {show: points, cue: one dot}
      - start: 14.253
        say: >-
          Let's try one. Pin it at height ${level} in the middle of the data, and let it swivel.
          That leaves a single number to choose, the slope $m$.
        do:
          - {show: line, cue: try one, for: 0.6}
          - {show: pivot, cue: Pin it, for: 0.6}
          - {set: {m: 0.5}, cue: let it swivel, for: 1.5}
          - {show: family, cue: single number}
      - start: 25.407
        say: >-
          The line makes a prediction for every dot, marked in green. Each prediction misses by
          some amount, and that red gap is called a residual.
        do:
          - {show: predictions, cue: prediction for, for: 0.6}
          - {show: residuals, cue: misses, for: 0.6}
          - {show: definition, cue: that red gap}
      - start: 35.492
        say: >-
          It is what we observed, minus what we predicted. So this dot, too high for the line,
          counts as positive, and this low one as negative. Just adding them would let bad misses
          cancel.
        do:
          - {emphasize: definition, part: y_i, cue: observed}
          - {unemphasize: definition, part: y_i, cue: predicted}
          - {emphasize: definition, part: hat(y)_i, cue: predicted}
          - {unemphasize: definition, cue: So this dot}
          - {show: above, cue: this dot, for: 0.6}
          - {indicate: residuals, part: 5, cue: this dot}
          - {show: below, cue: this low one, for: 0.6}
          - {indicate: residuals, part: 1, cue: this low one}
      - start: 49.327
        say: >-
          Instead, build a square on each gap, and total the areas. That is the sum of squared
          errors. An area can't be negative, whichever side it is on, and doubling a miss
          quadruples its cost.
        do:
          - hide: [above, below]
          - show: scoring
          - {show: squares, cue: build a square}
          - {show: score, cue: total the areas}
          - {emphasize: score, part: e_i^2, cue: An area}
          - {indicate: squares, part: 1, cue: doubling}
          - {indicate: squares, part: 5, cue: quadruples}
      - start: 63.696
        say: >-
          Every gap runs straight up or down, even though a slanted path would reach the line
          sooner. That is deliberate. We take each $x$ as given, and the only mistake we charge
          for is in predicting $y$.
        do:
          - unemphasize: score
          - {indicate: residuals, part: 2, cue: straight up}
          - {show: guides, cue: We take each, for: 0.6}
          - {indicate: residuals, part: 4, cue: only mistake}
      - start: 78.530
        say: >-
          Start by laying the line flat, at slope ${m}. It ignores the climb altogether, and the
          squares show it. Together they cover an area of ${sse}.
        do:
          - hide: guides
          - {show: total, at: 0.2, for: 0.6}
          - {set: {m: 0}, cue: line flat}
          - {indicate: line, cue: ignores}
          - {indicate: [score, total], cue: an area}
      - start: 89.834
        say: >-
          Surely we can beat that, and we won't need calculus. Each slope earns its own score, so
          let's try them all, and keep the scores on a second graph.
        do:
          - {indicate: family, part: m, cue: Each slope}
          - {show: searching, cue: Each slope}
          - {hide: [family, definition, score, total], cue: keep the scores}
          - {show: [errors, live_slope, live_score], cue: keep the scores, at: 0.6}
      - start: 100.822
        say: >-
          Slope goes across, total area goes up, and the scores trace out a valley. The yellow
          marker is our flat line, high on the left wall at ${sse}.
        do:
          - {show: curve, cue: the scores trace, for: 1.5}
          - {show: tracker, cue: yellow marker, for: 0.6}
      - start: 111.557
        say: >-
          Now raise the slope to ${m}, and watch both sides. The big squares shrink, and the
          marker slides downhill to ${sse}.
        do:
          - {set: {m: 0.6}, cue: raise, for: 3}
      - start: 121.573
        say: >-
          Keep going, to ${m}. The line now threads through the dots, only scraps of red remain,
          and we touch the valley floor with a score of ${sse}.
        do:
          - {set: {m: 'beta[1]'}, cue: Keep going, for: 3}
          - {show: minimum, cue: valley floor, for: 0.6}
      - start: 132.993
        say: >-
          What if we overshoot, to ${m}? Gaps reopen on the opposite side of the line, and we
          climb the far wall, to ${sse} again.
        do:
          - {set: {m: 1.8}, cue: overshoot, for: 3}
      - start: 143.265
        say: >-
          So ease back to ${m}. No other tilt leaves less red on the page. This line has the
          least squares, quite literally, and that is how the method gets its name.
        do:
          - {set: {m: 'beta[1]'}, cue: ease back, for: 2.5}
          - {indicate: minimum, cue: No other tilt}
          - {show: answer, cue: This line}
      - start: 155.323
        say: >-
          We found it without taking a single derivative. Rock the line either way, and the red
          area swells, mostly out at the ends. The valley is nothing more than a running record of
          that growing area.
        do:
          - {set: {m: 'beta[1] - 0.4'}, cue: Rock, for: 1.2}
          - {set: {m: 'beta[1] + 0.4'}, cue: Rock, at: 1.3, for: 1.8}
          - {indicate: residuals, part: 1, cue: the ends}
          - {indicate: residuals, part: 5, cue: the ends}
          - {indicate: curve, cue: The valley}
          - {set: {m: 'beta[1]'}, cue: running record, for: 1.5}
      - start: 169.263
        say: >-
          And the pin? Lift it, and the whole valley rises. Because $x$ is centred, the best
          intercept is just the average response, ${mean(y)}. With other data, we would tune
          height and slope at once, against this same score.
        do:
          - hide: [live_slope, live_score, minimum]
          - {show: live_line, at: 0.5}
          - {indicate: [pivot, line], cue: the pin}
          - {set: {level: mean(y) + 1}, cue: Lift it, for: 1.5}
          - {set: {level: mean(y)}, cue: best intercept, for: 1.5}
          - {show: minimum, cue: With other data, for: 0.6}
      - start: 183.947
        say: >-
          So now we know what is being made small. But why should the answer have a tidy formula?
          To see that, we will treat all ${n} residuals as one vector.
        do:
          - {hide: live_line, cue: To see that}
          - {show: as_vector, cue: To see that, at: 0.5}
          - {indicate: residuals, cue: residuals}
          - {clear: all, at: 11}

  - title: The Fit as a Shadow
    scene: Projection
    with: &three_points {x: [-1, 0, 1], y: [1, 2, 4]}
    duration: 226.505
    vars: {b: [1, 1]}
    objects:
      stacking: {heading: One axis for each observation}
      spanning: {heading: The columns span every possible fit}
      nearest: {heading: Find the nearest point of the plane}
      upright: {heading: The shortest way is straight down}
      rival: {heading: No other point is as near}
      shadow: {heading: The fit is a shadow}
      data:
        table:
          - [row, $y$, $c_0$, $c_1 = x$]
          - [1, '${y[0]}', '${X[0, 0]}', '${x[0]}']
          - [2, '${y[1]}', '${X[1, 0]}', '${x[1]}']
          - [3, '${y[2]}', '${X[2, 0]}', '${x[2]}']
        place: right
      space:
        space: {titles: [row 1, row 2, row 3], view: {azimuth: 34, elevation: 18}}
        opacity: axes_opacity
      graph: {axes: {x: [-1.4, 1.4, 1], y: [0.5, 4.3, 1], titles: [$x$, $y$]}, place: right}
      points: {size: 0.75}
      predictions: {size: 0.7}
      # The plane is named at one point of its edge, so that the name keeps still through the zooms.
      plane: {label: ''}
      plane_name:
        point: 2.66 * c0 + 1.9 * c1
        size: 0
        in: space
        color: grey
        label: col($X$)
        side: above
      response: {side: above}
      fit: {side: below}
      legs:
        points: '[[0.5, 0, 0], [1, 0.5, 0], [1, 1, 0.5]] * y'
        labels: ['${y[0]}', '${y[1]}', '${y[2]}']
        radius: 0
        in: space
      stacked: {math: 'y = ${columns(y)}'}
      design: {math: 'X = ${X}'}
      mixture:
        derivation:
          - X beta &= beta_0 c_0 + beta_1 c_1
          - '&= ${b[0]:.2f} c_0 + ${b[1]:.2f} c_1'
      dimensions: {math: 'y in RR^n, quad dim "col"(X) <= p + 1'}
      live_mixture: {math: 'X beta = ${b[0]:.2f} c_0 + ${b[1]:.2f} c_1', place: bottom}
      how_far: {math: 'norm(y - X beta) = ${distance:.2f}', place: bottom}
      fitted: {math: hat(y) = X hat(beta), place: bottom}
      fitted_values: {math: 'hat(y) = X hat(beta) = ${y_hat:.2f}', place: bottom}
      split: {math: y = hat(y) + e, place: bottom}
      leftover: {math: 'e = ${e:frac}', place: bottom}
      perpendicular: {math: e perp "col"(X), place: bottom}
      summary:
        panel: Of all possible fits, $hat(y)$ is the closest to $y$.
        place: bottom
      rule: {text: '$hat(y) = "proj"_("col"(X)) thin y$', size: 1.1, place: bottom}
      pythagoras: {math: norm(y - X beta)^2 = norm(e)^2 + norm(hat(y) - X beta)^2, place: bottom}
      areas:  # the total of the rounded parts, so that the sum is right on every frame
        math: '${round(rss, 2) + round(stray^2, 2):.2f} = ${rss:.2f} + ${stray^2:.2f}'
        place: bottom
    beats:
      - start: 0
        say: >-
          Time for a new kind of picture. Take a tiny data set, with just ${n} rows, so that we can
          draw it. Now give every row an axis of its own. The room that these axes make is called
          observation space.
        do:
          - show: [stacking, space]
          - {show: [graph, points, data], cue: Take a tiny}
      - start: 14.764
        say: >-
          The responses are ${y[0]}, then ${y[1]}, then ${y[2]}. Until now, each row was a dot.
          This time, read a whole column at once.
        do:
          - {indicate: data, part: {row: 2}, cue: are}
          - {indicate: data, part: {row: 3}, cue: then, nth: 1}
          - {indicate: data, part: {row: 4}, cue: then, nth: 2}
          - {indicate: points, cue: a dot}
          - {emphasize: data, part: {column: 2}, color: blue, cue: whole column}
      - start: 25.697
        say: >-
          Use it as directions. Go ${y[0]} along the first axis, ${y[1]} along the second, and
          ${y[2]} up the third. We arrive at the vector $y$. One arrow now holds every response.
        do:
          - hide: graph
          - {show: coordinates, cue: Go, for: 4.5}
          - {show: legs, cue: up the third}
          - {show: [response, stacked], cue: We arrive}
          - {unemphasize: data, cue: One arrow}
      - start: 38.499
        say: >-
          The other two columns make up the design matrix $X$, and they are arrows too. The
          orange one is all ones. It belongs to the intercept, which lifts every row by the same
          amount.
        do:
          - hide: [coordinates, legs, stacked]
          - {show: design, cue: design matrix}
          - {emphasize: data, part: {column: 3}, color: orange, cue: orange}
          - {show: column_0, cue: orange, for: 0.6}
      - start: 51.371
        say: >-
          The purple one lists the predictor, centred on zero: ${x[0]}, ${x[1]}, ${x[2]}. Again,
          a whole column becomes a single arrow.
        do:
          - unemphasize: data
          - {emphasize: data, part: {column: 4}, color: purple, cue: purple, at: 0.3}
          - {show: column_1, cue: purple, for: 0.6}
      - start: 61.352
        say: >-
          What can the model build from these? It can stretch the orange arrow by $beta_0$, and
          then add on the purple arrow, stretched by $beta_1$. Wherever that lands is one
          possible set of predictions.
        do:
          - hide: [data, design]
          - show: [spanning, mixture]
          - {show: step_0, cue: It can, for: 0.6}
          - {indicate: column_0, cue: It can}
          - {set: {b: [2, 1]}, cue: orange, for: 1.5}
          - {show: step_1, cue: add on, for: 0.6}
          - {indicate: column_1, cue: add on}
          - {set: {b: [2, 0.6]}, cue: stretched, for: 1.2}
          - {show: [trial, mixture], cue: Wherever}
      - start: 75.175
        say: >-
          Vary the two coefficients, and the yellow point sweeps out a flat sheet through the
          origin. We call it the column space. Choose any coefficients you like. The point roams
          the sheet, and cannot leave it.
        do:
          - {indicate: mixture, cue: Vary}
          - {set: {b: [1.2, 1.6]}, cue: Vary, for: 2.5}
          - {show: plane, cue: flat sheet, for: 1.5}
          - {show: plane_name, cue: column space, for: 0.6}
          - {set: {b: [2.7, 0.4]}, cue: Choose, for: 2}
          - {set: {b: [1.8, 0.7]}, cue: roams, for: 1.5}
      - start: 88.767
        say: >-
          Walk around it, and you can see how thin it is. Real data have $n$ rows, and so need
          $n$ axes. But an intercept and $p$ predictors supply only $p + 1$ arrows. The sheet can
          have no more dimensions than that, however large the room.
        do:
          - hide: [step_0, step_1]
          - {turn: space, by: 90, cue: Walk, for: 2.8}
          - {show: dimensions, cue: Real data}
          - {turn: space, by: -65, cue: Real data, at: 1, for: 2}
      - start: 106.097
        say: >-
          Tip everything over, until the sheet is the floor. Look at $y$. It hovers just above! No
          coefficients reach it, since no line hits all ${n} data points.
        do:
          - hide: [mixture, dimensions]
          - {set: {axes_opacity: 0}, for: 0.6}
          - {turn: space, to: {floor: floor, azimuth: side_azimuth, elevation: 2}, at: 0.6}
          - {show: live_mixture, at: 0.6}
          - {indicate: response, cue: Look at}
          - {show: [reach, how_far], cue: hovers}
          - {turn: space, to: {elevation: 21}, cue: No coefficients, for: 2}
      - start: 118.226
        say: >-
          So get as near as we can. Slide along the floor until the distance stops falling, at
          ${distance:.2f}. That spot is our fit, $hat(y)$.
        do:
          - show: nearest
          - {set: {b: [2.7, 1.1]}, for: 1.8}
          - {set: {b: beta}, cue: along the floor, for: 2.8}
          - {hide: [trial, reach], cue: That spot}
          - {show: [fit, fitted], cue: That spot}
      - start: 128.810
        say: >-
          What do its coordinates mean? Bring back the ordinary scatter plot. They are the
          heights of the best line, one green dot for each row of data.
        do:
          - hide: [live_mixture, how_far, fitted]
          - {zoom: space, to: 0.8 * foot, by: 2.2, for: 1.2}
          - {show: fitted_values, at: 0.5}
          - {indicate: fit, cue: coordinates}
          - {show: [graph, points], at: 0.5}
          - {show: line, cue: scatter plot, for: 0.6}
          - {show: predictions, cue: heights, for: 0.6}
      - start: 140.126
        say: >-
          And the ${n} red gaps? Stack them, and they form this one short arrow, which climbs
          from the fit to the data. It is $e$, the vector of residuals.
        do:
          - {show: residuals, cue: red gaps, for: 0.6}
          - {show: residual, cue: Stack them, for: 0.6}
          - {hide: [graph, fitted_values], cue: It is}
          - {zoom: space, by: 1, cue: It is, for: 1.2}
          - {show: [split, leftover], cue: It is, at: 0.6}
      - start: 152.325
        say: >-
          Move in close. The quickest way down to a floor is straight down. So $e$ makes a right
          angle with the fit, and with any other direction along the floor.
        do:
          - show: upright
          - {zoom: space, to: foot + gap / 3, by: 2.8}
          - {indicate: residual, cue: straight down}
          - {show: [right_angle, perpendicular], cue: right angle}
          - {set: {b: 'beta + [0.35, 0.25]'}, for: 0}
          - {show: [detour, detour_angle], cue: any other, for: 0.6}
          - {set: {b: 'beta + [0.3, -0.4]'}, cue: direction, for: 1.6}
      - start: 163.695
        say: >-
          That is the heart of the method. To fit by least squares is to project the data, at
          right angles, onto the column space.
        do:
          - hide: [split, leftover, perpendicular, detour, detour_angle]
          - {show: summary, at: 0.5}
          - {indicate: fit, cue: To fit}
          - {show: rule, cue: project}
      - start: 172.922
        say: >-
          You can think of it as a shadow. Hang the sun directly over the floor, so that its rays
          fall straight down. Under the blue arrow lies a strip of shade, and that is the green
          arrow.
        do:
          - {zoom: space, by: 1, for: 1.5}
          - {show: shadow, cue: a shadow}
          - {show: rays, cue: Hang the sun, for: 1.5}
          - {indicate: response, cue: blue arrow}
          - {show: shade, cue: strip of shade, for: 0.6}
          - {indicate: fit, cue: green arrow}
      - start: 185.085
        say: >-
          Could a rival point do better? Step away from the shadow, and a right triangle opens,
          with $e$ as one leg. The rival's distance is the hypotenuse, and by Pythagoras that is
          always the longest side.
        do:
          - hide: [rays, shade, summary, rule]
          - show: rival
          - {set: {b: beta}, for: 0}
          - {zoom: space, to: foot + gap / 3, by: 2.8}
          - {show: [reach, detour, triangle], cue: Step away, for: 0.3}
          - {show: trial, cue: Step away, at: 0.8, for: 0.6}
          - {set: {b: 'beta + [0.3, -0.2]'}, cue: Step away}
          - {show: detour_angle, cue: right triangle, for: 0.6}
          - {show: [pythagoras, areas], at: 0.6}
          - {indicate: residual, cue: one leg}
          - {indicate: reach, cue: hypotenuse}
      - start: 198.955
        say: >-
          Every step away adds something, and only at the shadow does it add nothing. So there
          is exactly one closest point. We have minimized the squared error with a triangle.
        do:
          - {set: {b: 'beta + [0.4, -0.3]'}, cue: Every step, for: 1.5}
          - {set: {b: beta}, cue: only at}
          - {hide: trial, cue: only at, at: 0.5}
          - {hide: [reach, detour, detour_angle, triangle, pythagoras, areas], cue: So there}
          - {show: [summary, rule], cue: So there, at: 0.5}
          - {emphasize: summary, part: closest, cue: closest}
          - {unemphasize: summary, cue: with a triangle}
      - start: 210.794
        say: >-
          None of this relied on having just ${n} rows. Take a thousand, with a dozen predictors.
          You can no longer draw it, but the data are still a point, the model is still a floor,
          and the fit still lies directly underneath.
        do:
          - {zoom: space, by: 1, for: 1.5}
          - show: shadow
          - {indicate: response, cue: the data}
          - {indicate: plane, cue: the model}
          - {indicate: [fit, residual], cue: the fit}
          - {clear: all, at: 15.2}

  - title: Perpendicularity and the Normal Equations
    scene: NormalEquations
    with: *three_points
    duration: 185.652
    objects:
      angles: {heading: A right angle is an equation}
      solving: {heading: The normal equations}
      meaning: {heading: What each equation says}
      inverting: {heading: Solving for the coefficients}
      one_angle: {heading: All from one right angle}
      plane: {side: above}
      column_1: {side: above}
      fit: {side: below}
      setup:
        derivation:
          - hat(y) &= X hat(beta)
          - e &= y - X hat(beta)
          - c_j^T e &= 0, quad j = 0, dots, p
          - X^T e &= 0
        place: right
      checks:
        derivation:
          - 'c_0^T e &= ${e[0]:frac} + ${e[1]:frac} + ${e[2]:frac} = ${dots[0]}'
          - 'c_1^T e &= ${x[0]*e[0]:frac} + ${x[1]*e[1]:frac} + ${x[2]*e[2]:frac} = ${dots[1]}'
        place: right
      stacked: {math: 'X^T e = vec(c_0^T e, c_1^T e) = ${columns(dots)}', place: right}
      work:
        derivation:
          - X^T e &= 0
          - X^T (y - X hat(beta)) &= 0
          - X^T y - X^T X hat(beta) &= 0
          - X^T X hat(beta) &= X^T y
        place: right
      numbers: {math: '${gram} hat(beta) = ${columns(moments)}', place: right}
      graph: {axes: {x: [-1.4, 1.4, 1], y: [-0.4, 0.4, 0.2], titles: [$x$, $e$]}}
      balance: {math: 'c_0^T e = sum_i e_i = ${dots[0]}', place: bottom}
      no_trend: {math: 'c_1^T e = sum_i x_i e_i = ${dots[1]}', place: bottom}
      solution:
        derivation:
          - X^T e &= 0
          - X^T X hat(beta) &= X^T y
          - hat(beta) &= (X^T X)^(-1) X^T y
          - '&= ${beta:frac}'
        place: right
      caveat: {text: The inverse needs independent columns. The right angle does not., place: right}
      redundant: {vector: c0 + 1.5 * c1, in: space, label: $c_0 + 1.5 c_1$}
      story:
        bullets:
          - $hat(y)$ lies in the plane.
          - $e$ stands upright on it.
          - So $X^T e = 0$, and $X^T X hat(beta) = X^T y$.
        numbered: true
        place: bottom
    beats:
      - start: 0
        say: >-
          We know where the fit is. Which coefficients take us there? Call them $hat(beta)$.
          Mixing the columns in those amounts gives $hat(y)$.
        do:
          - {zoom: space, to: tip / 2, by: 1.35, for: 0}
          - show: [angles, plane, response]
          - {show: fit, cue: the fit, for: 0.6}
          - {show: [column_0, column_1], cue: Which coefficients, for: 0.6}
          - {show: setup, cue: Call them}
      - start: 10.329
        say: >-
          Take that away from the data, and we have the residual, written in terms of our
          unknowns. And we know which way it points.
        do:
          - {show: residual, cue: away, for: 0.6}
          - {show: setup, cue: the residual}
          - {show: right_angle, cue: which way, for: 0.6}
      - start: 20.275
        say: >-
          Slide it over to the origin. It stands upright, so it is perpendicular to the orange
          column, to the purple one, and to any others. And a right angle means a dot product of
          zero.
        do:
          - {show: copy, for: 0.2}
          - {set: {slide: 1}, at: 0.2, for: 2}
          - {turn: space, to: {azimuth: -35}, at: 0.2}
          - {zoom: space, to: 0.3 * (c0 + c1) + gap / 2, by: 2.4, at: 0.2, for: 3}
          - {hide: [response, fit, residual, right_angle], at: 2.1}
          - {show: angle_0, cue: orange, for: 0.6}
          - {indicate: column_0, cue: orange}
          - {show: angle_1, cue: purple, for: 0.6}
          - {indicate: column_1, cue: purple}
          - {show: setup, cue: right angle}
      - start: 34.180
        say: >-
          That gives one equation per column. Try it on our numbers. With the orange column, the
          products cancel. With the purple column, they cancel again.
        do:
          - {emphasize: setup, part: c_j^T e, cue: one equation}
          - {show: checks, cue: Try it}
          - {indicate: [column_0, angle_0], cue: orange}
          - {show: checks, cue: With the purple}
          - {indicate: [column_1, angle_1], cue: purple}
      - start: 45.809
        say: >-
          A matrix says it all at once. Transposing $X$ turns columns into rows. Multiply by $e$,
          and each row takes its own dot product. We get a vector of zeros.
        do:
          - unemphasize: setup
          - {show: setup, cue: all at once}
          - {hide: checks, cue: Transposing}
          - {show: stacked, cue: Transposing, at: 0.5}
          - {emphasize: setup, part: X^T e, cue: Multiply}
      - start: 58.798
        say: >-
          So this one little equation is our whole picture, written in symbols. The top zero is
          the orange right angle, and the bottom zero is the purple one.
        do:
          - unemphasize: setup
          - {indicate: setup, part: {row: 4}, cue: little equation}
          - {indicate: stacked, part: c_0^T e, cue: top zero}
          - {indicate: angle_0, cue: orange}
          - {indicate: stacked, part: c_1^T e, cue: bottom zero}
          - {indicate: angle_1, cue: purple}
      - start: 69.487
        say: >-
          Keep that one fact, and clear the rest. The coefficients are hiding inside $e$, so
          write the residual out in full, as the data minus the fit.
        do:
          - hide: [setup, stacked, copy, angle_0, angle_1]
          - show: solving
          - {show: work, at: 0.5}
          - {show: [response, fit, residual, right_angle], at: 1}
          - {turn: space, to: {azimuth: side_azimuth}, for: 2}
          - {zoom: space, to: tip / 2, by: 1.35}
          - {show: work, cue: write the residual}
      - start: 80.426
        say: >-
          Open the bracket. One piece is made only of data that we have. The other piece carries
          the unknown, $hat(beta)$.
        do:
          - {show: work, cue: Open}
          - {emphasize: work, part: {quote: X^T y, row: 3}, cue: One piece}
          - {unemphasize: work, cue: The other}
          - {emphasize: work, part: {quote: X^T X hat(beta), row: 3}, cue: other piece}
      - start: 89.617
        say: >-
          Their difference is zero, so the two are equal. We have reached the normal equations:
          a small linear system, with one row for each coefficient.
        do:
          - unemphasize: work
          - {show: work, cue: so the two}
          - {box: work, part: {row: 4}, cue: normal equations}
          - {show: numbers, cue: small linear}
      - start: 100.335
        say: >-
          Why normal? Nothing to do with bell curves. To a geometer, a normal is a line standing
          upright on a surface, as our residual does.
        do:
          - {zoom: space, to: foot + gap / 3, by: 4.5, at: 1}
          - {indicate: right_angle, cue: standing upright}
          - {indicate: residual, cue: our residual}
      - start: 110.873
        say: >-
          Each row tells us something useful. A dot product with a column of ones simply adds
          things up. So whenever a model has an intercept, its misses above and below balance
          exactly.
        do:
          - hide: [work, numbers]
          - {hide: [response, fit, residual, right_angle], at: 1.1}
          - show: meaning
          - {turn: space, to: {azimuth: -35}, for: 2}
          - {zoom: space, to: 0.3 * (c0 + c1) + gap / 2, by: 2.4}
          - {show: [copy, angle_0, angle_1], at: 1.5}
          - {show: [graph, points, residuals, balance], at: 0.6}
          - {indicate: column_0, cue: column of ones}
          - {indicate: balance, cue: adds things up}
          - {indicate: residuals, cue: above and below}
      - start: 124.175
        say: >-
          The predictor's row says that the residuals have no trend in $x$. Fit a line to them,
          and it comes out dead level. Whatever this model could use, it has already taken.
        do:
          - show: no_trend
          - {indicate: column_1, cue: predictor's row}
          - {indicate: [copy, residuals], cue: no trend}
          - {show: line, cue: Fit a line, for: 0.6}
      - start: 136.303
        say: >-
          Now to solve. With independent columns, $X^T X$ has an inverse, and out comes the
          formula found in every textbook.
        do:
          - hide: [graph, balance, no_trend, copy, angle_0, angle_1]
          - {turn: space, to: {azimuth: side_azimuth}, for: 2}
          - {zoom: space, to: tip / 2, by: 1.35}
          - show: inverting
          - {show: solution, rows: 2, at: 0.6}
          - {show: [response, fit, residual, right_angle], at: 1}
          - {show: solution, cue: out comes}
          - {show: solution, cue: textbook, at: -0.5}
      - start: 146.168
        say: >-
          Don't give that formula too much credit. Good software avoids the inverse, and finds the
          projection by steadier routes. If you remember one line here, make it the top one, the
          right angle.
        do:
          - {indicate: solution, part: {row: 3}, cue: that formula}
          - {box: solution, part: {row: 1}, cue: top one}
      - start: 160.304
        say: >-
          Add a redundant column, and the inverse fails, since many mixtures now reach the same
          spot. Yet the floor and the shadow are unchanged. Hold that thought for later.
        do:
          - {show: redundant, cue: redundant, for: 0.6}
          - {show: caveat, cue: inverse fails}
          - {indicate: plane, cue: the floor}
          - {indicate: fit, cue: the shadow}
      - start: 172.166
        say: >-
          Here is the argument, start to finish. The fit lies on the floor. The residual stands
          upright. So its dot product with each column vanishes, and those are the normal
          equations.
        do:
          - hide: [solution, caveat, redundant]
          - {zoom: space, by: 1, at: 0.5, for: 1}
          - show: one_angle
          - {show: story, at: 0.6}
          - {indicate: [plane, fit], cue: The fit}
          - {show: story, cue: The residual}
          - {indicate: [residual, right_angle], cue: upright}
          - {show: story, cue: So its}
          - {clear: all, at: 13}

  - title: R Squared as a Length Ratio
    scene: RSquared
    with: *three_points
    duration: 181.498
    vars:
      origin_fit: fitted(x, y)
      lowest: 0
    objects:
      baseline: {heading: Measure everything from the mean}
      pythagoras: {heading: Pythagoras splits the variation}
      example: {heading: 'The three observations, in numbers'}
      as_angle: {heading: $R^2$ measures an angle}
      needs_intercept: {heading: The triangle needs an intercept}
      limits: {heading: What $R^2$ does not tell you}
      so_far: {heading: 'One picture, three results'}
      graph: {axes: {x: [-1.4, 1.4, 1], y: [lowest, 4.5, 1], titles: [$x$, $y$]}}
      points: {size: 0.75}
      predictions: {size: 0.7}
      residual_square: {side: right}
      average: {point: '[-1.22, mean(y)]', size: 0, side: above, in: graph, label: $macron(y)$}
      angle: {radius: 4}
      centred: {math: y_c = y - macron(y) bold(1), place: bottom}
      centred_fit: {math: hat(y)_c = hat(y) - macron(y) bold(1), place: bottom}
      split: {math: y_c = hat(y)_c + e, place: bottom}
      sums: {math: norm(y_c)^2 = norm(hat(y)_c)^2 + norm(e)^2}
      ratio: {math: R^2 = norm(hat(y)_c)^2 / norm(y_c)^2 = 1 - norm(e)^2 / norm(y_c)^2}
      areas:
        derivation:
          - 'norm(y_c)^2 &= ${tss:frac}'
          - 'norm(hat(y)_c)^2 &= ${ess:frac}'
          - 'norm(e)^2 &= ${rss:frac}'
      addition: {math: '${ess:frac} + ${rss:frac} = ${tss:frac}'}
      result: {math: 'R^2 = ${ess:frac} div ${tss:frac} = ${r2:frac} approx ${r2:.3f}'}
      cosine: {math: cos theta = norm(hat(y)_c) / norm(y_c)}
      angle_form: {math: R^2 = cos^2 theta}
      live_angle: {math: 'theta = ${theta:.1f} degree', size: 1.2, place: bottom}
      live_share: {math: 'R^2 = cos^2 theta = ${share:.3f}', size: 1.2, place: bottom}
      origin_line:
        line: {from: [0, 0], to: '[x[2], origin_fit[2]]'}
        extend: true
        in: graph
        color: yellow
        label: no intercept
      origin_misses:
        line: {from: 'columns(x, origin_fit)', to: 'columns(x, y)'}
        in: graph
        color: red
        size: 1.3
      broken:
        math: '1 - norm(e)^2 / norm(y_c)^2 = ${1 - norm(y - origin_fit)^2 / tss:.2f}'
      warnings:
        bullets: [Whether $x$ causes $y$, How well we predict new data]
        place: bottom
      results:
        bullets:
          - The best line
          - The normal equations
          - $R^2$, from Pythagoras
        place: bottom
      next_question:
        panel: 'What if two columns point almost the same way?'
        color: yellow
        place: top
    beats:
      - start: 0
        say: >-
          How good is our fit? Good compared with what? Someone who ignored $x$ could still use
          an intercept, and guess the average every time. That level line is the one to beat.
        do:
          - show: [baseline, graph, points]
          - {show: [mean_line, average], cue: guess the average, for: 0.6}
      - start: 12.141
        say: >-
          These blue gaps are what the average gets wrong. Gather them into one arrow, the
          centred response. Its length is the variation to be explained.
        do:
          - show: [deviations, centred]
          - {zoom: triangle, to: sides / 2, by: 2.3, for: 0}
          - {emphasize: centred, part: macron(y) bold(1), cue: the average}
          - {show: total, cue: Gather, for: 0.6}
          - {unemphasize: centred, cue: Its length}
      - start: 22.446
        say: >-
          Now measure our fitted line from the average too. That only shifts the fit along the
          column of ones, so this green arrow is still on the model's floor.
        do:
          - hide: deviations
          - {show: [line, predictions], cue: fitted line, for: 0.6}
          - {show: [gains, centred_fit], cue: from the average}
          - {show: explained, cue: That only, for: 0.6}
          - {show: floor, cue: model's floor, at: -0.4, for: 0.6}
      - start: 33.483
        say: >-
          So we can reach the data in two moves. First the green move, which the predictor
          accounts for. Then the red move, our old residual, which it cannot.
        do:
          - {show: split, cue: two moves}
          - {indicate: [explained, gains], cue: green move}
          - {show: [residual, residuals], cue: Then the red, for: 0.6}
      - start: 44.962
        say: >-
          Green lies along the floor, and red stands upright, so they meet square on. Here is a
          right triangle, with explained and unexplained for its legs, and the total for its
          hypotenuse.
        do:
          - {show: right_angle, cue: meet square, for: 0.6}
          - {indicate: explained, cue: with explained}
          - {indicate: residual, cue: unexplained}
          - {indicate: total, cue: the total}
      - start: 57.160
        say: >-
          Draw the squares. The total sum of squares, in blue, is the explained sum, in green,
          plus the residual sum, in red.
        do:
          - hide: [graph, floor, centred, centred_fit, split]
          - show: pythagoras
          - {show: sums, at: 0.6, for: 0.6}
          - {zoom: triangle, by: 1, for: 1.3}
          - {show: total_square, cue: The total, for: 0.6}
          - {indicate: sums, part: norm(y_c)^2, cue: The total}
          - {show: explained_square, cue: explained, for: 0.6}
          - {indicate: sums, part: norm(hat(y)_c)^2, cue: explained}
          - {show: residual_square, cue: residual, for: 0.6}
          - {indicate: sums, part: norm(e)^2, cue: residual}
      - start: 66.943
        say: >-
          Now ask how much of the blue square the green one would cover. That fraction is $R^2$.
          Or start from the whole, and take away the share lost to red.
        do:
          - {show: ratio, cue: how much}
          - {emphasize: ratio, part: norm(hat(y)_c)^2 / norm(y_c)^2, cue: That fraction}
          - {unemphasize: ratio, cue: Or start}
          - {emphasize: ratio, part: 1 - norm(e)^2 / norm(y_c)^2, cue: start from}
      - start: 78.615
        say: >-
          Now for our own data. The blue square has area ${tss:frac}. The green one has
          ${ess:frac}. And the little red one has just ${rss:frac}.
        do:
          - unemphasize: ratio
          - hide: sums
          - show: example
          - {show: areas, cue: blue square}
          - {become: total_square, to: {label: '${tss:frac}'}, cue: blue square}
          - {show: areas, cue: green one}
          - {become: explained_square, to: {label: '${ess:frac}'}, cue: green one}
          - {show: areas, cue: little red}
          - {become: residual_square, to: {label: '${rss:frac}'}, cue: little red}
      - start: 89.641
        say: >-
          Add green and red, and you do get blue, with nothing to spare. Divide green by blue,
          and $R^2$ comes to ${r2:frac}, or roughly ${r2:.3f}.
        do:
          - hide: areas
          - {show: addition, at: 0.5}
          - {emphasize: addition, part: '${ess}', color: green, at: 1.1}
          - {emphasize: addition, part: '${rss}', color: red, at: 1.1}
          - {emphasize: addition, part: '${tss}', color: blue, cue: get blue}
          - {show: result, cue: Divide}
          - {box: result, cue: roughly}
      - start: 102.397
        say: >-
          Call the angle in this corner $theta$. Adjacent over hypotenuse is its cosine. We
          divided the squares of those sides, so $R^2$ is that cosine, squared.
        do:
          - hide: [addition, result, total_square, explained_square, residual_square]
          - show: as_angle
          - {zoom: triangle, to: sides / 2, by: 2.5, for: 1.5}
          - {show: angle, cue: this corner, for: 0.6}
          - {show: cosine, cue: Adjacent}
          - {show: angle_form, cue: so}
      - start: 114.409
        say: >-
          Ours is only ${data_angle:.0f} degrees, so the shadow is almost full length. Open it up.
          The red side grows, the dots scatter, and $R^2$ drains away.
        do:
          - hide: [ratio, cosine, angle_form]
          - {zoom: triangle, to: 'sqrt(tss) * [0.5, 0.47]', by: 2, for: 1}
          - {show: [points, line, residuals, mean_line, average], at: 0.6}
          - {show: [floor, live_angle, live_share], at: 0.6}
          - {indicate: explained, cue: the shadow}
          - {set: {theta: 55}, cue: open it up, for: 3}
          - {indicate: residual, cue: red side}
      - start: 125.632
        say: >-
          At a right angle there is no shadow at all. The line does no better than the average,
          and $R^2$ is zero. Close the angle, and the fit is perfect, scoring one. Our score must
          lie between.
        do:
          - {set: {theta: 90}, for: 2}
          - {indicate: live_share, cue: is zero}
          - {set: {theta: 0}, cue: Close the angle, for: 2.5}
          - {hide: angle, cue: Close the angle, at: 1.4}
          - {show: angle, cue: Our score, at: 0.6, for: 0.6}
          - {set: {theta: data_angle}, cue: Our score, for: 1.2}
          - {indicate: live_share, cue: between}
      - start: 139.908
        say: >-
          All of that leans on the intercept. Force the line through the origin, and it can do
          worse than the average. Our right triangle is gone, and the usual formula can even turn
          negative.
        do:
          - show: needs_intercept
          - {indicate: total, cue: All of that}
          - {hide: [triangle, live_angle, live_share, line, residuals], cue: Force}
          - {set: {lowest: -2.4}, cue: Force, for: 0.8}
          - {show: origin_line, cue: through the origin, for: 0.6}
          - {show: origin_misses, cue: do worse, for: 0.6}
          - {show: broken, cue: do worse}
      - start: 153.592
        say: >-
          And even with an intercept, an angle is only an angle. It doesn't show that $x$ causes
          $y$. It makes no promise about tomorrow's data. It describes the sample that we fitted.
        do:
          - hide: [graph, broken]
          - show: limits
          - {zoom: triangle, by: 1, at: 0.5, for: 0}
          - {show: [floor, total, explained, residual, right_angle, angle], at: 0.6}
          - {indicate: angle, cue: only an angle}
          - {show: warnings, cue: doesn't show}
          - {show: warnings, cue: no promise}
      - start: 166.720
        say: >-
          One perpendicular has now paid off three times: the best line, the equations that find
          it, and a score for the fit. But we have always trusted the floor. What if the two
          arrows that span it point almost the same way?
        do:
          - hide: warnings
          - show: so_far
          - {show: results, cue: paid off}
          - {show: results, cue: the equations}
          - {show: results, cue: a score}
          - {indicate: floor, cue: the floor}
          - {show: next_question, cue: What if}
          - {clear: all, at: 14.3}

  - title: When Predictor Directions Nearly Align
    scene: Multicollinearity
    with: {theta: 60, target: [0.2, 1.0]}
    duration: 292.692
    vars:
      nudge: [0, 0.02]
      swing: lstsq(X, nudge)
      unnudged: lstsq(X, [0.2, 1.0])
      # The first chapter's data, for the closing summary
      xs: *five_x
      ys: *five_y
      fits: fitted(columns(1, xs), ys)
      foot: [norm(fits - mean(ys)), 0, 0]
      tip: [norm(fits - mean(ys)), 0, norm(ys - fits)]
    objects:
      directions: {heading: 'Two predictors, one angle'}
      closing: {heading: Close the angle and the coefficients grow}
      naming: {heading: Multicollinearity}
      nudging: {heading: A small nudge and a large swing}
      algebra: {heading: The same trouble in the algebra}
      conditioning: {heading: The condition number}
      trembling: {heading: A steady fit with shaky coefficients}
      lessons_title: {heading: Four lessons of multicollinearity}
      remedies_title: {heading: 'What can be done?'}
      recap: {heading: The geometry of least squares}
      live_angle: {math: 'theta = ${theta:.0f} degree', place: bottom}
      mixture: {math: hat(y) = beta_1 x_1 + beta_2 x_2, place: bottom}
      live_fit: {math: 'hat(y) = ${y_hat:.2f}', place: bottom}
      live_beta: {math: 'hat(beta) = ${beta:.2f}', place: bottom}
      change: {math: 'Delta hat(beta) = ${beta - unnudged:+.3f}', color: yellow, place: bottom}
      rise: {point: y_hat, size: 0, side: right, in: figure, color: yellow, label: '${nudge[1]:+}'}
      travel:
        vector: {from: '[unnudged[0], -0.15]', to: '[beta[0], -0.15]'}
        in: figure
        label: ${beta[0] - unnudged[0]:.2f}
        side: below
      joins:
        line: {from: '[lane + beta[0] * x1, y_hat]', to: '2 * lane + [beta[0] * x1, y_hat]'}
        in: figure
        color: grey
        size: 0.4
        opacity: 0.6
      gram_matrix: {math: 'X^T X = mat(1, cos theta; cos theta, 1)', place: right}
      determinant_rule:
        derivation:
          - det X^T X &= 1 - cos^2 theta
          - '&= sin^2 theta = ${determinant:.3f}'
        place: right
      dependence:
        math: 'x_2 = x_1, quad "rank" X = ${rank(X)}'
        place: right
      many: {math: 'hat(y) = ${beta[0]:.2f} x_1 + ${beta[1]:.2f} x_2', place: right}
      length: {point: [-0.55, -0.26], size: 0, in: figure, label: length}
      width: {point: [0, 0.23], size: 0, in: figure, label: width}
      condition:
        derivation:
          - kappa(X) &= "length" / "width"
          - '&= sqrt((1 + cos theta) / (1 - cos theta))'
        place: right
      readings:
        derivation:
          - 'theta &= ${theta:.0f} degree'
          - 'det X^T X &= ${determinant:.3f}'
          - 'kappa(X) &= ${kappa:.1f}'
        place: right
      lessons:
        bullets:
          - Close columns repeat one direction.
          - A modest fit can need huge coefficients that cancel.
          - A little noise moves those coefficients a long way.
          - The joint effect can be clear while each one is not.
        numbered: true
        place: bottom
      remedies:
        bullets:
          - Gather data that separate the predictors.
          - Merge them into one.
          - Keep one and drop the other.
          - Penalize large coefficients.

      # The closing summary: four small figures
      misses: {axes: {x: [-2.5, 2.5], y: [0, 7]}, label: 'Square the misses: $norm(e)^2$'}
      best_line: {plot: 'lstsq(columns(1, xs), ys)[1] * x + mean(ys)', in: misses, color: green}
      squares: {square: {from: 'columns(xs, fits)', to: 'columns(xs, ys)'}, in: misses, color: red}
      observed: {points: 'columns(xs, ys)', in: misses, size: 0.7}

      room: {space: {view: {azimuth: -15}}, opacity: 0, label: 'Drop a perpendicular: $X^T e = 0$'}
      sheet: {plane: {normal: tip - foot, over: [[-0.5, 4.6], [-1.4, 1.4]]}, in: room, color: grey}
      shade: {vector: foot, in: room, color: green, label: $hat(y)$}
      arrow: {vector: tip, in: room, color: blue, label: $y$}
      drop: {vector: {from: foot, to: tip}, in: room, color: red, label: $e$}
      upright: {angle: {at: foot, from: [0, 0, 0], to: tip}, in: room}

      corner: {figure: {}, label: 'Measure the angle: $R^2 = cos^2 theta$'}
      adjacent: {vector: '[foot[0], 0]', in: corner, color: green}
      hypotenuse: {vector: '[tip[0], tip[2]]', in: corner, color: blue}
      opposite: {vector: {from: '[foot[0], 0]', to: '[tip[0], tip[2]]'}, in: corner, color: red}
      opening:
        angle: {from: '[foot[0], 0]', to: '[tip[0], tip[2]]'}
        radius: 2
        in: corner
        color: yellow
        label: $theta$
      square_on: {angle: {at: '[foot[0], 0]', from: [0, 0], to: '[tip[0], tip[2]]'}, in: corner}

      narrow: {figure: {}, label: 'Beware of close columns: $det X^T X approx 0$'}
      first: {vector: {to: 'beta[0] * x1'}, dashed: true, in: narrow, color: orange}
      second: {vector: {from: 'beta[0] * x1', to: y_hat}, dashed: true, in: narrow, color: purple}
      unit_1: {vector: x1, in: narrow, color: orange, label: $x_1$}
      unit_2: {vector: x2, in: narrow, color: purple, label: $x_2$}
      steady: {vector: y_hat, in: narrow, color: green, label: $hat(y)$}
    beats:
      - start: 0
        say: >-
          Look down on the floor of a model with two predictors. Centre both, so we can forget the
          intercept, and make each one unit long. All that is left between them is this angle.
        do:
          - show: [directions, figure, grid]
          - {show: [column_1, column_2], cue: two predictors}
          - {show: [angle, live_angle], cue: All that is left}
      - start: 12.651
        say: >-
          At ${theta} degrees, they rule the floor into a roomy grid. Here is a fitted vector. Its
          two coefficients are its address on that grid, in orange and purple steps.
        do:
          - {show: fit, cue: Here is, for: 0.6}
          - {show: mixture, cue: two coefficients}
      - start: 25.105
        say: >-
          Let's walk there. Go backwards along orange, by ${-beta[0]:.2f} of a step. From that
          point, take ${beta[1]:.2f} purple steps, and we arrive right at the green tip.
        do:
          - {show: step_1, cue: Go backwards, for: 0.6}
          - {show: step_2, cue: From that point, for: 1.5}
          - become: mixture
            to: 'hat(y) = ${beta[0]:.2f} x_1 + ${beta[1]:.2f} x_2'
            cue: we arrive
      - start: 38.499
        say: >-
          An address depends on the streets, as well as the house. Redraw the grid, and the very
          same point will need different numbers.
        do:
          - {indicate: [step_1, step_2], cue: address}
          - {indicate: mixture, cue: different numbers}
      - start: 47.922
        say: >-
          So swing purple toward orange, to ${theta} degrees. The floor is the same, and green
          stays put. But we walk further: ${-beta[0]:.2f} steps back, and ${beta[1]} forward.
        do:
          - show: closing
          - {set: {view: '[[-2, 1.3], close[1]]'}, for: 1}
          - {set: {theta: 30}, cue: toward orange, for: 3}
          - {indicate: fit, cue: green stays}
      - start: 61.165
        say: >-
          Squeeze it to ${theta} degrees. Purple hardly climbs now, so we need ${beta[1]:.2f}
          steps of it, and ${-beta[0]:.2f} orange steps backwards, just to undo the sideways
          drift.
        do:
          - {set: {view: '[[-5.8, 1.2], close[1]]'}, for: 2}
          - {become: angle, to: {label: ''}, at: 1}
          - {set: {theta: 10}, at: 0.8, for: 3.2}
          - {indicate: step_2, cue: steps of it, at: -1}
          - {indicate: step_1, cue: orange steps}
      - start: 74.908
        say: >-
          The name for this is multicollinearity. Orange and purple tell almost the same story
          about our observations, and the data can barely say which of them deserves the credit.
        do:
          - {show: naming, cue: multicollinearity}
          - {indicate: column_1, cue: Orange}
          - {indicate: column_2, cue: purple}
      - start: 86.409
        say: >-
          There is nothing wrong with the green arrow, which never moved. The trouble is all in
          its address, on a grid squashed nearly flat.
        do:
          - {indicate: fit, cue: green arrow}
          - {indicate: [step_1, step_2], cue: its address}
      - start: 96.049
        say: >-
          Keep your eye on the far left corner, while I give green the gentlest push. Its height
          of ${target[1] - nudge[1]:.2f} becomes ${target[1]:.2f}.
        do:
          - hide: [live_angle, mixture]
          - show: nudging
          - {show: [live_fit, live_beta, change], at: 0.4}
          - {show: travel, cue: becomes}
          - {show: rise, cue: push, for: 0.6}
          - {set: {target: target + nudge}, cue: becomes, for: 2}
          - {indicate: step_1, cue: far left}
      - start: 106.309
        say: >-
          You could hardly see green move. Yet one coefficient fell by ${-swing[0]:.2f}, and the
          other rose about as much. Our little push came back ${-swing[0] / nudge[1]:.1f} times
          larger.
        do:
          - {indicate: change, cue: times larger}
          - {indicate: step_1, cue: fell}
          - {indicate: step_2, cue: rose}
      - start: 118.782
        say: >-
          Could the normal equations have warned us? Their matrix holds the columns' dot
          products: one for each with itself, and the cosine for the pair.
        do:
          - hide: [live_fit, live_beta, change, rise, travel, step_1, step_2, fit]
          - show: algebra
          - {set: {view: [[-0.2, 2], [-0.1, 1]], theta: 60}, at: 0.5}
          - {become: angle, to: {label: $theta$}, at: 2}
          - {show: gram_matrix, at: 0.8}
          - {emphasize: gram_matrix, part: cos theta, cue: the cosine}
      - start: 129.936
        say: >-
          The determinant works out to $sin^2 theta$, which is the square of this yellow area.
          Close the angle, and we watch it being crushed toward nothing.
        do:
          - unemphasize: gram_matrix
          - show: determinant_rule
          - {show: determinant_rule, cue: works out}
          - {emphasize: determinant_rule, part: sin^2 theta, cue: the square}
          - {show: parallelogram, cue: the square, for: 0.6}
          - {hide: angle, cue: Close the angle}
          - {set: {theta: 10}, cue: Close the angle, for: 3}
      - start: 140.276
        say: >-
          Shut it completely, and the floor folds into a single line. The rank drops to
          ${rank(X)}. Now we can trade orange for purple freely, and endless different pairs give
          one and the same fit.
        do:
          - unemphasize: determinant_rule
          - {set: {theta: 0, target: [0.6, 0]}, for: 1.5}
          - {hide: parallelogram, for: 1.5}
          - {indicate: [column_1, column_2], cue: single line}
          - {show: dependence, cue: The rank}
          - {set: {trade: -0.5}, cue: The rank, for: 0}
          - {show: [fit, step_1, step_2, joins, many], cue: Now we can, at: -0.5}
          - {set: {trade: -1.5}, cue: trade orange}
          - {set: {trade: -0.9}, cue: endless}
      - start: 153.508
        say: >-
          Open it a crack, and there is one answer again. But $X$ flattens a circle of
          coefficients into this sliver. Undoing that is an ill conditioned job.
        do:
          - hide: [gram_matrix, determinant_rule, dependence, many, grid]
          - hide: [fit, step_1, step_2, joins]
          - show: conditioning
          - {set: {theta: 10, target: [0.2, 1], view: centred}, at: 0.6, for: 1.5}
          - {show: circle, cue: But, for: 0.6}
          - {show: ellipse, cue: into this, for: 1.5}
      - start: 164.430
        say: >-
          Divide the sliver's length by its width, and you have the condition number, $kappa$.
          For two unit columns it depends on the angle alone. At our ${theta} degrees, the
          determinant is down to ${determinant:.2f}, and $kappa$ has reached ${kappa:.1f}.
        do:
          - show: condition
          - {show: [long_axis, length], cue: length, for: 0.6}
          - {show: [short_axis, width], cue: width, for: 0.6}
          - {show: condition, cue: it depends}
          - {show: readings, cue: At our}
          - {show: readings, cue: the determinant}
          - {show: readings, cue: and $kappa$}
          - {indicate: readings, part: '${kappa}', cue: reached, at: 0.4}
      - start: 181.237
        say: >-
          Perpendicular columns keep the circle round, and score a perfect one. The thinner it
          gets, the higher the score, and the more any noise or rounding error can be amplified
          in the coefficients.
        do:
          - hide: [length, width]
          - {set: {theta: 90}, at: 0.2, for: 2.3}
          - {indicate: readings, part: {row: 3}, cue: perfect one}
          - {set: {theta: 10}, cue: The thinner, for: 3}
      - start: 194.794
        say: >-
          Imagine repeating the study many times. The fit only trembles. But plot the
          coefficients, and they smear along a line, one rising as the other falls. Those errors
          cancel, so predictions for similar data stay sound, though neither coefficient is.
        do:
          - hide: [condition, readings, circle, ellipse, long_axis, short_axis]
          - show: trembling
          - {set: {view: [[-0.45, 1.45], [-0.3, 1.3]]}, at: 0.3, for: 1}
          - {show: fit, at: 1, for: 0.6}
          - {show: fits_cloud, cue: many times, at: 0.6, for: 0.6}
          - {indicate: fit, cue: trembles}
          - {show: [estimates, cloud], cue: plot the, at: 0.4}
          - {indicate: cloud, cue: Those errors}
          - {indicate: fits_cloud, cue: predictions}
      - start: 212.200
        say: Four things to take away. A column close to another adds very little that is new.
        do:
          - hide: [estimates, fits_cloud]
          - {set: {view: '[[-5.85, 1.2], close[1]]'}, at: 0.2, for: 1.2}
          - {show: [step_1, step_2], at: 1.4, for: 0.6}
          - show: lessons_title
          - {show: lessons, at: 0.6}
          - {indicate: [column_1, column_2], cue: A column}
      - start: 218.826
        say: >-
          Second, even a short trip may then take two enormous steps, with one of them undoing
          nearly all of the other.
        do:
          - show: lessons
          - {indicate: [step_1, step_2], cue: two enormous}
      - start: 226.589
        say: >-
          Third, a slightly different sample swings those steps a long way, which is why their
          standard errors are so large.
        do:
          - show: lessons
          - {set: {target: [0.2, 0.9]}, cue: slightly, for: 1.2}
          - {set: {target: [0.2, 1.06]}, cue: those steps, for: 1.4}
          - {set: {target: [0.2, 1]}, cue: standard errors, for: 1}
      - start: 235.258
        say: >-
          Last, mind the question. What do the two predictors do together? We may know
          that well. What does each do alone? We may have no idea.
        do:
          - show: lessons
          - {indicate: fit, cue: together}
          - {indicate: [step_1, step_2], cue: each do alone}
      - start: 246.202
        say: >-
          Is there a cure? New data that pull the predictors apart will tighten this cloud.
          Failing that, merge the two, or keep only one. Or add a penalty, as ridge regression
          does, and accept some bias for steadiness. The right choice depends on the question
          you came to answer.
        do:
          - hide: [figure, lessons]
          - show: [remedies_title, estimates, cloud]
          - {show: remedies, cue: New data}
          - {set: {theta: 60}, cue: pull the}
          - {set: {theta: 10}, cue: Failing that, for: 1.5}
          - {show: remedies, cue: merge}
          - {show: remedies, cue: keep only}
          - {show: remedies, cue: add a penalty}
          - {set: {penalty: 0.05}, cue: ridge, for: 2.5}
      - start: 264.647
        say: >-
          Let's look back. We began by shrinking the squares on a scatter plot. In observation
          space, that became the shortest path from a point to a floor. The path is
          perpendicular, and saying so gave us the normal equations.
        do:
          - clear: all
          - {set: {theta: 25}, at: 0.5, for: 0}
          - show: [recap, misses, observed, best_line]
          - {show: squares, cue: shrinking}
          - {show: [sheet, arrow], cue: In observation}
          - {show: [drop, shade], cue: shortest path, for: 0.6}
          - {show: upright, cue: perpendicular, for: 0.6}
      - start: 279.585
        say: >-
          The triangle it made gave us $R^2$. And columns that crowd together shook the
          coefficients, but left the fit standing. Through it all, least squares was just a
          shadow.
        do:
          - show: [adjacent, hypotenuse, opposite, opening, square_on]
          - {show: [unit_1, unit_2, steady], cue: And columns}
          - {show: [first, second], cue: shook, for: 0.6}
          - {indicate: shade, cue: least squares}
          - {clear: all, at: 12.6}
