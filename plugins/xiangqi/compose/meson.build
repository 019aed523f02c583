executable(
  'xiangqi-compose',
  files('attacks.c', 'defences.c', 'endings.c', 'games.c', 'main.c', 'motifs.c', 'patterns.c', 'puzzle.c', 'scenes.c'),
  dependencies: [xiangqi_engine, training],
  build_by_default: false,
)
