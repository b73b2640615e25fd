title: Eigenvectors
pause: 0.7
colors: {v: yellow, w: pink}

vars:
  A: [[2, 1], [1, 2]]
  t: 0  # before the matrix acts; 1 after
  M: (1 - t) * eye(2) + t * A

chapters:
  - title: Directions That Stay Put
    vars:
      ring: 1.2 * columns(cos(range(16) * tau / 16), sin(range(16) * tau / 16))
    objects:
      title: {heading: A matrix moves the whole plane}
      question: {heading: 'Which vectors stay on their own line?'}
      plane: {figure: {x: [-4, 4], y: [-3.2, 3.2]}}
      before: {grid: eye(2), color: grey, opacity: 0.4}
      after: {grid: M}
      across: {vector: 'M @ [1, 0]', color: green, label: $e_1$, side: below}
      up: {vector: 'M @ [0, 1]', color: red, label: $e_2$, side: left}
      matrix: {math: 'A = mat(2, 1; 1, 2)'}
      firstly: {math: 'A e_1 = vec(2, 1)', color: green}
      secondly: {math: 'A e_2 = vec(1, 2)', color: red}
      track: {line: {to: [-1, 2]}, extend: true, dashed: true, color: orange, size: 0.5}
      stray: {vector: 'M @ [-0.75, 1.5]', color: orange}
      fan: {vector: ring @ transpose(M), color: grey, size: 0.6}
      rising: {line: {to: [1, 1]}, extend: true, dashed: true, color: yellow, size: 0.5}
      falling: {line: {to: [1, -1]}, extend: true, dashed: true, color: pink, size: 0.5}
      v: {vector: 'M @ [1, 1]', color: yellow, label: $v$}
      w: {vector: 'M @ [-1, 1]', color: pink, label: $w$}
      tripled: {math: A v = 3 v}
      kept: {math: A w = 1 w}
      definition:
        title: Eigenvector
        panel: A non-zero vector that $A$ only scales. The scale is its eigenvalue.
        color: blue
    beats:
      - say: Here is the plane, with one arrow a step across, and one a step up.
        do:
          - show: [title, before, after]
          - {show: across, cue: one arrow}
          - {show: up, cue: a step up}
      - say: A matrix moves every point at once. Watch the grid lean and stretch.
        do:
          - {show: matrix, cue: matrix}
          - {set: {t: 1}, cue: Watch, for: 3}
          - {become: across, to: {label: $A e_1$}, cue: stretch}
          - {become: up, to: {label: $A e_2$}, cue: stretch}
      - say: The green arrow has landed on the first column, and the red arrow on the second.
        do:
          - {indicate: across, cue: green}
          - {show: firstly, cue: first}
          - {indicate: up, cue: red}
          - {show: secondly, cue: second}
        pause: 1.5
      - say: Let us go back, and follow some other vector. Mark the line that it lies on.
        do:
          - hide: [across, up, firstly, secondly]
          - {set: {t: 0}, for: 1.5}
          - {show: [question, stray], cue: some other}
          - {show: track, cue: Mark}
      - say: When the matrix acts, the vector is knocked off its line.
        do:
          - {set: {t: 1}, cue: acts, for: 2.5}
      - say: That is the usual story. Take a whole ring of vectors, and nearly all of them swing round.
        do:
          - hide: [stray, track]
          - {set: {t: 0}, for: 1.2}
          - {show: fan, cue: whole ring}
          - {set: {t: 1}, cue: nearly all, for: 3}
      - say: But two lines are special. Here is a vector $v$ on the rising diagonal.
        do:
          - hide: fan
          - {set: {t: 0}, for: 1.5}
          - {show: [rising, v], cue: Here is}
      - say: It does not turn at all. It just grows to three times its length.
        do:
          - {set: {t: 1}, for: 3}
          - {become: v, to: {label: $A v$}, cue: grows}
          - {show: tripled, cue: three times}
      - say: And here is $w$, on the falling diagonal.
        do:
          - {set: {t: 0}, for: 1.5}
          - {become: v, to: {label: $v$}}
          - {show: [falling, w], cue: falling}
      - say: While everything around it moves, it stays exactly as it was.
        do:
          - {set: {t: 1}, for: 3}
          - {become: v, to: {label: $A v$}, cue: moves}
          - {become: w, to: {label: $A w$}, cue: moves}
          - {show: kept, cue: stays}
      - say: >
          Vectors like these are called eigenvectors. The factors that scale them, three and one,
          are the eigenvalues.
        do:
          - {show: definition, cue: called}
          - {emphasize: tripled, part: 3, cue: three}
          - {emphasize: kept, part: 1, cue: one, color: pink}
        pause: 1.5

  - title: Finding Them
    vars:
      lambda: 0
      M: eye(2) + t * (A - lambda * eye(2) - eye(2))
    objects:
      title: {heading: Finding the eigenvalues}
      rearranged:
        derivation:
          - A v &= lambda v
          - (A - lambda I) v &= 0
      plane: {figure: {x: [-1.6, 3.2], y: [-1.4, 3.2]}}
      before: {grid: eye(2), color: grey, opacity: 0.4, in: plane}
      patch: {polygon: '[[0, 0], [1, 0], [1, 1], [0, 1]] @ transpose(M)', color: teal, in: plane}
      across: {vector: 'M @ [1, 0]', color: green, in: plane}
      up: {vector: 'M @ [0, 1]', color: red, in: plane}
      graph: {axes: {x: [0, 4, 1], y: [-2, 4, 2], titles: [$lambda$, signed area]}}
      area: {plot: (2 - x)^2 - 1, over: '[0, max(lambda, 0.01)]', color: teal, in: graph}
      now: {point: [lambda, (2 - lambda)^2 - 1], in: graph}
      first: {point: [1, 0], color: pink, label: $lambda = 1$, in: graph}
      second: {point: [3, 0], color: yellow, label: $lambda = 3$, in: graph}
      work:
        derivation:
          - det(A - lambda I) &= det mat(2 - lambda, 1; 1, 2 - lambda)
          - '&= (2 - lambda)^2 - 1'
          - '&= (lambda - 1)(lambda - 3)'
    beats:
      - say: >
          How could we find them without guessing? We want $A v$ to equal $lambda v$. Bring both
          terms to one side.
        do:
          - show: title
          - {show: rearranged, cue: We want}
          - {show: rearranged, cue: Bring}
      - say: >
          So this new matrix must crush a vector to zero. It can do that only by flattening the
          plane, which leaves a unit square with no area.
        do:
          - {emphasize: rearranged, part: A - lambda I, cue: new matrix, color: teal}
          - {show: [before, patch, across, up], cue: flattening}
      - say: With $lambda$ at zero, the square goes to this parallelogram. We will keep track of its area.
        do:
          - {set: {t: 1}, cue: the square}
          - {hide: rearranged, cue: We will}
          - {show: [area, now], cue: keep track}
      - say: Now turn $lambda$ up. The shape gets thinner, and at one, it is flat.
        do:
          - {set: {lambda: 1}, cue: up, for: 3}
          - {show: first, cue: flat}
      - say: Keep going. It opens again, turned over, and then at three it is flat once more.
        do:
          - {set: {lambda: 3}, for: 4.5}
          - {show: second, cue: once more}
      - say: >
          That signed area is the determinant. It is a quadratic in $lambda$, and its roots are the
          two eigenvalues that we saw.
        do:
          - hide: [plane, now]
          - {show: work, cue: determinant}
          - {show: work, cue: quadratic}
          - {set: {lambda: 4}, cue: quadratic}
          - {show: work, cue: its roots}
          - {indicate: [first, second], cue: two eigenvalues}
        pause: 2

  - title: Why They Matter
    vars:
      k: 0
      mix: 0.3 * 3^k * [1, 1] + [-1, 1]
      reach: max(1, mix[1] / 3.7)  # the view draws back to keep the vector in sight
    objects:
      title: {heading: Apply the matrix again and again}
      plane: {figure: {x: 'reach * [-2, 4]', y: 'reach * [-1, 4]'}}
      before: {grid: eye(2), color: grey, opacity: 0.4}
      rising: {line: {to: [1, 1]}, extend: true, dashed: true, color: yellow, size: 0.5}
      falling: {line: {to: [1, -1]}, extend: true, dashed: true, color: pink, size: 0.5}
      x: {vector: mix, color: text, label: $x$, side: above}
      fixed: {vector: [-1, 1], color: pink, label: $w$}
      growing: {vector: {from: [-1, 1], to: mix}, color: yellow}
      split:
        derivation:
          - x &= w + 0.3 v
          - A^k x &= w + 0.3 dot 3^k v
    beats:
      - say: Why should we care? Any vector is a mix of the two. This one is $w$, plus a little of $v$.
        do:
          - show: [title, before, rising, falling]
          - {show: x, cue: Any vector}
          - {show: [fixed, growing, split], cue: This one}
      - say: Each time we apply the matrix, the pink part is left alone, and the yellow part triples.
        do:
          - {show: split, cue: Each time}
          - {indicate: fixed, cue: pink}
          - {become: x, to: {label: $A x$}, cue: triples}
          - {set: {k: 1}, cue: triples, for: 1}
      - say: And again. The larger eigenvalue takes over, and the vector swings toward its line.
        do:
          - set: {k: 2}
          - {become: x, to: {label: $A^2 x$}}
          - {emphasize: split, part: 3^k, cue: larger}
          - {indicate: rising, cue: its line}
      - say: That is how eigenvectors tell you the long run of a process, without running it.
        do:
          - {set: {k: 3}, for: 3}
          - {become: x, to: {label: $A^3 x$}}
        pause: 2
