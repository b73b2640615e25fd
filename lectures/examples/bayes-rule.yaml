title: Bayes' Rule
pause: 0.8
colors: {'"ill"': red, '"well"': blue}

vars:
  prior: 0.01                         # the share of people who are ill
  hit: 0.9                            # of the ill, the share who test positive
  alarm: 0.1                          # of the well, the share who test positive
  posterior: prior * hit / (prior * hit + (1 - prior) * alarm)

chapters:
  - title: A Thousand People
    vars:
      k: range(1000)
      crowd: columns(k // 25, 24 - k % 25)
      others: crowd[10:]
      sorted: 0                       # 1 once the positive results have lined up
      place: range(108)
      queue: columns(2.5 + 2.8 * (place // 9) + 3 * (place >= 9), 23.2 - 2.8 * (place % 9))
      caught: (1 - sorted) * crowd[:9] + sorted * queue[:9]
      luck: random(990, 4)
      scared: (1 - sorted) * keep(others, luck <= sort(luck)[98]) + sorted * queue[9:]
    objects:
      title: {heading: 'How much does a positive test tell you?'}
      facts:
        bullets:
          - ${prior:.0%} of people have the illness.
          - The test catches ${hit:.0%} of cases.
          - It wrongly flags ${alarm:.0%} of the well.
      guess: {panel: 'Is the chance nearest 90%, 50% or 10%?', title: 'You test positive. Are you ill?', color: yellow}
      town: {figure: {}}
      well: {points: others, color: blue, radius: 0.3}
      ill: {points: 'crowd[:10]', color: red, radius: 0.3}
      found: {points: caught, color: red, radius: 0.42 + 0.6 * sorted}
      flagged: {points: scared, color: blue, radius: 0.42 + 0.6 * sorted}
      counts:
        table:
          - ['', People, Positive]
          - [$"ill"$, 10, 9]
          - [$"well"$, 990, 99]
      answer: {math: '9 / (9 + 99) approx ${posterior:.0%}', size: 1.2}
    beats:
      - say: >
          An illness affects one person in a hundred. A test catches ninety percent of cases, but
          it also flags ten percent of those who are well.
        do:
          - show: [title, facts]
          - {show: facts, cue: A test}
          - {show: facts, cue: it also}
      - say: Your result is positive. How likely is it that you are ill? Take a moment, and make a guess.
        do:
          - show: guess
        pause: 3
      - say: The test is right nine times out of ten, so it is tempting to answer ninety percent.
        do:
          - {indicate: facts, part: '${hit}', cue: nine times}
          - {indicate: guess, part: 90%, cue: ninety}
      - say: But let us count. Picture a thousand people. Just ten of them are ill.
        do:
          - {show: well, cue: Picture, for: 1.5}
          - {hide: [facts, guess], cue: Picture}
          - {show: ill, cue: Just ten}
      - say: Now test everyone. Of the ten who are ill, nine get a positive result.
        do:
          - {show: counts, rows: 2, cue: Of the ten}
          - {show: found, cue: nine}
          - {become: ill, to: {opacity: 0.4}, cue: nine}
          - {become: well, to: {opacity: 0.25}, cue: Of the ten}
      - say: But the well are far more numerous. One in ten of them is flagged too, and that is ninety-nine people.
        do:
          - {show: counts, cue: the well}
          - {show: flagged, cue: One in ten}
      - say: Your result was positive, so forget everybody else. You are one of these.
        do:
          - {emphasize: counts, part: {column: Positive}}
          - {hide: [well, ill], cue: forget}
          - {set: {sorted: 1}, cue: everybody else, for: 2.5}
      - say: Only nine of the hundred and eight are ill. That is about ${posterior:.0%}.
        do:
          - {box: found, cue: nine}
          - {show: answer, cue: hundred}
      - say: The false alarms swamp the true ones, simply because so many more people are well.
        do:
          - {indicate: flagged, cue: false alarms}
          - {indicate: counts, part: 990, cue: so many}
        pause: 1.5

  - title: The Rule
    vars: {prior: 0.2, red_area: prior * hit, blue_area: (1 - prior) * alarm}
    objects:
      title: {heading: The same count as areas}
      named: {heading: Bayes' rule}
      again: {heading: A second test starts from the first answer}
      world: {figure: {x: [-0.1, 1.1], y: [0, 1.12]}}
      ill: {rectangle: {to: [prior, 1]}, color: red, opacity: 0.35}
      well: {rectangle: {from: [prior, 0], to: [1, 1]}, color: blue, opacity: 0.35}
      found: {rectangle: {to: [prior, hit]}, color: red, size: 1.5}
      flagged: {rectangle: {from: [prior, 0], to: [1, alarm]}, color: blue, size: 1.5}
      share: {brace: {from: [prior, 1], to: [0, 1]}, label: '$P("ill") = ${prior:.1%}$'}
      tall: {brace: {from: [0, hit], to: [0, 0]}, label: '${hit:.0%}'}
      short: {brace: {from: [1, 0], to: [1, alarm]}, label: '${alarm:.0%}'}
      rule:
        derivation:
          - P("ill" | "pos") &= (P("ill") thin P("pos" | "ill")) / P("pos")
          - '&= ${red_area:.3f} / (${red_area:.3f} + ${blue_area:.3f})'
          - '&approx ${posterior:.0%}'
      moral: {panel: Evidence updates what you believed. It does not replace it., color: yellow}
    beats:
      - say: >
          Let this square stand for everyone. To see better, suppose for now that one in five is
          ill. That is the red strip.
        do:
          - show: [title, well, ill]
          - {show: share, cue: one in five}
          - {indicate: ill, cue: red strip}
      - say: The positive results cover most of the red strip, and a thin slice of the blue.
        do:
          - {show: [found, tall], cue: most}
          - {show: [flagged, short], cue: thin}
      - say: >
          The chance that you are ill is the red area, its width times its height, as a share of
          both areas together. This is Bayes' rule.
        do:
          - show: rule
          - {indicate: found, cue: red area}
          - {indicate: rule, part: P("ill"), cue: width}
          - {indicate: rule, part: P("pos" | "ill"), cue: height}
          - {indicate: [found, flagged], cue: both}
          - {indicate: rule, part: P("pos"), cue: both}
          - {show: named, cue: This is}
      - say: Notice that it turns a question round. We knew how many of the ill test positive, and we learn how many of the positives are ill.
        do:
          - {indicate: rule, part: P("pos" | "ill"), cue: We knew, for: 2}
          - {indicate: rule, part: P("ill" | "pos"), cue: we learn, for: 2}
      - say: Here the red area is the larger, and the answer is ${posterior:.0%}.
        do:
          - show: rule
          - {show: rule, cue: the answer}
      - say: Now make the illness rare again. The test has not changed, but the answer falls to ${posterior:.0%}.
        do:
          - {set: {prior: 0.01}, cue: rare, for: 4}
      - say: >
          That is why doctors test again. Among people with one positive result, more are ill. If
          its errors are independent, a second positive takes you to ${posterior:.0%}.
        do:
          - show: again
          - {set: {prior: posterior}, cue: Among, for: 3}
          - {indicate: rule, part: '${posterior}', cue: takes you}
      - say: So evidence does not replace what you believed before. It updates it.
        do:
          - show: moral
        pause: 2
