# Sanitized or unoptimised, the kernels would be far too slow to play with, and to compile.
go_kernels = static_library(
  'go-kernels',
  'ai/kernels.c',
  c_args: ['-O2', '-g1', '-fno-sanitize=all'] + (is_windows ? whole : []),
  dependencies: api,
  gnu_symbol_visibility: 'hidden',
)

# The rules and the engine, which the trainer and the tests share with the plugin.
configure_file(input: 'ai/weights.bin', output: 'weights.bin', copy: true)
go_library = static_library(
  'go-engine',
  files(
    'ai/dead.c',
    'ai/engine.c',
    'ai/holds.c',
    'ai/ladder.c',
    'ai/network.c',
    'ai/planes.c',
    'ai/playout.c',
    'ai/safety.c',
    'ai/survey.c',
    'ai/tactics.c',
    'ai/tree.c',
    'goban.c',
    'region.c',
    'rules.c',
    'scoring.c',
  ),
  link_with: go_kernels,
  c_args: [
    '-DWEIGHTS_FILE="@0@"'.format(fs.as_posix(meson.current_build_dir() / 'weights.bin')),
    '-DWEIGHTS_HASH=' + fs.hash('ai/weights.bin', 'md5'),
  ],
  dependencies: api,
  include_directories: '../..',
  gnu_symbol_visibility: 'hidden',
)
go_engine = declare_dependency(link_with: go_library, include_directories: '.', dependencies: api)

plugin_dependencies += {'go': go_engine}
plugin_sources += {
  'go': files(
    'board.c',
    'formats/formats.c',
    'formats/gib.c',
    'formats/ngf.c',
    'formats/ugf.c',
    'guide.c',
    'notation.c',
    'plugin.c',
    'protocol/analysis.c',
    'protocol/board.c',
    'protocol/control.c',
    'protocol/serve.c',
    'protocol/think.c',
    'study/reader.c',
    'study/study.c',
  ),
}

mime_types += [
  'application/x-go-sgf',
  'application/x-go-gib',
  'application/x-go-ngf',
  'application/x-go-ugf',
]

if not is_windows
  subdir('train')
endif
