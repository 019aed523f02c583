cli_sources += files(
  'bench.c',
  'best.c',
  'convert.c',
  'engine.c',
  'games.c',
  'info.c',
  'match.c',
  'perft.c',
  'render.c',
  'review.c',
  'score.c',
  'solve.c',
)
