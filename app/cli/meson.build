cli_sources = files(
  'bench.c',
  'best.c',
  'command.c',
  'convert.c',
  'games.c',
  'info.c',
  'main.c',
  'output.c',
  'perft.c',
  'position.c',
  'render.c',
  'score.c',
)
