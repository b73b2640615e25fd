# A short lecture on any two columns of a CSV file. Change the `with` of the first chapter; the
# others repeat it. Every picture and number follows, and the words hold for any data in which
# both columns vary.
title: A Line Through Your Data
colors: {y: blue, y_c: blue, hat(y): green, hat(y)_c: green, e: red, c_0: orange, c_1: purple, theta: yellow}

# The format .3g keeps three digits at any size. These values turn rounding error into a plain 0.
vars:
  miss: sqrt(rss / n) if rss > 1e-20 * tss else 0
  slope: beta[1] if ess > 1e-20 * tss else 0

chapters:
  - title: The Best Line
    scene: Residuals
    with: &data {csv: seedlings.csv, x: light, y: height}
    objects:
      title: {heading: Which line fits best?}
      numbers:
        derivation:
          - '"slope" &= ${slope:.3g}'
          - '"typical miss" &= ${miss:.3g}'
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
          up, and the line has a score. Lower is better.
        do:
          - {show: residuals, for: 2}
          - {show: [errors, tracker], cue: add them up}
      - say: >-
          Tilt the line one way, then the other, and the score traces a parabola. Least squares takes
          the slope at the very bottom.
        do:
          - {set: {m: 'beta[1] + 0.8 * steepest'}}
          - {set: {m: 'beta[1] - 0.8 * steepest'}, cue: the score traces, at: -0.5, for: 2.5}
          - {show: curve, cue: parabola}
          - {set: {m: 'beta[1]'}, cue: at the very bottom}
          - {show: minimum, cue: at the very bottom}
      - say: >-
          That slope is ${slope:.3g}. It is the change in the predicted ${y_name} for one more unit
          of ${x_name}. The typical miss, the root of the mean squared residual, is ${miss:.3g}.
        do:
          - hide: errors
          - show: numbers
          - {indicate: line, cue: It is the change}
          - {show: numbers, cue: The typical miss}
          - {indicate: residuals, cue: the root of the mean}

  - title: The Fit Is a Shadow
    scene: Projection
    with: *data
    objects:
      title: {heading: 'The same fit, as a shadow'}
      split: {math: y = hat(y) + e, place: bottom}
    beats:
      - say: >-
          Now treat each whole column as one arrow, with ${n} coordinates. A column of ones and the
          predictor span a plane. Every straight line you could draw is one point of that plane.
        do:
          - show: [title, column_0, column_1]
          - {show: plane, cue: span a plane}
          - {turn: space, to: {floor: floor, azimuth: side_azimuth, elevation: 20}, cue: Every straight}
      - say: >-
          The response is a third arrow. Three arrows need three dimensions at most, so the angles
          here are the true ones. The best fit is the nearest point of the plane, the shadow of $y$.
        do:
          - show: response
          - {show: fit, cue: The best fit}
      - say: >-
          Whatever the shadow misses is the residual, $e$. Its dot product with each column is zero,
          so no other line could make it shorter.
        do:
          - show: [residual, split]
          - {show: right_angle, cue: dot product}
          - {turn: space, by: 20, cue: so no other}

  - title: How Much Is Explained
    scene: RSquared
    with: *data
    objects:
      title: {heading: How much does the line explain?}
      shares:
        derivation:
          - '"total" &= ${tss:.3g}'
          - '"explained" &= ${n * var(x) * slope^2:.3g}'
          - '"left over" &= ${n * miss^2:.3g}'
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
          the squared cosine of the angle between the data and the model, about ${theta:.0f}°.
        do:
          - show: shares
          - {show: angle, cue: squared cosine}

  - title: Which Point Pulls Hardest
    scene: Leverage
    with: *data
    vars: {drag: (max(y) - min(y)) / 2}
    objects:
      title: {heading: Which point pulls hardest?}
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
          Drag it, and the line at that spot follows, by about ${leverage[chosen]:.1%} of the distance.
          The leverages always add up to ${sum(leverage):.0f}, so the average is ${mean(leverage):.2g}.
          Before you trust the slope, check the points that have the most.
        do:
          - show: old_line
          - {set: {pull: drag}, for: 3}
          - {set: {pull: -drag}, cue: The leverages always, for: 4}
          - {set: {pull: 0}, cue: Before you trust}
        pause: 1.2
