# Colours: y is blue, fitted values green, residuals red, the first column orange, the second
# purple, and whatever is being varied yellow. Every number comes from the data under `with`.
title: The Hat Matrix
colors:
  y: blue
  hat(y): green
  P: green
  e: red
  M: red
  u: orange
  bold(1): orange
  x: purple
  macron(x): purple
  b: yellow
  z: yellow
  theta: yellow
  macron(y): grey
  '"TSS"': blue
  '"ESS"': green
  '"RSS"': red
  '"point moves"': yellow
  '"line moves"': green
pause: 0.6

chapters:
  - title: A Shadow on a Line
    scene: LineProjection
    with: {u: [1, 1], y: [2, 3]}
    vars: {quiz_u: [1, 0], quiz_y: [3, 4]}
    objects:
      title: {heading: Fitting a model is casting a shadow}
      question: {heading: 'Which point of the line is nearest?'}
      named: {heading: The shadow and the residual}
      exercise: {heading: 'Your turn: project onto an axis'}
      graph: {axes: {x: [-0.5, 4.5, 1], y: [-0.5, 4.5, 1], equal: true}}
      trial: {label: $b u$}
      y_hat_arrow: {label: $hat(y)$, side: below}
      e_arrow: {side: right}
      given: {math: 'y = ${y} wide u = ${u}'}
      meter: {math: 'b = ${b:.2f} wide "distance" = ${distance:.2f}'}
      solve:
        derivation:
          - u^T (y - b u) &= 0
          - b &= (u^T y) / (u^T u) = ${dot(u, y)} / ${dot(u, u)} = ${beta:.1f}
      result:
        derivation:
          - hat(y) = (u^T y) / (u^T u) u &= ${y_hat:.1f}
          - e = y - hat(y) &= ${e:.1f}
          - u^T e &= ${dot(u, e)}
      task: {panel: 'Find the shadow $hat(y)$ and the residual $e$.', title: Exercise, color: yellow}
      answer: {derivation: ['hat(y) &= ${y_hat}', 'e &= ${e}']}
    beats:
      - say: >-
          Here is an arrow, and here is its shadow on a line. Move the arrow, and the shadow keeps
          up. That is all a regression does. Today we build the matrix that casts the shadow, and
          see how much of statistics falls out of it.
        do:
          - show: [title, graph, y_arrow]
          - {show: [span, y_hat_arrow, e_arrow], cue: its shadow}
          - {set: {y: [0.5, 3.5]}, cue: Move the arrow}
          - {set: {y: [2.5, 4.2]}, cue: That is all, for: 3}
          - {set: {y: [2, 3]}, cue: casts the shadow, for: 3}
      - say: >-
          Begin with one direction, $u$. Its multiples fill a line, and they are the only
          predictions we allow. The data, $y$, lie off that line. Which multiple comes nearest?
        do:
          - {hide: [y_hat_arrow, e_arrow]}
          - {show: [question, given]}
          - {show: u_arrow, cue: one direction}
          - {indicate: span, cue: fill a line}
          - {indicate: y_arrow, cue: The data}
          - {set: {b: 1.5}, for: 0}
      - say: >-
          Try $b$ times $u$, and draw the circle round $y$ that passes through it. While the line
          cuts into the circle, there are nearer points to be had. So slide on, until the line only
          just touches.
        do:
          - show: [trial, gap, meter]
          - {show: reach, cue: draw the circle}
          - {set: {b: 3.7}, cue: While the line, for: 4}
          - {set: {b: beta}, cue: slide on, for: 3}
      - say: >-
          A tangent meets its radius at a right angle. So at the best point, the miss has a dot
          product of zero with $u$. Solve that for $b$, and here we get ${beta}. If you have ever
          forced a trend line through the origin, you have used this ratio.
        do:
          - {show: right_angle, cue: right angle}
          - {show: solve, cue: dot product}
          - {show: solve, cue: Solve that}
          - {indicate: solve, part: (u^T y) / (u^T u), cue: you have used, for: 2}
      - say: >-
          That multiple of $u$ is the projection, called $hat(y)$. What remains is the residual,
          $e$. Its two entries cancel, so it is indeed perpendicular to $u$.
        do:
          - hide: [trial, gap, reach, meter, solve]
          - {show: [named, y_hat_arrow, result], at: 0.5}
          - {show: [e_arrow, result], cue: What remains}
          - {show: result, cue: two entries}
          - {indicate: right_angle, cue: perpendicular}
      - say: >-
          Your turn. Swing the line down to the horizontal axis, and move $y$ to ${y}. Where is the
          shadow, and what is left over?
        do:
          - hide: [y_hat_arrow, e_arrow, right_angle, result, given]
          - {show: [exercise, task], at: 0.5}
          - {set: {u: quiz_u}, cue: Swing}
          - {set: {y: quiz_y}, cue: move, for: 1.5}
          - {show: given, cue: Where is}
        pause: 5
      - say: >-
          The shadow keeps the first coordinate, ${y_hat[0]}, and the residual takes the second,
          ${e[1]}. Projecting splits an arrow into a part along the line, and a part across it.
        do:
          - show: [y_hat_arrow, answer]
          - {show: [e_arrow, answer], cue: the residual}
          - {show: right_angle, cue: Projecting}
          - {indicate: y_hat_arrow, cue: along}
          - {indicate: e_arrow, cue: across}

  - title: The Mean Is a Shadow
    scene: Centring
    with: {y: [1, 2, 6]}
    vars: {axes_shown: 1, level: 1.6}
    objects:
      title: {heading: 'Three numbers, one arrow'}
      centring: {heading: 'One matrix averages, the other centres'}
      pythagoras: {heading: Pythagoras for data}
      chart: {axes: {names: [$y_1$, $y_2$, $y_3$], y: [0, 8, 1]}}
      room:
        space: {x: [0, 5], y: [0, 5], z: [0, 6], titles: [$y_1$, $y_2$, $y_3$], view: {azimuth: 42, elevation: 14}}
        opacity: axes_shown
      ones_arrow: {label: $bold(1)$}
      y_hat_arrow: {label: $hat(y)$}
      e_arrow: {label: $e$, side: right}
      y_square: {label: '$norm(y)^2 = ${dot(y, y):.0f}$'}
      y_hat_square: {label: '$norm(hat(y))^2 = ${dot(y_hat, y_hat):.0f}$'}
      e_square: {label: '$norm(e)^2 = ${dot(e, e):.0f}$'}
      formula: {math: 'hat(y) = (bold(1)^T y) / (bold(1)^T bold(1)) bold(1) = (bold(1) thin bold(1)^T) / (bold(1)^T bold(1)) y'}
      matrix: {math: 'P = (bold(1) thin bold(1)^T) / (bold(1)^T bold(1)) = 1 / ${len(y)} ${len(y) * P:.0f}'}
      split:
        derivation:
          - y &= ${y:.1f}
          - hat(y) = P y &= ${y_hat:.1f}
          - e = M y &= ${e:.1f}
      areas:
        size: 1.15
        derivation:
          - norm(y)^2 &= norm(P y)^2 + norm(M y)^2
          - ${dot(y, y):.0f} &= ${dot(y_hat, y_hat):.0f} + ${dot(e, e):.0f}
    beats:
      - say: >-
          Now for some data: three measurements, ${y[0]}, ${y[1]} and ${y[2]}. Give each one an axis
          of its own, and the whole data set becomes a single arrow.
        do:
          - show: [title, chart]
          - {show: dots, cue: three measurements}
          - {show: room, cue: Give each}
          - {show: coordinates, cue: an axis, at: 0.5, for: 2}
          - {show: y_arrow, cue: single arrow}
      - say: >-
          The simplest model predicts one common level for all three. On the left, that is a flat
          line. On the right, it is a point on the diagonal, a multiple of the vector of ones.
        do:
          - hide: coordinates
          - {show: level_line, cue: common level}
          - {show: deviations, cue: flat line}
          - {show: [diagonal, trial, gap], cue: On the right}
          - {show: ones_arrow, cue: vector of ones}
      - say: >-
          Raise the level, and the point climbs the diagonal. The right angle comes at ${level},
          which is the mean. Taking an average was a projection all along.
        do:
          - {set: {level: 4.4}, for: 2.5}
          - {set: {level: mean(y)}, cue: The right angle, at: -0.2, for: 1.8}
          - {show: right_angle, cue: which is the mean}
          - {become: level_line, to: {color: green}, cue: which is the mean}
          - {hide: [trial, gap], cue: Taking}
          - {show: [y_hat_arrow, e_arrow], cue: Taking}
      - say: >-
          Put the ones into our formula, and everything in front of $y$ collects into a matrix, $P$.
          Each of its rows takes an average. A second matrix, $M$, keeps what $P$ leaves behind: the
          deviations from the mean.
        do:
          - hide: chart
          - {show: [centring, formula], at: 0.5}
          - {indicate: formula, part: (bold(1) thin bold(1)^T) / (bold(1)^T bold(1)), cue: everything, for: 2}
          - {show: matrix, cue: collects}
          - {show: split, rows: 2, cue: Each of its rows}
          - {show: split, cue: second matrix}
          - {indicate: e_arrow, cue: deviations}
      - say: >-
          Add the same amount to every measurement. The shadow slides along the diagonal, but the
          red arrow is only carried along, unchanged. That is why $M$ is called the centring matrix.
        do:
          - {set: {y: y + 1}, cue: same amount, for: 3}
          - {indicate: split, part: row 3, cue: unchanged}
          - {set: {y: y - 1}, cue: That is why, for: 2.5}
      - say: >-
          Turn the triangle to face us, and put a square on each side. The data have squared length
          ${dot(y, y)}. The mean accounts for ${dot(y_hat, y_hat)}, and the deviations for the other
          ${dot(e, e)}. Every sum of squares in this lecture will split in just this way.
        do:
          - hide: [formula, matrix, split, diagonal, ones_arrow]
          - show: pythagoras
          - {set: {axes_shown: 0}, for: 1}
          - {turn: room, to: {floor: [y_hat, e], azimuth: 0, elevation: 90}, for: 2}
          - {become: y_arrow, to: {label: ''}}
          - {become: y_hat_arrow, to: {label: ''}}
          - {become: e_arrow, to: {label: ''}}
          - {show: [y_square, y_hat_square, e_square], cue: put a square, at: 0.6}
          - {show: areas, cue: The data}
          - {indicate: y_hat_square, cue: The mean}
          - {show: areas, cue: the deviations}
          - {box: areas, part: row 1, cue: Every sum}
        pause: 1.2

  - title: Two Matrices
    scene: HatMatrix
    with: &three {x: [-1, 0, 1], y: [1, -1, 3]}
    vars:
      slant: 0
      P: hat(X) - slant * outer(ones(3), e)  # a projection onto the plane at every slant
    objects:
      title: {heading: From a line to a plane}
      named: {heading: The hat matrix}
      flatten: {heading: $P$ flattens the whole of space}
      twice: {heading: The shadow of a shadow is itself}
      symmetric: {heading: $P$ is its own mirror image}
      upright: {heading: Symmetry means straight down}
      other_half: {heading: $M$ keeps what $P$ throws away}
      exercise: {heading: 'Your turn: one after the other'}
      room: &room
        space: {view: {floor: [ones(3), x], azimuth: -14, elevation: 27}}
        opacity: 0
      ones_arrow: {label: $bold(1)$}
      y_hat_arrow: {label: $hat(y)$, side: right}
      space_name: {point: 'X @ [0, -1]', in: room, size: 0, color: grey, label: column space}
      shadow: {vector: P @ y, in: room, color: green}
      ray: {line: {from: P @ y, to: y}, in: room, color: red, dashed: true, size: 0.7}
      origin: {point: [0, 0, 0], in: room, color: green, label: origin}
      design: {math: 'X = mat(bold(1), x) = ${X}'}
      solve:
        derivation:
          - X^T (y - X hat(beta)) = 0
          - hat(beta) = (X^T X)^(-1) X^T y
          - hat(y) = underbrace(X (X^T X)^(-1) X^T, P) y
      p_rules:
        derivation:
          - P X &= X
          - P^2 &= X underbrace((X^T X)^(-1) X^T X, I) (X^T X)^(-1) X^T = P
      entries: {math: 'P = ${P:.2f}'}
      transpose:
        derivation:
          - P^T &= (X (X^T X)^(-1) X^T)^T
          - '&= X ((X^T X)^(-1))^T X^T'
          - '&= X (X^T X)^(-1) X^T = P'
      m_rules:
        derivation:
          - M &= I - P
          - M y &= y - hat(y) = e
          - M^T &= I - P^T = M
          - M^2 &= I - 2 P + P^2 = M
          - M X &= X - P X = 0
      task: {panel: 'Apply $M$, then $P$. Where do the points end up?', title: Exercise, color: yellow}
      answer: {math: P M = P - P^2 = 0}
    beats:
      - say: >-
          A real regression has several columns. Take two, the ones and a predictor, $x$, side by
          side in a matrix. Their combinations fill a plane, the column space, and $y$ hangs above it.
        do:
          - show: [title, plane]
          - {show: ones_arrow, cue: the ones}
          - {show: x_arrow, cue: predictor}
          - {show: design, cue: side by side}
          - {indicate: plane, cue: fill a plane}
          - {show: space_name, cue: column space}
          - {show: y_arrow, cue: hangs}
      - say: >-
          Drop a perpendicular. The residual must be at right angles to both columns at once. As long
          as no column is redundant, that fixes the coefficients. Multiply by $X$ to get the shadow.
        do:
          - show: e_arrow
          - {show: [ones_leg, ones_angle, x_leg, x_angle], cue: right angles}
          - {show: solve, cue: both columns}
          - {show: solve, cue: fixes}
          - {hide: [ones_angle, x_angle], cue: Multiply}
          - {show: [solve, y_hat_arrow, right_angle], cue: Multiply}
      - say: >-
          Look at the block in front of $y$. It is built from the predictors alone. It puts the hat
          on whatever $y$ we hand it, and so it is called the hat matrix.
        do:
          - hide: [ones_leg, x_leg]
          - {indicate: solve, part: X (X^T X)^(-1) X^T, for: 3}
          - {set: {y: 'y + [-1.2, 0.1, -0.4]'}, cue: puts the hat}
          - {set: {y: 'y - [-1.2, 0.1, -0.4]'}, cue: and so it is}
          - {show: named, cue: called}
      - say: >-
          So let's hand it a whole swarm of data sets. Apply $P$, and every one of them drops straight
          onto the plane.
        do:
          - hide: [y_arrow, y_hat_arrow, e_arrow, right_angle, space_name, design, solve]
          - {become: ones_arrow, to: {label: ''}}
          - {become: x_arrow, to: {label: ''}}
          - show: flatten
          - {turn: room, to: {elevation: 14}, at: 0.5}
          - {show: swarm, cue: swarm, for: 1.5}
          - {show: trails, cue: every one, for: 0}
          - {set: {cloud: cloud @ P}, cue: every one, for: 2.5}
          - {become: swarm, to: {color: green}, cue: every one, for: 2.5}
      - say: >-
          Apply it again, and nothing moves. Whatever lies in the plane is its own shadow, the columns
          included. In the algebra, an inverse meets its matrix and cancels. So $P^2 = P$, and we say
          that $P$ is idempotent.
        do:
          - hide: trails
          - show: twice
          - {indicate: swarm, cue: nothing moves}
          - {turn: room, to: {elevation: 27}, cue: Whatever, for: 3}
          - {show: p_rules, cue: the columns}
          - {indicate: [ones_arrow, x_arrow], cue: the columns}
          - {show: p_rules, cue: In the algebra}
          - {indicate: p_rules, part: row 2, cue: So, for: 2}
      - say: >-
          Here are the entries of $P$, drawn as tiles, with the negative ones in grey. Swap them across
          the diagonal, and you get the same picture. In the algebra, transposing reverses the three
          factors, and the middle one is symmetric already.
        do:
          - clear: all
          - show: [symmetric, tiles, negative_tiles, entries]
          - {indicate: negative_tiles, cue: negative}
          - {show: mirror, cue: Swap, at: -0.5}
          - {set: {flip: 1}, cue: across, for: 3}
          - {show: transpose, cue: In the algebra}
          - {show: transpose, cue: reverses}
          - {show: transpose, cue: middle one}
        pause: 1.2
      - say: >-
          That symmetry is the right angle in disguise. Let the light come in at a slant, and there is
          still a shadow, but the tiles no longer match. They match only when it falls straight down.
        do:
          - hide: [entries, transpose]
          - {set: {flip: 0}, for: 0}
          - {show: [upright, plane, y_arrow, shadow, ray, right_angle], at: 0.5}
          - {hide: right_angle, cue: Let the light}
          - {set: {slant: 0.16}, cue: come in, for: 2.5}
          - {indicate: tiles, part: 2, cue: no longer, for: 1.5}
          - {indicate: tiles, part: 3, cue: no longer, for: 1.5}
          - {set: {slant: 0}, cue: only when, for: 1.5}
          - {show: right_angle, cue: only when, at: 1.5}
      - say: >-
          Now bring back the swarm, and apply $M$, the identity minus $P$. It turns data into residuals.
          Everything along the plane is removed, and the points close in on one perpendicular line.
        do:
          - clear: all
          - {set: {cloud: ball}, at: 0.5, for: 0}
          - {become: swarm, to: {color: blue}, at: 0.5, for: 0}
          - {show: [other_half, plane, ones_arrow, x_arrow, swarm], at: 0.6}
          - {show: m_rules, cue: identity}
          - {show: m_rules, cue: It turns}
          - {set: {cloud: cloud @ M}, cue: Everything, for: 3.5}
          - {become: swarm, to: {color: red}, cue: Everything, for: 3.5}
          - {show: normal, cue: perpendicular}
      - say: >-
          So $M$ is a projection too, symmetric and idempotent. And the columns of $X$ have no height
          above the plane, so $M$ shrinks them to nothing.
        do:
          - {show: m_rules, cue: symmetric}
          - {show: m_rules, cue: idempotent}
          - {indicate: [ones_arrow, x_arrow], cue: the columns}
          - {become: ones_arrow, to: {vector: M @ ones(3)}, cue: shrinks, for: 2}
          - {become: x_arrow, to: {vector: M @ x}, cue: shrinks, for: 2}
          - {show: m_rules, cue: shrinks}
      - say: Your turn. These points have been through $M$. Where will they go if we now apply $P$?
        do:
          - hide: [m_rules, ones_arrow, x_arrow]
          - show: [exercise, task]
          - {indicate: swarm, cue: These points}
        pause: 4
      - say: All the way to the origin. A residual has nothing left in it for the model to fit.
        do:
          - {set: {cloud: cloud @ P}, for: 2.5}
          - {become: swarm, to: {color: green}, for: 2.5}
          - {show: answer, cue: A residual}
          - {show: origin, at: 2.3}
        pause: 1.2

  - title: Why Least Squares Is Least
    scene: HatMatrix
    with: *three
    vars: {miss: y - X @ b, detour: X @ (beta - b), rival: [-0.4, -0.6], second_rival: [-0.5, 1.3]}
    objects:
      title: {heading: 'Could other coefficients do better?'}
      room: *room
      plane: {plane: {span: [ones(3), x], over: [[-0.7, 1.5], [-1.2, 1.5]]}, in: room, color: grey}
      trial: {label: $X b$}
      gap: {label: $y - X b$}
      slide: {label: $X (hat(beta) - b)$}
      e_arrow: {line: {from: y_hat, to: y}, in: room, color: red, label: $e$, side: right}
      ones_leg: {color: grey}
      foot: {point: y_hat, in: room, color: green, label: $hat(y)$, side: right}
      tip: {point: y, in: room, color: blue, label: $y$}
      proof:
        derivation:
          - y - X b &= e + X (hat(beta) - b)
          - norm(y - X b)^2 &= norm(e)^2 + norm(X (hat(beta) - b))^2
          - ${dot(miss, miss):.2f} &= ${rss:.2f} + ${dot(detour, detour):.2f}
    beats:
      - say: >-
          We found the fit with a right angle. But does it really have the least squared error? Let a
          rival choose any other coefficients, $b$. Their prediction is some other point of the plane.
        do:
          - show: [title, plane, tip, foot, e_arrow]
          - {show: trial, cue: Let a rival}
          - {set: {b: rival}, cue: Let a rival, for: 3}
          - {show: gap, cue: Their prediction}
      - say: >-
          To get from there to $y$, walk across the plane to our fit, and then climb the residual.
          Those two legs are perpendicular. So the rival's squared error is ours, plus the square of
          the walk.
        do:
          - {show: [slide, proof], cue: walk across}
          - {indicate: e_arrow, cue: climb}
          - {show: trial_angle, cue: two legs}
          - {show: proof, cue: So the}
          - {show: proof, cue: plus the square}
      - say: >-
          Wherever the rival goes, our ${rss} stays in the bill, and the extra is never negative. It
          vanishes only when they give up, and choose our coefficients. That is why the right angle
          always wins.
        do:
          - {become: gap, to: {label: ''}}
          - {become: slide, to: {label: ''}}
          - {set: {b: second_rival}, for: 4}
          - {emphasize: proof, part: '${rss}', cue: stays, color: red}
          - {set: {b: beta}, cue: It vanishes, for: 3.5}
          - {become: trial, to: {label: ''}, cue: It vanishes}
          - {hide: [trial, gap, slide, trial_angle], cue: That is why}
          - {show: [ones_leg, ones_angle], cue: That is why}
        pause: 1.2

  - title: Degrees of Freedom
    scene: HatMatrix
    with: *three
    vars:
      centre: eye(3) - hat(ones(3))
      quiz_n: 50
      quiz_k: 4
      seats: columns(range(quiz_n) % 10, -(range(quiz_n) // 10))
    objects:
      title: {heading: 'How much room do the residuals have?'}
      traces: {heading: The trace counts dimensions}
      exercise: {heading: 'Your turn: count the freedom'}
      room: *room
      ones_arrow: {label: $bold(1)$}
      wall:
        plane: {span: [unit(x), unit(e)], over: [[-2.4, 2.4], [-2.4, 2.4]]}
        in: room
        color: red
      upright: {angle: {from: ones(3), to: e}, in: room}
      count:
        table:
          - [fitted, freedom]
          - [nothing, '${n}']
          - [mean, '${trace(centre)}']
          - [mean and slope, '${trace(M)}']
          - [$k$ columns, $n - k$]
      ledger: {axes: {names: [first, second, third], y: [0, 1.1, 0.5], titles: [diagonal entry, '']}}
      p_name: {point: '[2, P[1, 1] / 2]', in: ledger, size: 0, label: $italic("P")$}
      m_name: {point: '[2, 1 - M[1, 1] / 2]', in: ledger, size: 0, label: $italic("M")$}
      sums:
        derivation:
          - tr(P) &= ${P[0, 0]:frac} + ${P[1, 1]:frac} + ${P[2, 2]:frac} = ${trace(P)}
          - tr(M) &= ${M[0, 0]:frac} + ${M[1, 1]:frac} + ${M[2, 2]:frac} = ${trace(M)}
      live_sums:
        derivation:
          - x &= ${x:.1f}
          - tr(P) &= ${P[0, 0]:.2f} + ${P[1, 1]:.2f} + ${P[2, 2]:.2f} = ${trace(P):.0f}
          - tr(M) &= ${M[0, 0]:.2f} + ${M[1, 1]:.2f} + ${M[2, 2]:.2f} = ${trace(M):.0f}
      cycle:
        derivation:
          - tr(P) &= tr(X (X^T X)^(-1) X^T)
          - '&= tr((X^T X)^(-1) X^T X)'
          - '&= tr(I_k) = k'
          - tr(M) &= tr(I_n) - tr(P) = n - k
      noise: {math: 'EE[e^T e] = sigma^2 (n - k)'}
      counters: {figure: {x: [-0.5, 9.5], y: [-4.5, 1.2]}}
      tally: {points: seats, in: counters, color: blue, radius: 0.24}
      used: {points: 'seats[:quiz_k]', in: counters, color: green, radius: 0.24}
      free: {points: 'seats[quiz_k:]', in: counters, color: red, radius: 0.24}
      spent: {brace: {from: '[quiz_k - 0.7, 0.3]', to: [-0.3, 0.3]}, in: counters, color: green, label: '$tr(P) = ${quiz_k}$'}
      task:
        panel: With ${quiz_n} observations, an intercept and ${quiz_k - 1} predictors, what is $tr(M)$?
        title: Exercise
        color: yellow
      answer: {math: 'tr(M) = ${quiz_n} - ${quiz_k} = ${quiz_n - quiz_k}'}
    beats:
      - say: >-
          With ${n} observations, the data are free to move in ${n} directions. Fit a mean, and the
          residuals are pressed into a wall, at right angles to the ones. Only ${trace(centre)}
          directions are left.
        do:
          - show: [title, swarm]
          - {show: count, rows: 2}
          - {turn: room, to: {azimuth: 32, elevation: 18}, for: 5}
          - {show: ones_arrow, cue: Fit a mean}
          - {set: {cloud: cloud @ centre}, cue: pressed, for: 2.5}
          - {become: swarm, to: {color: red}, cue: pressed, for: 2.5}
          - {show: wall, cue: wall}
          - {show: upright, cue: right angles}
          - {show: count, cue: Only}
      - say: >-
          Fit a slope as well, and they are squeezed onto a line. Each column uses up one direction.
          So with $n$ observations and $k$ columns, the residuals keep $n - k$. These are their
          degrees of freedom.
        do:
          - hide: upright
          - show: x_arrow
          - {set: {cloud: cloud @ M}, cue: squeezed, for: 2.5}
          - {show: [normal, count], cue: a line}
          - {hide: wall, cue: Each column}
          - {show: plane, cue: Each column}
          - {show: count, cue: the residuals keep}
          - {box: count, part: n - k, cue: These are}
      - say: >-
          The matrices keep this count on their diagonals. Stack each diagonal entry of $P$ under the
          matching one of $M$, and they make one. Add up a diagonal, and you have the trace.
        do:
          - clear: all
          - show: [traces, ledger, p_bars, p_name]
          - {show: [m_bars, m_name], cue: matching}
          - {show: sums, cue: Add up}
        pause: 1.5
      - say: >-
          Now change the predictor. The bars trade height with one another, but the green always totals
          ${trace(P)}, and the red, ${trace(M)}.
        do:
          - hide: sums
          - {show: live_sums, at: 0.4, for: 0.6}
          - {set: {x: [-1, 0.6, 1]}, at: 1, for: 2.5}
          - {set: {x: [-1, -0.6, 1]}, cue: but the green, for: 3}
      - say: >-
          Here is why. Inside a trace, the first factor may move to the back. There it completes a
          matrix that cancels the inverse, and leaves an identity of size $k$. And $M$ has the rest.
        do:
          - hide: live_sums
          - {show: cycle, at: 0.5}
          - {indicate: cycle, part: {quote: X, nth: 1}, cue: first factor}
          - {show: cycle, cue: to the back}
          - {indicate: cycle, part: {quote: X, nth: 8}, cue: There it}
          - {show: cycle, cue: an identity}
          - {show: cycle, cue: has the rest}
          - {indicate: m_bars, cue: has the rest}
      - say: >-
          If the errors are independent, with one variance, $sigma^2$, each free direction adds that much
          to the squared residuals, on average. That is why we divide their sum by $n - k$ to estimate it.
        do:
          - {show: noise, cue: each free}
          - {indicate: noise, part: n - k, cue: divide}
      - say: >-
          Your turn. With ${quiz_n} observations, an intercept and ${quiz_k - 1} predictors, what is
          the trace of $M$?
        do:
          - hide: [cycle, noise, ledger]
          - show: [exercise, task]
          - {show: tally, cue: observations}
        pause: 4
      - say: It is ${quiz_n - quiz_k}. The intercept is a column too, so it takes a direction of its own.
        do:
          - hide: tally
          - show: [answer, used, free]
          - {show: spent, cue: The intercept}
        pause: 1.2

  - title: Four Farms
    scene: Orthogonality
    with: &farms {x: [1, 2, 3, 4], y: [2, 3, 5, 6]}
    vars: {moment: x * miss, reach: 0.6}
    objects:
      title: {heading: 'Do visits from an adviser go with bigger harvests?'}
      balance: {heading: The residuals balance twice over}
      explained: {heading: 'How much does the line explain?'}
      scatter: {axes: {x: [0, 4.5, 1], y: [0, 6.6, 1], titles: [visits, tonnes per hectare]}}
      dots: {size: 0.75}
      totals: {axes: {names: [the ones, the visits], y: [-reach, reach, 0.5], titles: [dot product with, running total]}}
      ones_sum:
        math: bold(1)^T e = ${miss[0]:.1f} + ${miss[1]:.1f} + ${miss[2]:.1f} + ${miss[3]:.1f} = ${sum(miss):.1f}
        place: bottom
      x_sum:
        math: x^T e = ${moment[0]:.1f} + ${moment[1]:.1f} + ${moment[2]:.1f} + ${moment[3]:.1f} = ${sum(moment):.1f}
        place: bottom
      data:
        table:
          - [$x$, $y$, $hat(y)$, $e$]
          - ['${x[0]}', '${y[0]}', '${y_hat[0]:.1f}', '${e[0]:.1f}']
          - ['${x[1]}', '${y[1]}', '${y_hat[1]:.1f}', '${e[1]:.1f}']
          - ['${x[2]}', '${y[2]}', '${y_hat[2]:.1f}', '${e[2]:.1f}']
          - ['${x[3]}', '${y[3]}', '${y_hat[3]:.1f}', '${e[3]:.1f}']
      fit: {math: 'hat(y) = ${beta[0]} + ${beta[1]} x'}
      columns_fact: {math: X^T e = X^T M y = (M X)^T y = 0, place: bottom}
      fit_fact: {math: hat(y)^T e = hat(beta)^T X^T e = 0, place: bottom}
      shares:
        derivation:
          - '"squares" &= ${sse:.1f}'
          - '"TSS" &= ${tss}'
          - '"RSS" &= ${rss}'
          - R^2 &= 1 - "RSS" / "TSS" = ${r2}
    beats:
      - say: >-
          Time to put this to work. Four maize farms had from ${min(x)} to ${max(x)} visits from an
          adviser, and these are their yields. The fitted line starts at ${beta[0]}, and gains
          ${beta[1]} tonnes per hectare with each visit.
        do:
          - show: [title, scatter]
          - {show: dots, cue: Four maize farms, for: 2}
          - {show: [trial_line, fit], cue: The fitted line}
      - say: >-
          The residuals are these small gaps. As an arrow, they live in four dimensions, where we
          cannot look. But we can still test a right angle, with a dot product.
        do:
          - show: [misses, data]
          - {indicate: data, part: column 4, cue: As an arrow, for: 2}
          - {indicate: misses, cue: still test}
      - say: >-
          Against the ones, that is simply their sum. Lay them tip to tail, and we come back to zero.
          Against $x$, weight each by its visits first. The steps are longer, but again we end at zero.
        do:
          - hide: [fit, data]
          - show: [balance, totals, zero_line]
          - {show: [ones_walk, ones_links, ones_sum], cue: Lay them, for: 2}
          - {show: ones_end, cue: come back}
          - {show: [x_walk, x_links, x_sum], cue: weight each, for: 2.5}
          - {show: x_end, cue: again}
      - say: >-
          No other line manages both. Lift it a little, and neither walk gets home. Tilt it about its
          middle, and the first walk closes, but the second does not.
        do:
          - {set: {reach: 1.1}, for: 1.5}
          - {set: {b: 'beta + [0.1, 0]'}, cue: Lift it}
          - {become: trial_line, to: {color: yellow}, cue: Lift it}
          - {set: {b: 'beta + 0.2 * [mean(x), -1]'}, cue: Tilt it}
          - {indicate: x_end, cue: the second}
      - say: >-
          This is no luck of the numbers. It follows because $M$ wipes out every column. So with an
          intercept, the misses must cancel out. No straight-line trend along $x$ can survive in them, and no
          correlation with the fitted values either.
        do:
          - set: {b: beta}
          - {set: {reach: 0.6}, at: 2, for: 1.5}
          - {become: trial_line, to: {color: green}, for: 2}
          - {hide: [ones_sum, x_sum], cue: It follows}
          - {show: columns_fact, cue: It follows, at: 0.5}
          - {indicate: ones_walk, cue: cancel out}
          - {indicate: x_walk, cue: trend along}
          - {show: fit_fact, cue: correlation}
      - say: >-
          How good is the fit? Suppose we ignored the visits, and guessed the mean yield, ${mean(y)},
          for every farm. The squared misses would add up to ${tss}, the total sum of squares.
        do:
          - hide: [totals, columns_fact, fit_fact]
          - {show: [explained, squares, shares], at: 0.5}
          - {set: {b: '[mean(y), 0]'}, cue: ignored, for: 2.5}
          - {become: trial_line, to: {color: yellow}, cue: ignored}
          - {indicate: squares, cue: squared misses}
          - {show: shares, cue: the total}
      - say: >-
          Let the line tilt, and the squares melt away, until only ${rss} is left, the residual
          sum of squares. The share that has gone is $R^2$. Here it is ${r2:.0%}.
        do:
          - {set: {b: beta}, for: 3.5}
          - {become: trial_line, to: {color: green}, at: 2.5}
          - {show: shares, cue: is left}
          - {show: shares, cue: The share}
        pause: 1.2

  - title: R² Is an Angle
    scene: RSquared
    with: *farms
    objects:
      title: {heading: 'The same farms, as a right triangle'}
      graph: {axes: {x: [0, 4.5, 1], y: [0, 7, 1], titles: [visits, tonnes per hectare]}}
      triangle: {figure: {x: 'sides[0] / 2 + [-1.6, 1.6]', y: 'sides[1] / 2 + [-1.32, 1.32]'}}
      points: {size: 0.75}
      mean_line: {label: $macron(y)$, size: 0.6}
      total: {label: $y - macron(y)$}
      explained: {label: $hat(y) - macron(y)$}
      angle: {radius: 4.6}
      sums:
        place: bottom
        derivation:
          - '"TSS" &= "ESS" + "RSS"'
          - ${tss:.1f} &= ${sides[0]^2:.1f} + ${sides[1]^2:.1f}
      cosine:
        place: bottom
        derivation:
          - R^2 &= "ESS" slash "TSS" = cos^2 theta
          - '&= cos^2 ${theta:.0f} degree = ${share:.2f}'
    beats:
      - say: >-
          There is a triangle behind that number. Measure the yields from their mean, and you have the
          blue arrow. Do the same for the fitted values, and you have the green one. With the residual,
          they make a right angle, so the total sum of squares is the explained sum plus the residual sum.
        do:
          - show: [title, points, line, mean_line, triangle]
          - {show: deviations, cue: Measure}
          - {show: total, cue: blue arrow, at: -0.5}
          - {hide: deviations, cue: Do the same}
          - {show: gains, cue: fitted values}
          - {show: explained, cue: green one, at: -0.5}
          - {hide: gains, cue: With the residual, at: 0.5}
          - {show: [residual, residuals, right_angle], cue: With the residual}
          - {show: sums, cue: so the total}
      - say: >-
          That makes $R^2$ the squared cosine of this angle, about ${data_angle:.0f} degrees for our
          farms. Open the angle, and the points scatter, while $R^2$ falls to ${share:.2f}.
        do:
          - show: [angle, cosine]
          - {become: angle, to: {radius: 2}, cue: Open the angle, for: 4}
          - {set: {theta: 55}, cue: Open the angle, for: 4}
        pause: 1.2

  - title: Leverage
    scene: Leverage
    with: *farms
    vars: {chosen: 3, drag: 3, P: hat(X), widest: 5, far: 12}
    objects:
      title: {heading: 'Drag a point, and the line follows'}
      diagonal: {heading: Leverage is the diagonal of $P$}
      exercise: {heading: 'Your turn: what if the last farm had far more visits?'}
      scatter: {axes: {x: [0, widest], y: [0, 10, 2], titles: [visits, tonnes per hectare]}}
      profile: {axes: {x: [0, widest], y: [0, 1.1, 0.2], titles: [visits, leverage]}}
      mean_line: {label: $macron(x)$}
      route: {vector: {from: '[x[3] + 0.5, y[3]]', to: '[far, y[3]]'}, in: scatter, dashed: true, size: 0.7}
      moves:
        derivation:
          - '"point moves" &= ${pull:+.1f}'
          - '"line moves" &= ${follow:+.1f}'
      ratio: {math: '"leverage" = "line moves" / "point moves" = ${leverage[chosen]:.1f}'}
      matrix:
        math: >-
          P = mat(
          ${P[0, 0]}, ${P[0, 1]}, ${P[0, 2]}, ${P[0, 3]};
          ${P[1, 0]}, ${P[1, 1]}, ${P[1, 2]}, ${P[1, 3]};
          ${P[2, 0]}, ${P[2, 1]}, ${P[2, 2]}, ${P[2, 3]};
          ${P[3, 0]}, ${P[3, 1]}, ${P[3, 2]}, ${P[3, 3]})
      formula:
        math: '"leverage" h_(i i) = P_(i i) = 1 / n + (x_i - macron(x))^2 / (sum_j (x_j - macron(x))^2)'
        place: bottom
      total:
        math: tr(P) = ${leverage[0]:.2f} + ${leverage[1]:.2f} + ${leverage[2]:.2f} + ${leverage[3]:.2f} = ${sum(leverage):.0f}
        place: bottom
    beats:
      - say: >-
          Not every farm has the same say in this line. Take hold of the last one, and raise its yield
          by ${drag} tonnes. The line chases it, and at that farm it rises by ${follow}.
        do:
          - show: [title, dots, fit_line]
          - {show: [handle, old_line, moves], cue: Take hold}
          - {show: [home, pull_brace, follow_brace], cue: raise}
          - {set: {pull: drag}, cue: raise, for: 4}
      - say: >-
          Push or pull, the line always covers the same fraction of the way, ${leverage[chosen]}.
          That fraction is the leverage of the point.
        do:
          - {set: {pull: -drag}, for: 3}
          - {show: ratio, cue: same fraction}
          - {indicate: ratio, cue: That fraction}
      - do:
          - {set: {pull: 0}, for: 1}
          - {hide: [handle, home, ratio], at: 0.6}
        pause: 0
      - say: >-
          Now give the same tug to a farm near the middle. Its neighbours hold the line down on both
          sides, and it rises by only ${follow}. This leverage is ${leverage[chosen]}.
        do:
          - {set: {chosen: 1}, for: 0}
          - show: [handle, home]
          - {set: {pull: drag}, cue: near the middle, for: 4}
          - {show: ratio, cue: This leverage}
      - say: >-
          These numbers are sitting in the hat matrix. Each of its rows mixes the yields into one fitted
          value, and the diagonal is the weight that a farm gives to itself.
        do:
          - hide: [moves, ratio, pull_brace, follow_brace, handle, home]
          - {set: {pull: 0}, for: 1}
          - show: [diagonal, matrix]
          - {indicate: matrix, part: '${P[0, 0]}, ${P[0, 1]}, ${P[0, 2]}, ${P[0, 3]}', cue: its rows, for: 2.5}
          - {indicate: dots, cue: the yields}
          - {emphasize: matrix, part: '${P[0, 0]}', cue: the diagonal}
          - {emphasize: matrix, part: '${P[1, 1]}', cue: the diagonal}
          - {emphasize: matrix, part: '${P[2, 2]}', cue: the diagonal}
          - {emphasize: matrix, part: '${P[3, 3]}', cue: the diagonal}
      - say: >-
          Plot them against the visits, and they lie on a parabola. It is lowest at the mean of $x$, and
          climbs with the squared distance from there. The yields play no part at all.
        do:
          - hide: [matrix, old_line]
          - show: [stems, heads]
          - {show: parabola, cue: parabola}
          - {show: [mean_line, formula], cue: lowest}
          - {indicate: formula, part: (x_i - macron(x))^2, cue: squared distance, for: 2}
          - {set: {pull: drag}, cue: The yields, for: 1.2}
          - {set: {pull: 0}, cue: The yields, at: 1.4, for: 1.2}
      - say: >-
          Your turn. The leverages add up to the trace, ${sum(leverage)}. Suppose the last farm had far
          more visits. What would happen to its leverage, and to the total?
        do:
          - hide: formula
          - show: [exercise, total]
          - {show: [handle, marker], cue: the last farm}
          - {set: {chosen: 3}, for: 0}
          - {set: {widest: far + 1}, cue: far more}
          - {show: route, cue: far more, at: 2}
        pause: 5
      - say: >-
          It climbs to ${leverage[chosen]:.2f}. No leverage can pass one, or fall below zero, and the
          total cannot change, so the others share what is left. Now the line follows that farm almost anywhere,
          and a mistake there would hardly show in its residual.
        do:
          - hide: route
          - {set: {x: 'replace(x, chosen, far)'}, for: 4}
          - {set: {pull: drag}, cue: Now the line, for: 2}
          - {set: {pull: -drag}, cue: a mistake, for: 3}
        pause: 1.2

  - title: A Dummy Fits Group Means
    scene: GroupMeans
    with: {x: &trained [1, 1, 0, 0], y: &wages [5, 7, 1, 3]}
    vars: {levels: '[mean(y), mean(y)]', spread: 0}
    objects:
      title: {heading: A predictor that is only zero or one}
      exercise: {heading: 'Your turn: choose two levels'}
      result: {heading: A dummy fits the group means}
      chart: {axes: {x: [-0.75, 1.75, 1], y: [0, 8, 1], titles: [trained, wage]}}
      shelves: {color: yellow}
      step: {label: '$hat(beta)_1 = ${beta[1]}$', side: right}
      centres: {points: 'columns([0, 1], means)', color: green}
      span: {math: '${levels[0]:.1f} vec(1, 1, 1, 1) + ${levels[1] - levels[0]:.1f} vec(${x[0]}, ${x[1]}, ${x[2]}, ${x[3]}) = vec(${trial[0]:.1f}, ${trial[1]:.1f}, ${trial[2]:.1f}, ${trial[3]:.1f})'}
      meter: {math: '"sum of squares" = ${sse:.1f}'}
      task: {panel: 'Where should the two levels go?', title: Exercise, color: yellow}
      answer:
        derivation:
          - hat(y) &= ${y_hat}
          - hat(beta)_1 &= ${means[1]} - ${means[0]} = ${beta[1]}
    beats:
      - say: >-
          Here are the wages of four workers. Two were trained, and earn ${y[0]} and ${y[1]}. Two were
          not, and earn ${y[2]} and ${y[3]}. The predictor is a dummy: one for trained, zero otherwise.
        do:
          - show: [title, chart]
          - {show: dots, cue: four workers}
          - {indicate: dots, part: 1, cue: Two were trained, for: 2.5}
          - {indicate: dots, part: 2, cue: Two were trained, for: 2.5}
          - {indicate: dots, part: 3, cue: Two were not, for: 2.5}
          - {indicate: dots, part: 4, cue: Two were not, for: 2.5}
      - say: >-
          What is in the column space? The ones move everybody together. The dummy moves only the
          trained. So we can reach any pair of levels, one for each group, but we can never tell two
          members of a group apart.
        do:
          - show: [shelves, span]
          - {indicate: span, part: 'vec(1, 1, 1, 1)', cue: The ones, for: 2}
          - {set: {levels: levels - 1.5}, cue: move everybody}
          - {indicate: span, part: 'vec(${x[0]}, ${x[1]}, ${x[2]}, ${x[3]})', cue: The dummy, for: 2}
          - {set: {levels: 'levels + [0, 5]'}, cue: moves only}
          - {set: {levels: [3.5, 4.5]}, cue: any pair, for: 3}
      - say: >-
          Nudge the points sideways, so that we can see every miss. Your turn. Which two levels make
          the sum of these squares smallest?
        do:
          - {set: {spread: 1}, for: 1.5}
          - {show: [misses, squares, meter], cue: every miss}
          - {show: [exercise, task], cue: Your turn}
        pause: 4
      - say: >-
          Each group is its own projection onto a constant, so each settles at its own mean:
          ${means[1]} for the trained, and ${means[0]} for the rest.
        do:
          - hide: task
          - {set: {levels: means}, for: 4}
          - {become: shelves, to: {color: green}, cue: own mean}
          - {show: [result, answer], cue: own mean}
      - say: >-
          The regression line simply joins the two means. Its slope, ${beta[1]}, is the difference
          between the groups.
        do:
          - hide: [squares, misses]
          - {set: {spread: 0}, for: 1.5}
          - {show: [fit_line, centres], cue: joins}
          - {hide: shelves, cue: Its slope}
          - {show: [tread, step, answer], cue: Its slope}
        pause: 1.2

  - title: One More Column
    scene: AddedRegressor
    with: {x: [*trained, [7, 4, 2, 9]], y: *wages}
    objects:
      title: {heading: 'Can a useless column hurt the fit?'}
      never: {heading: Another column never lowers $R^2$}
      graph: {axes: {x: [0, 180, 45], y: [0.75, 1.01, 0.05], titles: [tilt in degrees, $R^2$]}}
      room: {space: {view: {azimuth: 0, elevation: 0}}, opacity: 0}
      old_space: {label: training}
      old_fit: {side: below}
      old_level: {label: training alone, side: below, size: 0.6}
      scores:
        derivation:
          - R^2_"before" &= ${r2_old:.2f}
          - R^2_"after" &= ${r2_new:.2f}
      moral: {panel: 'A rise in $R^2$ does not show that a column belongs in the model.', color: yellow}
    beats:
      - say: >-
          Stay with the workers, and centre everything. The training model is now a line, and the wages
          cast their shadow on it, with an $R^2$ of ${r2_old}.
        do:
          - show: [title, y_arrow, old_space]
          - {indicate: old_space, cue: now a line}
          - {show: [old_fit, old_residual, old_angle], cue: cast}
          - {show: scores, cue: with an}
      - say: >-
          Add a silly predictor: whatever digit their phone number ends in. It brings a new direction,
          $z$, and the line opens out into a plane. The shadow shifts, the residual shortens, and $R^2$
          creeps up to ${r2_new:.2f}.
        do:
          - hide: old_angle
          - {become: old_fit, to: {label: old fit}}
          - {become: old_space, to: {label: ''}}
          - {turn: room, to: {azimuth: -48, elevation: 14}, for: 4}
          - {show: z_arrow, cue: new direction}
          - {show: new_space, cue: opens out}
          - {show: [shift, new_fit], cue: shadow shifts}
          - {show: [new_residual, right_angle], cue: residual shortens}
          - {show: scores, cue: creeps}
      - say: >-
          Were we just lucky? Other digits would tilt the plane differently, so let it swing. The shadow
          runs round a circle. But the plane always contains the old line, so the old fit is always on
          offer. The nearest point can only be as near, or nearer.
        do:
          - hide: scores
          - show: [curve, old_level, marker, upright, tilt_angle]
          - {indicate: tilt_angle, cue: would tilt}
          - {set: {tilt: 15}, cue: Other digits, for: 3}
          - {show: orbit, cue: The shadow}
          - {set: {tilt: 160}, cue: The shadow, for: 5}
          - {indicate: old_space, cue: old line}
          - {indicate: old_fit, cue: old fit}
          - {set: {tilt: 62}, cue: old fit, for: 5}
          - {show: never, cue: The nearest}
      - say: >-
          At worst, the new direction is perpendicular to the old residual, and nothing is gained. The
          total sum of squares never involved the predictors. So $R^2$ cannot fall.
        do:
          - {set: {tilt: 90}, for: 3}
          - {indicate: tilt_angle, cue: perpendicular, at: 1.2}
          - {indicate: y_arrow, cue: total sum, for: 2}
          - {indicate: old_level, cue: cannot fall, for: 2}
      - say: >-
          And a score that rises even for phone numbers cannot tell you which controls to include. For
          that, you have to think about what causes what.
        do:
          - {set: {tilt: data_tilt}, for: 3}
          - {hide: [graph, orbit, upright, tilt_angle], cue: cannot tell}
          - {show: moral, cue: cannot tell}
        pause: 1.2

  - title: The Whole Picture
    scene: HatMatrix
    with: *three
    objects:
      title: {heading: One right angle}
      room: *room
      plane: {plane: {span: [ones(3), x], over: [[-0.4, 1.5], [-0.8, 1.5]]}, in: room, color: grey}
      y_hat_arrow: {label: $P y$, side: below}
      e_arrow: {label: $M y$, side: right}
      summary:
        bullets:
          - $y = P y + M y$, at right angles
          - Each matrix is its own square and its own transpose
          - Their traces are $k$ and $n - k$
          - The diagonal of $P$ is leverage
          - $R^2$ is Pythagoras, and never falls as columns are added
    beats:
      - say: >-
          So keep this one picture. $P$ casts the shadow, $M$ keeps the rest, and the two parts meet at a
          right angle. Both matrices are symmetric, and both finish their work in one go.
        do:
          - show: [title, plane, y_arrow]
          - {show: y_hat_arrow, cue: casts}
          - {show: e_arrow, cue: keeps the rest}
          - {show: [right_angle, summary], cue: two parts}
          - {show: summary, cue: Both matrices}
      - say: >-
          Their traces count the directions. The diagonal says how hard each point pulls. And $R^2$ compares
          the sides of a right triangle. When a regression puzzles you, look for the shadow.
        do:
          - show: summary
          - {turn: room, by: 25, for: 5}
          - {show: summary, cue: The diagonal}
          - {show: summary, cue: compares}
          - {indicate: y_hat_arrow, cue: the shadow, for: 2}
        pause: 2
