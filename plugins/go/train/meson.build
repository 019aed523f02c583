go_train = executable(
  'go-train',
  files('games.c', 'label.c', 'main.c', 'measure.c'),
  dependencies: [go_engine, training],
  build_by_default: false,
)

shared_module(
  'go-batches',
  'batches.c',
  c_args: cc.get_supported_arguments('-O3', '-march=native', '-mtune=generic', '-fno-trapping-math'),
  include_directories: '..',
  dependencies: api,
  build_by_default: false,
)
