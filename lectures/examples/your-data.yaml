# A short lecture on any two columns of a CSV file. Change the `with` of the first chapter; the
# others repeat it. Every picture and number follows, and the words hold for any data in which
# both columns vary.
title: A Line Through Your Data
colors:
  {y: blue, y_c: blue, hat(y): green, hat(y)_c: green, e: red, c_0: orange, c_1: purple, theta: yellow,
   '"total"': blue, '"explained"': green, '"left over"': red}

# Three significant digits are easy to say at any size, and mere rounding error becomes a plain 0.
vars:
  explained: ess if ess > 1e-20 * tss else 0
  left_over: rss if rss > 1e-20 * tss else 0
  slope: round(beta[1], 2 - floor(log10(abs(beta[1])))) if explained else 0
  miss: round(sqrt(rss / n), 2 - floor(log10(rss / n) / 2)) if left_over else 0

chapters:
  - title: The Best Line
    scene: Residuals
    with: &data {csv: seedlings.csv, x: light, y: height}
    objects:
      title: {heading: 'Which line fits best?'}
      worst: {point: 'columns(x, y)[argmax(abs(e))]', in: graph, color: yellow, size: 1.3}
      numbers:
        derivation:
          - '"slope" &= ${slope:,.9g}'
          - '"typical miss" &= ${miss:,.9g}'
    beats:
      - say: >-
          Here are your ${n} observations, with ${x_name} across and ${y_name} up. Start with a level
          line through the point of averages.
        do:
          - show: [title, graph]
          - {show: points, cue: Here are your, at: 1, for: 2}
          - {show: [line, pivot], cue: Start with a level line}
      - say: >-
          Each vertical gap between a point and the line is a residual. Square them all and add them
          up, and the line has a score, the sum of squared errors. Lower is better.
        do:
          - {show: residuals, for: 2}
          - {show: [errors, tracker], cue: add them up}
      - say: >-
          Tilt the line one way, then the other, and the score traces a parabola. Least squares takes
          the slope at the very bottom.
        do:
          - {set: {m: 'beta[1] + 0.6 * steepest'}}
          - {set: {m: 'beta[1] - 0.6 * steepest'}, cue: the score traces, at: -0.5, for: 2.5}
          - {show: curve, cue: parabola}
          - {set: {m: 'beta[1]'}, cue: at the very bottom}
          - {show: minimum, cue: at the very bottom}
      - say: >-
          To three digits, that slope is ${slope:,.9g}. It is the change in the predicted ${y_name} for one more unit
          of ${x_name}. The typical miss, the root of the mean squared residual, is ${miss:,.9g}.
        do:
          - hide: errors
          - show: numbers
          - {indicate: line, cue: It is the change}
          - {show: numbers, cue: The typical miss}
          - {indicate: residuals, cue: the root of the mean}
      - say: >-
          No point is missed by more than this one. Now look along the line for yourself. If you see a
          curve, a fan or a lone stray, then these two numbers are not the whole story.
        do:
          - show: worst
          - {indicate: points, cue: look along, for: 2}
          - {indicate: numbers, cue: these two numbers}

  - title: The Fit Is a Shadow
    scene: Projection
    with: *data
    objects:
      title: {heading: 'The same fit, as a shadow'}
      trial: {label: ''}
      plane: {label: ''}
      score: {math: '"score" = ${distance^2 if distance^2 > 1e-20 * tss else 0:.3g}', place: bottom}
      split: {math: y = hat(y) + e, place: bottom}
    beats:
      - say: >-
          Now treat each whole column as one arrow, with ${n} coordinates. A column of ones, $c_0$,
          and the predictor, $c_1$, span a plane. Every line we might fit is one point of that plane.
        do:
          - show: [title, column_0, column_1]
          - {show: plane, cue: span a plane}
          - {turn: space, to: {floor: floor, azimuth: side_azimuth, elevation: 30}, cue: Every line}
      - say: >-
          The response is a third arrow. The labels show any scaling or shift that was needed to fit the
          board. Three arrows need three dimensions at most, so the angles between them are true. The best fit is the nearest point of the plane, the shadow of $y$.
        do:
          - show: response
          - {indicate: [column_0, column_1], cue: The labels}
          - {show: fit, cue: The best fit}
      - say: >-
          Choose another intercept and slope, and you stand somewhere else on the plane. The squared
          distance from there to $y$ is that line's score. Walk towards the shadow, and the score falls.
        do:
          - show: [trial, reach]
          - {set: {b: 'near[1]'}, cue: somewhere else, for: 3}
          - {set: {b: beta}, cue: Walk towards, for: 3}
          - {show: score, cue: The squared}
      - say: >-
          Whatever the shadow misses is the residual, $e$. Its dot product with each column is zero,
          so no other line could make it shorter.
        do:
          - hide: [trial, reach, score]
          - {show: [residual, split], at: 0.5}
          - {show: right_angle, cue: dot product}
          - {turn: space, by: 20, cue: so no other}

  - title: How Much Is Explained
    scene: RSquared
    with: *data
    objects:
      title: {heading: 'How much does the line explain?'}
      shares:
        derivation:
          - '"total" &= ${tss:.3g}'
          - '"explained" &= ${explained:.3g}'
          - '"left over" &= ${left_over:.3g}'
          - R^2 = cos^2 theta &= ${r2:.3f}
    beats:
      - say: >-
          Subtract the mean from the data and from the fit. The square on the blue arrow is the total
          variation in ${y_name}.
        do:
          - show: [title, total, explained]
          - {show: [total_square, shares], cue: The square on}
      - say: >-
          Pythagoras divides it in two: what the line explains, in green, and what is left over, in red.
        do:
          - show: [residual, right_angle]
          - {show: [explained_square, shares], cue: what the line}
          - {show: [residual_square, shares], cue: what is left}
      - say: >-
          The explained share is $R^2$. For your data it is ${r2:.1%}, to one decimal place. It is also
          the squared cosine of the angle between the data and the model, about ${theta:.1f} degrees.
        do:
          - show: shares
          - {show: angle, cue: squared cosine}

  - title: Which Point Pulls Hardest
    scene: Leverage
    with: *data
    vars: {drag: (max(y) - min(y)) / 2}
    objects:
      title: {heading: 'Which point pulls hardest?'}
      share: {math: '"leverage" = ${leverage[chosen]:.3g}', place: bottom}
    beats:
      - say: >-
          Finally, each point has a leverage. It depends only on ${x_name}, and grows with the distance
          from its mean. No point has more than this one.
        do:
          - show: [title, dots, fit_line, profile]
          - {show: [stems, heads], cue: has a leverage}
          - {show: [parabola, mean_line], cue: grows with}
          - {show: [handle, marker, share], cue: No point has}
      - say: >-
          Drag it, and the line at that spot follows, by about ${100 * leverage[chosen]:.3g}% of the distance.
          The leverages always add up to ${sum(leverage):.0f}, so on average each is about ${mean(leverage):.2g}.
          Before you trust the slope, check the points that have the most.
        do:
          - show: old_line
          - {set: {pull: drag}, for: 3}
          - {set: {pull: -drag}, cue: The leverages always, for: 4}
          - {set: {pull: 0}, cue: Before you trust}
        pause: 1.2
