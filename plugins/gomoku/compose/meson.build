executable(
  'gomoku-compose',
  files('games.c', 'main.c', 'subjects.c', 'trim.c', 'verify.c'),
  dependencies: [gomoku_engine, cc.find_library('m')],
  build_by_default: false,
)
