go_train = executable(
  'go-train',
  files('encode.c', 'judge.c', 'main.c', 'play.c'),
  dependencies: [go_engine, training],
  build_by_default: false,
)

shared_module(
  'go-winograd',
  'winograd.c',
  c_args: cc.get_supported_arguments('-O3', '-march=native', '-mtune=generic', '-fno-trapping-math'),
  include_directories: '..',
  dependencies: api,
  build_by_default: false,
)

if host_machine.system() == 'linux' and cc.has_argument('-march=sapphirerapids')
  shared_module(
    'go-tiles',
    'tiles.c',
    c_args: ['-O3', '-march=sapphirerapids', '-mprefer-vector-width=512'],
    dependencies: api,
    build_by_default: false,
  )
endif
