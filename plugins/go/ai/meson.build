# Sanitized or unoptimised, the kernels would be far too slow to play with, and to compile.
go_kernels = static_library(
  'go-kernels',
  'kernels.c',
  c_args: ['-O2', '-g1', '-fno-sanitize=all'] + (is_windows ? whole : []),
  dependencies: api,
  gnu_symbol_visibility: 'hidden',
)

configure_file(input: 'weights.bin', output: 'weights.bin', copy: true)
go_ai_args = [
  '-DWEIGHTS_FILE="@0@"'.format(fs.as_posix(meson.current_build_dir() / 'weights.bin')),
  '-DWEIGHTS_HASH=' + fs.hash('weights.bin', 'md5'),
]
go_ai_sources = files(
  'built-in.c',
  'endgame.c',
  'engine.c',
  'frame.c',
  'katago/inputs.c',
  'katago/model.c',
  'katago/run.c',
  'katago/scanner.c',
  'ladder.c',
  'network.c',
  'ownership.c',
  'planes.c',
  'safety.c',
  'tactics.c',
  'tree.c',
)
go_ai_uses = [api, zlib]
