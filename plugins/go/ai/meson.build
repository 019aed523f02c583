# Sanitized or unoptimised, the kernels would be far too slow to play with, and to compile.
go_kernels = static_library(
  'go-kernels',
  'kernels.c',
  c_args: ['-O2', '-g1', '-fno-sanitize=all'] + (is_windows ? whole : []),
  dependencies: api,
  gnu_symbol_visibility: 'hidden',
)

go_ai_args = []
foreach macro, file : {'WEIGHTS': 'weights.bin', 'LARGE_WEIGHTS': 'weights-large.bin'}
  configure_file(input: file, output: file, copy: true)
  go_ai_args += [
    '-D@0@_FILE="@1@"'.format(macro, fs.as_posix(meson.current_build_dir() / file)),
    '-D@0@_HASH=@1@'.format(macro, fs.hash(file, 'md5')),
  ]
endforeach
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
