# It is never installed, so it may use all that this processor has.
xiangqi_train = executable(
  'xiangqi-train',
  files('book.c', 'fit.c', 'games.c', 'main.c', 'play.c', 'teacher.c'),
  c_args: cc.get_supported_arguments('-O3', '-ffast-math', '-funroll-loops', '-march=native', '-mprefer-vector-width=512'),
  link_args: cc.get_supported_link_arguments('-ffast-math'),
  dependencies: xiangqi_engine,
  build_by_default: false,
)
