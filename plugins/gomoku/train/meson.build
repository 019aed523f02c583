gomoku_train = executable(
  'gomoku-train',
  files('fit.c', 'main.c', 'model.c', 'play.c'),
  dependencies: [gomoku_engine, training],
  build_by_default: false,
)
